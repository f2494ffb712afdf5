//! `--compare KEY`: answers that are the value of one key of the result.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use clap::ValueEnum;
use serde_json::Value as Json;

use super::correct::Correct;
use super::form::parse_list;
use super::labels::Labels;
use super::options::{CompareOptions, Strictness};
use super::words::Vocabulary;
use crate::commands::check::finding::Finding;
use crate::games::Job;
use crate::model::{Notation, Value, notation};
use crate::quote::{clipped, excerpt};

/// The job with the extra that gives this key, if it takes one.
pub fn with_key<J: Job>(mut job: J, key: &str) -> anyhow::Result<J> {
    let mut known = comparable_keys(&mut job);
    if known.contains(&key) {
        return Ok(job);
    }
    let mut obstacle = String::new();
    for &extra in J::Extra::value_variants() {
        let mut extended = job.clone();
        if let Err(error) = extended.add_extra(extra) {
            obstacle = format!("; others take {error:#}");
            continue;
        }
        let mut added = comparable_keys(&mut extended);
        if added.contains(&key) {
            return Ok(extended);
        }
        added.retain(|key| !known.contains(key));
        known.extend(added);
    }
    let known = known.join(", ");
    Err(anyhow!(
        "--compare does not know {key:?}; the keys are {known}{obstacle}"
    ))
}

/// The keys of a result, with its error as one.
fn comparable_keys(job: &mut impl Job) -> Vec<&'static str> {
    let mut keys = result_keys(job);
    keys.push("error");
    keys
}

/// The keys that a job can give, besides its error.
pub fn result_keys(job: &mut impl Job) -> Vec<&'static str> {
    let mut keys = job.keys();
    keys.retain(|key| !key.starts_with("error_"));
    keys
}

pub struct ComparedKey {
    pub key: &'static str,
    labels: Labels<Vec<String>>,
    notation: Notation,
    strictness: Strictness,
}

impl ComparedKey {
    pub fn new(job: &mut impl Job, name: &str, options: &CompareOptions) -> anyhow::Result<Self> {
        let key = comparable_keys(job).into_iter().find(|&key| key == name);
        Ok(Self {
            key: key.context("the job lacks the key of --compare")?,
            labels: Labels::parse(&options.labels, |values| {
                Ok(values.into_iter().map(String::from).collect())
            })?,
            notation: job.syntax().notation,
            strictness: options.strictness,
        })
    }

    /// What an answer may stand for: itself, unless it is a label.
    pub fn readings<'t>(&'t self, text: &'t str) -> Vec<&'t str> {
        match self.labels.get(text) {
            Some(values) => values.iter().map(String::as_str).collect(),
            None => vec![text],
        }
    }

    pub fn is_value(&self, text: &str, correct: &Correct) -> bool {
        let text = text.trim();
        let value = correct.value(self.key);
        if is_nothing(text) {
            return value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        }
        if let Some(cells) = correct.cells(self.key)
            && let Some(cell) = self.read_cell(text, correct)
        {
            return cells.contains(&notation::position(cell));
        }
        let is_the_word = |word: &str| self.strictness.is_same_word(word, text);
        match &value {
            Json::Null => correct.implied.is_some_and(is_the_word),
            Json::String(word) => is_the_word(word),
            Json::Bool(truth) => is_the_word(&truth.to_string()),
            Json::Number(number) => read_number(text) == number.as_f64(),
            _ => parse_list(text)
                .is_some_and(|list| correct.has_value(self.key, &list, self.strictness)),
        }
    }

    fn read_cell(&self, text: &str, correct: &Correct) -> Option<notation::Move> {
        self.notation
            .read(Value::Text(text.as_bytes()), correct.size)
    }

    /// The mend, if a wrong answer is not even the kind of thing that the key holds.
    pub fn why_unknown(
        &self,
        text: &str,
        correct: &Correct,
        vocabulary: &Vocabulary,
    ) -> Option<String> {
        let text = text.trim();
        let is_word = |text: &str| vocabulary.has_in_any_case(text);
        if is_nothing(text) || is_word(text) || parse_list(text).is_some() {
            return None;
        }
        let given = excerpt(text);
        if correct.cells(self.key).is_some() && self.read_cell(text, correct).is_none() {
            let wanted = self.notation.describe(correct.size);
            return Some(format!("{given} is not {wanted}{}", Notation::HINT));
        }
        let is_unknown = match correct.value(self.key) {
            Json::Null => correct.implied.is_some(),
            Json::String(word) => is_word(&word),
            Json::Bool(_) => text.to_lowercase().parse::<bool>().is_err(),
            Json::Number(_) => read_number(text).is_none(),
            _ => false,
        };
        let key = self.key;
        is_unknown.then(|| {
            format!("{given} is not a value of {key} that check knows; --labels LABEL=VALUE translates it")
        })
    }

    pub fn wrong(&self, text: &str, correct: &Correct) -> Arc<Finding> {
        let key = self.key;
        let given = excerpt(text.trim());
        let value = match (correct.value(key), correct.implied) {
            (Json::Null, Some(implied)) => format!("{key} is {implied}"),
            (Json::Null, None) => format!("the result has no {key}"),
            (Json::String(word), _) => format!("{key} is {word}"),
            (value, _) => format!("{key} is {}", clipped(&value.to_string())),
        };
        let cell = correct
            .cells(key)
            .and_then(|_| self.read_cell(text.trim(), correct));
        let as_pair = match cell {
            Some([row, column]) if self.notation != Notation::Pair => {
                format!(", which is [{row},{column}]")
            }
            _ => String::new(),
        };
        Finding::wrong(
            format!("a wrong {key} where the result is {}", correct.word.name()),
            format!("the answer is {given}{as_pair}, but {value}"),
        )
    }
}

fn is_nothing(text: &str) -> bool {
    matches!(text, "" | "null" | "None")
}

fn read_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}
