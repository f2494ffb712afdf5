//! Judges an answer, with shortcuts for the usual ones.

use std::sync::Arc;

use foldhash::HashMap;

use super::correct::Correct;
use super::extras::{Asked, Extension, result_keys};
use super::finding::{Finding, Judgement};
use super::form::{GivenAnswer, Ids, strip_head, without_case_number};
use super::key::ComparedKey;
use super::object::{key_twice, repeated_key};
use super::options::{CompareOptions, Messages, Strictness};
use super::rows::RowRules;
use super::rules::AnswerRules;
use super::words::Vocabulary;
use crate::games::Judge;
use crate::output::json::ResultEncoder;
use crate::record::{Report, Value, excerpt};

const MAX_REMEMBERED_LENGTH: usize = 400;
const MAX_REMEMBERED: usize = 2048;

#[derive(Clone)]
pub struct Comparer<J> {
    plain: PlainComparer<J>,
    takes_shortcuts: bool,
    results: ResultEncoder,
    /// Judgements by correct result and answer, since most runs have few such pairs.
    remembered: HashMap<Vec<u8>, Judgement>,
    /// The last answer that was an object, without its head.
    stripped: Vec<u8>,
    scratch: Vec<u8>,
}

impl<J: Judge> Comparer<J> {
    pub fn new(job: &mut J, options: CompareOptions) -> anyhow::Result<Self> {
        let notation = job.syntax().notation;
        // With `--compare`, the labels stand for values and not for words.
        let (compared, labels) = match &options.key {
            Some(key) => (Some(ComparedKey::new(key, notation, &options)?), &[][..]),
            None => (None, &options.labels[..]),
        };
        let keys = result_keys(job);
        let extensions = Extension::unasked(job);
        let other_keys = extensions.iter().flat_map(Extension::keys);
        let rules = AnswerRules {
            keys: keys.iter().chain(other_keys).copied().collect(),
            asked_keys: options.asked_keys,
            restated_keys: J::RESTATED_KEYS,
            notation,
            picture_key: J::PICTURE_KEY,
            full_answer: J::FULL_ANSWER,
            vocabulary: Vocabulary::new(job, labels, options.strictness)?,
            row_rules: RowRules {
                symbols: options.symbols,
                strictness: options.strictness,
                name_wrong_cell: J::name_wrong_cell,
            },
            compared,
            strictness: options.strictness,
            are_answers_in_records: options.are_answers_in_records,
            is_lenient: options.is_lenient,
            messages: options.messages,
        };
        // The correct result shows the record's empty cell, which need not be the one that was sent.
        let takes_shortcuts = options.takes_shortcuts && options.strictness == Strictness::Tolerant;
        Ok(Self {
            plain: PlainComparer {
                rules: Arc::new(rules),
                keys,
                extensions,
            },
            takes_shortcuts,
            results: ResultEncoder::new(takes_shortcuts),
            remembered: HashMap::default(),
            stripped: Vec::new(),
            scratch: Vec::new(),
        })
    }

    /// Whether an answer that is empty or `null` says something, right or wrong.
    pub fn takes_empty_answer(&self, correct: &J::Report<'_>) -> bool {
        self.plain.rules.compared.is_some() || correct.fault().is_some()
    }

    /// Whether a function is right to raise this message.
    pub fn takes_message(&self, message: &str, correct: &J::Report<'_>) -> bool {
        let Some(error) = correct.fault() else {
            return false;
        };
        let messages = self.plain.rules.messages;
        let other = J::other_error(correct).filter(|_| messages == Messages::OfBrokenRules);
        let mut kinds = other.into_iter().chain([error.kind()]);
        messages == Messages::Any || kinds.any(|kind| kind.message() == message)
    }

    /// The keys that are compared, besides `error`.
    pub fn keys(&self) -> &[&'static str] {
        &self.plain.rules.keys
    }

