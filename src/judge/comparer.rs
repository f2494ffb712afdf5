//! Judges an answer, with shortcuts for the usual ones.

use std::sync::Arc;

use foldhash::HashMap;

use super::correct::Correct;
use super::extras::{Asked, Extension, result_keys};
use super::finding::{Finding, Judgement};
use super::form::{free_text, parse_json, strip_head, without_case_number};
use super::options::CompareOptions;
#[cfg(feature = "cli")]
use super::options::Messages;
use super::rules::AnswerRules;
use super::signature::Signature;
use crate::games::Judge;
use crate::output::json::ResultEncoder;
use crate::record::{Notation, Report, Value, excerpt};

const MAX_REMEMBERED_LENGTH: usize = 400;
const MAX_REMEMBERED: usize = 2048;

#[derive(Clone)]
pub struct Comparer<J> {
    rules: Arc<AnswerRules>,
    extensions: Vec<Extension<J>>,
    takes_shortcuts: bool,
    /// Whether an answer with exactly the bytes of the result is right. It may not be if
    /// `--compare` reads its value through labels, or counts from 1.
    takes_same_bytes: bool,
    results: ResultEncoder,
    /// Judgements by correct result and answer, since most runs have few such pairs.
    remembered: HashMap<Vec<u8>, Judgement>,
    /// The last answer that was an object, without its head.
    stripped: Vec<u8>,
    scratch: Vec<u8>,
}

impl<J: Judge> Comparer<J> {
    pub fn new(job: &mut J, options: CompareOptions) -> anyhow::Result<Self> {
        let maps_cells = options
            .signature
            .as_ref()
            .is_some_and(Signature::maps_cells);
        let takes_shortcuts = options.takes_shortcuts && !maps_cells;
        let extensions = Extension::unasked(job);
        let mut keys = result_keys(job);
        keys.extend(extensions.iter().flat_map(Extension::keys));
        let rules = Arc::new(AnswerRules::new(job, keys, options)?);
        let rereads_values = !rules.options.labels.is_empty() || rules.notation == Notation::Pair1;
        Ok(Self {
            takes_same_bytes: takes_shortcuts && !(rules.compared.is_some() && rereads_values),
            rules,
            extensions,
            takes_shortcuts,
            results: ResultEncoder::new(takes_shortcuts),
            remembered: HashMap::default(),
            stripped: Vec::new(),
            scratch: Vec::new(),
        })
    }

    /// Judges one answer. If the answer has an id, that must be `id`.
    pub fn judge(
        &mut self,
        asked: &impl Asked<J>,
        correct: &J::Report<'_>,
        answer: Value<'_>,
        id: Option<Value<'_>>,
    ) -> Judgement {
        let Some(extractor) = &self.rules.options.extractor else {
            return self.judge_whole(asked, correct, answer, id);
        };
        if let Err(finding) = strip_checked_head(answer, id, &mut self.stripped) {
            return Some(finding);
        }
        let text = free_text(answer);
        match extractor(&text) {
            Some(found) => self.judge_whole(asked, correct, Value::Text(found.as_bytes()), id),
            None => Some(Finding::wrong(
                "no answer in the text",
                format!("--extract finds nothing in {}", excerpt(&text)),
            )),
        }
    }

