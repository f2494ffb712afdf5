//! A correct result, in the form that answers are compared with.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::claims::{Claim, ERROR};
use super::finding::Finding;
use super::form::{parse_list, read_number, says_nothing, text_of};
use super::options::Strictness;
use super::rows::CorrectRows;
use super::rules::AnswerRules;
use crate::games::{Context, Judge, KeyRole};
use crate::output::json;
use crate::record::{Axes, Datum, Fields, Report, Word, clipped};
use crate::rules::{Error, Move, Position};

/// A little over 0.001, which has no exact binary form.
const TOLERANCE: f64 = 0.001 + 1e-12;

pub struct Correct {
    pub word: Word,
    pub context: Context,
    /// The labels that the record's board was drawn with.
    pub axes: Option<Axes>,
    values: Vec<(&'static str, CorrectValue)>,
}

struct CorrectValue {
    json: Json,
    form: Form,
}

/// The other ways in which an answer may spell a value.
enum Form {
    Plain,
    Rows(CorrectRows),
    Cells(Vec<Position>),
    /// The value's rows in one string, as a table has them.
    Joined(String),
}

impl Correct {
    pub fn of<J: Judge>(report: &J::Report<'_>, axes: Option<Axes>) -> Self {
        let mut correct = Self {
            word: report.word(),
            context: J::context(report),
            axes,
            values: Vec::new(),
        };
        report.describe(&mut correct);
        correct
    }

    pub fn implied(&self, wanted: &str) -> Option<&'static str> {
        let found = self.context.implied.iter().find(|(key, _)| *key == wanted);
        found.map(|&(_, word)| word)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn get(&self, wanted: &str) -> Option<&CorrectValue> {
        let found = self.values.iter().find(|(key, _)| *key == wanted);
        found.map(|(_, value)| value)
    }

    pub fn rows(&self, key: &str) -> Option<&CorrectRows> {
        match &self.get(key)?.form {
            Form::Rows(rows) => Some(rows),
            _ => None,
        }
    }

    pub fn cells(&self, key: &str) -> Option<&[Position]> {
        match &self.get(key)?.form {
            Form::Cells(cells) => Some(cells),
            _ => None,
        }
    }

    /// The value of a key, or `null` if the result lacks the key.
    pub fn value(&self, key: &str) -> &Json {
        self.get(key).map_or(&Json::Null, |value| &value.json)
    }

    /// Whether a claim has the correct value. A string may spell any value, as a table does.
    pub fn has_value(&self, claim: Claim<'_>, rules: &AnswerRules) -> bool {
        let (key, given, strictness) = (claim.key, claim.value, rules.options.strictness);
        let value = self.value(key);
        if says_nothing(given) {
            return says_nothing(value);
        }
        let is_approximate = rules.has_role(key, KeyRole::Approximate);
        let tolerance = if is_approximate { TOLERANCE } else { 0.0 };
        let is_right = |given: &Json| {
            is_same(given, value, strictness, tolerance)
                || rules.has_role(key, KeyRole::Unordered)
                    && sorted(given).is_some_and(|given| Some(given) == sorted(value))
        };
        let Some(text) = given.as_str().map(str::trim) else {
            return is_right(given);
        };
        let is_the_word = |word: &str| strictness.is_same_word(word, text);
        let form = self.get(key).map(|value| &value.form);
        match value {
            _ if matches!(form, Some(Form::Joined(rows)) if rows == text) => true,
            Json::Null => self.implied(key).is_some_and(is_the_word),
            Json::String(_) if strictness != Strictness::Tolerant && !claim.is_compared => {
                is_right(given)
            }
            Json::String(word) => is_the_word(word),
            Json::Bool(truth) => is_the_word(&truth.to_string()),
            Json::Number(number) => read_number(text) == number.as_f64(),
            _ => parse_list(text).is_some_and(|list| is_right(&list)),
        }
    }

    /// The finding for a wrong claim. `given` is its value as it was written.
    pub fn wrong_value(&self, claim: Claim<'_>, given: &str) -> Arc<Finding> {
        let key = claim.key;
        let value = match self.value(key) {
            Json::Null => self.implied(key).unwrap_or("absent").into(),
            value => clipped(&text_of(value)),
        };
        let detail = match claim.is_bare {
            true => format!("the answer is {given}, but {key} is {value}"),
            false => format!("{key} is {given}, but should be {value}"),
        };
        self.wrong(&format!("a wrong {key}"), detail)
    }

    pub fn wrong_word(&self, meaning: &str, given: &str) -> Arc<Finding> {
        let result = self.word.name();
        self.wrong(
            meaning,
            format!("the answer is {given}, but the result is {result}"),
        )
    }

    pub fn missing(&self, key: &str) -> Arc<Finding> {
        let value = clipped(&text_of(self.value(key)));
        self.wrong(
            &format!("no {key}"),
            format!("the answer has no {key}, which is {value}"),
        )
    }

    fn wrong(&self, what: &str, detail: String) -> Arc<Finding> {
        let result = self.word.name();
        Finding::wrong(format!("{what} where the result is {result}"), detail)
    }
}

impl Fields for Correct {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        let Some(datum) = datum else { return };
        let form = match datum {
            Datum::Rows(grid) => Form::Rows(CorrectRows::of_grid(grid)),
            Datum::Picture(picture) => Form::Rows(CorrectRows::of_picture(picture)),
            Datum::Position(at) => Form::Cells(vec![at]),
            Datum::Positions(cells) => Form::Cells(cells.to_vec()),
            Datum::Figure(figure) if let Some(grid) = figure.as_rows() => {
                Form::Joined(String::from_utf8_lossy(&grid.to_rows().join(&b'/')).into())
            }
            _ => Form::Plain,
        };
        // Only the encoder knows the JSON of a compound value.
        let mut text = Vec::new();
        json::put_datum(&mut text, datum);
        let json = serde_json::from_slice(&text).unwrap_or_default();
        self.values.push((key, CorrectValue { json, form }));
    }

    fn put_error(&mut self, error: Option<&Error>) {
        self.put(ERROR, error.map(|error| Datum::Word(error.kind().code())));
    }
}

/// Equality, with `2.0` the same as `2`. Numbers may differ by `tolerance`.
fn is_same(given: &Json, correct: &Json, strictness: Strictness, tolerance: f64) -> bool {
    let are_same = |a, b| is_same(a, b, strictness, tolerance);
    match (given, correct) {
        (Json::String(a), Json::String(b)) => strictness.is_same_word(a, b),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_same(a, b))
        }
        (Json::Object(a), Json::Object(b)) => {
            let is_in_b = |(key, a)| b.get(key).is_some_and(|b| are_same(a, b));
            a.len() == b.len() && a.iter().all(is_in_b)
        }
        _ if let Some((a, b)) = given.as_f64().zip(correct.as_f64()) => (a - b).abs() <= tolerance,
        _ => given == correct,
    }
}

/// Lists of cells, with the lists and the cells of each in order.
fn sorted(lists: &Json) -> Option<Vec<Vec<Move>>> {
    let mut lists = Vec::<Vec<Move>>::deserialize(lists).ok()?;
    lists.iter_mut().for_each(|cells| cells.sort());
    lists.sort();
    Some(lists)
}