    /// `id` is the one that the answer must have, if it has any.
    pub fn judge(
        &mut self,
        asked: &impl Asked<J>,
        correct: &J::Report<'_>,
        answer: Value<'_>,
        id: Option<Value<'_>>,
    ) -> Judgement {
        let bare = without_case_number(answer);
        let answer = bare
            .as_ref()
            .map_or(answer, |bare| Value::Text(bare.as_bytes()));
        self.scratch.clear();
        if self.takes_shortcuts {
            self.results.put_object(correct, &mut self.scratch);
            let picture_key = J::PICTURE_KEY.filter(|_| self.plain.rules.compared.is_none());
            if is_same_result(answer.bytes(), &self.scratch, picture_key)
                || is_saved_result(answer.bytes(), &self.scratch, id)
            {
                return None;
            }
        }
        self.stripped.clear();
        let answer = match strip_head(answer.bytes(), &mut self.stripped) {
            Some(ids) if let Some(finding) = check_ids(&ids, id) => return Some(finding),
            Some(_) => Value::Json(&self.stripped),
            None => answer,
        };
        if self.takes_shortcuts && answer.bytes() == self.scratch {
            return None;
        }
        let may_remember = self.takes_shortcuts && answer.bytes().len() <= MAX_REMEMBERED_LENGTH;
        let result = correct.memo_key().filter(|_| may_remember);
        let pair = &mut self.scratch;
        if let Some(result) = result {
            pair.clear();
            pair.extend_from_slice(&result.to_ne_bytes());
            pair.push(matches!(answer, Value::Json(_)).into());
            pair.extend_from_slice(answer.bytes());
            if let Some(judgement) = self.remembered.get(pair) {
                return judgement.clone();
            }
        }

        let (judgement, is_extended) = self.plain.judge(asked, correct, answer);
        // Results that are the same may differ in the keys that were added.
        if result.is_some() && !is_extended {
            if self.remembered.len() == MAX_REMEMBERED {
                self.remembered.clear();
            }
            self.remembered.insert(pair.clone(), judgement.clone());
        }
        judgement
    }
}

/// Judges an answer by the rules alone.
#[derive(Clone)]
struct PlainComparer<J> {
    rules: Arc<AnswerRules>,
    /// Those of the job's own results.
    keys: Vec<&'static str>,
    extensions: Vec<Extension<J>>,
}

impl<J: Judge> PlainComparer<J> {
    /// Also says whether that took keys which the report lacks.
    fn judge(
        &mut self,
        asked: &impl Asked<J>,
        report: &J::Report<'_>,
        written: Value<'_>,
    ) -> (Judgement, bool) {
        let answer = GivenAnswer::parse(written);
        let compared = self.rules.compared.as_ref().map(|compared| &*compared.key);
        let mut correct = Correct::of::<J>(report, &self.keys, compared);
        let GivenAnswer::Object(object) = &answer else {
            return (self.rules.judge(&correct, &answer), false);
        };
        if let Some(key) = repeated_key(written.bytes(), &self.rules.keys) {
            return (Some(key_twice(&key)), false);
        }
        let mut is_extended = false;
        for extension in &mut self.extensions {
            if extension.is_needed_for(object) {
                is_extended = true;
                if let Err(finding) = extension.work_out(asked, object, &mut correct) {
                    return (Some(finding), true);
                }
            }
        }
        (self.rules.judge(&correct, &answer), is_extended)
    }
}

/// Whether an answer is the very bytes of the correct result, or of its picture.
fn is_same_result(answer: &[u8], correct: &[u8], picture_key: Option<&str>) -> bool {
    let is_its_picture = |key: &str| {
        let rows = correct
            .strip_prefix(b"{\"")
            .and_then(|rest| rest.strip_prefix(key.as_bytes()));
        let rows = rows.and_then(|rest| rest.strip_prefix(b"\":")?.strip_suffix(b"}"));
        // With more keys after the picture, the result does not end in its last row.
        rows == Some(answer) && serde_json::from_slice::<serde::de::IgnoredAny>(answer).is_ok()
    };
    answer == correct || picture_key.is_some_and(is_its_picture)
}

/// Whether an answer is the line that gridbatch itself writes for the record, with any line number.
fn is_saved_result(answer: &[u8], correct: &[u8], id: Option<Value<'_>>) -> bool {
    let line_number = || {
        let mut head = answer.strip_suffix(&correct[1..])?.strip_suffix(b",")?;
        if let Some(Value::Json(id)) = id {
            head = head.strip_suffix(id)?.strip_suffix(b",\"id\":")?;
        }
        head.strip_prefix(b"{\"line\":")
    };
    matches!(line_number(), Some([b'1'..=b'9', digits @ ..]) if digits.iter().all(u8::is_ascii_digit))
}

fn check_ids(ids: &Ids<'_>, wanted: Option<Value<'_>>) -> Judgement {
    if ids.count > 1 {
        return Some(key_twice("id"));
    }
    let (given, wanted) = ids.first.zip(wanted)?;
    if given == wanted || given.unescaped() == wanted.unescaped() {
        return None;
    }
    let detail = format!(
        "the answer has the id {}, not {}",
        excerpt(&given.text()),
        excerpt(&wanted.text())
    );
    Some(Finding::wrong("the answer of another record", detail))
}