    fn judge_whole(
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
        if self.takes_same_bytes {
            self.results.put_object(correct, &mut self.scratch);
            let picture_key = J::PICTURE_KEY.filter(|_| self.rules.compared.is_none());
            if is_same_result(answer.bytes(), &self.scratch, picture_key)
                || is_saved_result(answer.bytes(), &self.scratch, id)
            {
                return None;
            }
        }
        let answer = match strip_checked_head(answer, id, &mut self.stripped) {
            Ok(answer) => answer,
            Err(finding) => return Some(finding),
        };
        if self.takes_same_bytes && answer.bytes() == self.scratch {
            return None;
        }
        let may_remember = self.takes_shortcuts && answer.bytes().len() <= MAX_REMEMBERED_LENGTH;
        let result = correct
            .memo_key()
            .filter(|_| may_remember && asked.axes().is_none());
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

        let (judgement, is_extended) =
            judge_by_rules(&self.rules, &mut self.extensions, asked, correct, answer);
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

/// What `check` and `grade` need to know before they have an answer to judge.
#[cfg(feature = "cli")]
impl<J: Judge> Comparer<J> {
    /// Whether an answer that is empty or `null` says something, right or wrong.
    pub fn takes_empty_answer(&self, correct: &J::Report<'_>) -> bool {
        let is_free_text = self.rules.options.extractor.is_some();
        is_free_text || self.rules.compared.is_some() || correct.fault().is_some()
    }

    /// Whether a function is right to raise this message.
    pub fn takes_message(&self, message: &str, correct: &J::Report<'_>) -> bool {
        let Some(error) = correct.fault() else {
            return false;
        };
        let messages = self.rules.options.messages;
        let other = J::context(correct)
            .other_error
            .filter(|_| messages == Messages::OfBrokenRules);
        let mut kinds = other.into_iter().chain([error.kind()]);
        messages == Messages::Any || kinds.any(|kind| kind.message() == message)
    }

    /// Whether a function may return `"Win"`, or its rows in another type.
    pub fn takes_any_form(&self) -> bool {
        self.rules.options.messages == Messages::Any
    }

    pub(super) fn rules(&self) -> Arc<AnswerRules> {
        Arc::clone(&self.rules)
    }

    /// Whether the exercise is a course's own.
    pub fn has_signature(&self) -> bool {
        self.rules.options.signature.is_some()
    }

    pub fn has_label_for_an_error(&self) -> bool {
        self.rules.labels.can_name_an_error(&self.rules.vocabulary)
    }

    /// The keys that are compared, besides `error`.
    pub fn keys(&self) -> &[&'static str] {
        &self.rules.keys
    }
}

/// The plain twin of the shortcuts. Also says whether it took keys which the report lacks.
fn judge_by_rules<J: Judge>(
    rules: &AnswerRules,
    extensions: &mut [Extension<J>],
    asked: &impl Asked<J>,
    report: &J::Report<'_>,
    written: Value<'_>,
) -> (Judgement, bool) {
    let answer = parse_json(written).unwrap_or_else(|| written.text().into());
    let mut correct = Correct::of::<J>(report, asked.axes());
    let claims = rules.claims(&answer, &correct);
    let mut is_extended = false;
    for extension in extensions
        .iter_mut()
        .filter(|one| one.is_needed_for(&claims))
    {
        is_extended = true;
        if let Err(finding) = extension.work_out(asked, &claims, &mut correct) {
            return (Some(finding), true);
        }
    }
    (rules.judge(&claims, &correct), is_extended)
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

/// An object without its head, in `stripped`, or any other answer as it is. Fails for a wrong id.
fn strip_checked_head<'a>(
    answer: Value<'a>,
    id: Option<Value<'_>>,
    stripped: &'a mut Vec<u8>,
) -> Result<Value<'a>, Arc<Finding>> {
    stripped.clear();
    let (mut given_id, mut id_count) = (None, 0);
    let take_id = |given| (given_id, id_count) = (Some(given), id_count + 1);
    match strip_head(answer.bytes(), stripped, take_id) {
        Some(()) => check_id(given_id, id_count, id).map_or(Ok(Value::Json(stripped)), Err),
        None => Ok(answer),
    }
}

/// An answer may have one id, which must be the record's.
fn check_id(given: Option<Value<'_>>, count: usize, wanted: Option<Value<'_>>) -> Judgement {
    if count > 1 {
        let detail = "the answer has 'id' more than once";
        return Some(Finding::wrong("an answer with a key twice", detail));
    }
    let (given, wanted) = given.zip(wanted)?;
    if given == wanted || given.unescaped() == wanted.unescaped() {
        return None;
    }
    let [given, wanted] = [given, wanted].map(|id| excerpt(&id.text()));
    let detail = format!("the answer has the id {given}, not {wanted}");
    Some(Finding::wrong("the answer of another record", detail))
}
