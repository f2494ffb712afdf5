//! Judges an answer, with shortcuts for the usual ones.

use std::marker::PhantomData;
use std::sync::Arc;

use foldhash::HashMap;

use super::form::{Ids, strip_head, without_case_number};
use super::key::{ComparedKey, result_keys};
use super::options::{CompareOptions, Strictness};
use super::repeats::key_twice;
use super::rows::RowRules;
use super::rules::Rules;
use super::words::Vocabulary;
use crate::commands::check::finding::{Finding, Judgement};
use crate::games::Judge;
use crate::model::{Report, Value};
use crate::output::json::ResultEncoder;
use crate::quote::excerpt;

const MAX_REMEMBERED_LENGTH: usize = 400;
const MAX_REMEMBERED: usize = 2048;

#[derive(Clone)]
pub struct Comparer<J> {
    rules: Arc<Rules>,
    takes_shortcuts: bool,
    results: ResultEncoder,
    /// Judgements by correct result and answer, since most runs have few such pairs.
    remembered: HashMap<Vec<u8>, Judgement>,
    /// The last answer that was an object, without its head.
    stripped: Vec<u8>,
    scratch: Vec<u8>,
    game: PhantomData<J>,
}

impl<J: Judge> Comparer<J> {
    pub fn new(job: &mut J, options: CompareOptions) -> anyhow::Result<Self> {
        // With `--compare`, the labels stand for values and not for words.
        let (compared, labels) = match &options.key {
            Some(key) => (Some(ComparedKey::new(job, key, &options)?), &[][..]),
            None => (None, &options.labels[..]),
        };
        let rules = Rules {
            keys: result_keys(job),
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
        };
        // The correct result shows the record's empty cell, which need not be the one that was sent.
        let takes_shortcuts = options.takes_shortcuts && options.strictness == Strictness::Tolerant;
        Ok(Self {
            rules: Arc::new(rules),
            takes_shortcuts,
            results: ResultEncoder::new(takes_shortcuts),
            remembered: HashMap::default(),
            stripped: Vec::new(),
            scratch: Vec::new(),
            game: PhantomData,
        })
    }

    /// Whether an answer that is empty or `null` says something.
    pub fn takes_empty_answers(&self) -> bool {
        self.rules.compared.is_some()
    }

    /// `id` is the one that the answer must have, if it has any.
    pub fn judge(
        &mut self,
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
            let picture_key = J::PICTURE_KEY.filter(|_| self.rules.compared.is_none());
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
        if !self.takes_shortcuts {
            return self.rules.judge::<J>(correct, answer);
        }
        if answer.bytes() == self.scratch {
            return None;
        }
        let Some(result) = correct
            .memo_key()
            .filter(|_| answer.bytes().len() <= MAX_REMEMBERED_LENGTH)
        else {
            return self.rules.judge::<J>(correct, answer);
        };

        let pair = &mut self.scratch;
        pair.clear();
        pair.extend_from_slice(&result.to_ne_bytes());
        pair.push(matches!(answer, Value::Json(_)).into());
        pair.extend_from_slice(answer.bytes());
        if let Some(judgement) = self.remembered.get(pair) {
            return judgement.clone();
        }
        if self.remembered.len() == MAX_REMEMBERED {
            self.remembered.clear();
        }
        let judgement = self.rules.judge::<J>(correct, answer);
        self.remembered.insert(pair.clone(), judgement.clone());
        judgement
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
