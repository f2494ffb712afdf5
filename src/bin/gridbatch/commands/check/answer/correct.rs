//! A correct result, in the form that answers are compared with.

use std::sync::Arc;

use gridbatch::{Error, Position, Size};
use serde_json::Value as Json;

use super::options::Strictness;
use super::rows::CorrectRows;
use crate::commands::check::finding::Finding;
use crate::games::Judge;
use crate::model::{Datum, Fields, Report, Word};
use crate::output::json;
use crate::quote::clipped;

pub struct Correct {
    pub word: Word,
    /// The size of the board, if `--compare` is given.
    pub size: Size,
    /// What also counts for the key of `--compare`, which the result lacks.
    pub implied: Option<&'static str>,
    values: Vec<(&'static str, CorrectValue)>,
    is_as_good: fn(&str, &Json, &Json) -> bool,
}

enum CorrectValue {
    Json(Json),
    /// An answer may spell these in any way that a board may be.
    Rows(CorrectRows),
    Cells(Vec<Position>, Json),
}

impl Correct {
    pub fn of<J: Judge>(report: &J::Report<'_>, compared: Option<&str>) -> Self {
        let mut correct = Self {
            word: report.word(),
            size: compared.and_then(|_| J::size(report)).unwrap_or_default(),
            implied: compared.and_then(|key| J::implied_value(report, key)),
            values: Vec::new(),
            is_as_good: J::is_as_good,
        };
        report.describe(&mut correct);
        correct
    }

    fn get(&self, wanted: &str) -> Option<&CorrectValue> {
        self.values
            .iter()
            .find(|(key, _)| *key == wanted)
            .map(|(_, value)| value)
    }

    pub fn rows(&self, key: &str) -> Option<&CorrectRows> {
        match self.get(key)? {
            CorrectValue::Rows(rows) => Some(rows),
            CorrectValue::Json(_) | CorrectValue::Cells(..) => None,
        }
    }

    pub fn cells(&self, key: &str) -> Option<&[Position]> {
        match self.get(key)? {
            CorrectValue::Cells(cells, _) => Some(cells),
            CorrectValue::Json(_) | CorrectValue::Rows(_) => None,
        }
    }

    /// `null` for a key that the result lacks.
    pub fn value(&self, key: &str) -> Json {
        match self.get(key) {
            Some(CorrectValue::Json(value) | CorrectValue::Cells(_, value)) => value.clone(),
            Some(CorrectValue::Rows(rows)) => rows.to_json(),
            None => Json::Null,
        }
    }

    pub fn has_value(&self, key: &str, given: &Json, strictness: Strictness) -> bool {
        let value = self.value(key);
        is_same(given, &value, strictness) || (self.is_as_good)(key, given, &value)
    }

    pub fn wrong_value(&self, key: &str, given: &Json) -> Arc<Finding> {
        let show = |value: &Json| {
            if value.is_null() {
                "absent".into()
            } else {
                clipped(&value.to_string())
            }
        };
        Finding::wrong(
            format!("a wrong {key} where the result is {}", self.word.name()),
            format!(
                "{key} is {}, but should be {}",
                show(given),
                show(&self.value(key))
            ),
        )
    }
}

impl Fields for Correct {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        let value = match datum {
            None => return,
            Some(Datum::Word(word)) => CorrectValue::Json(word.into()),
            Some(Datum::Number(number)) => CorrectValue::Json(number.into()),
            Some(Datum::Rows(grid)) => CorrectValue::Rows(CorrectRows::of_grid(grid)),
            Some(Datum::Picture(picture)) => CorrectValue::Rows(CorrectRows::of_picture(picture)),
            Some(datum @ Datum::Position(at)) => CorrectValue::Cells(vec![at], to_json(datum)),
            Some(datum @ Datum::Positions(cells)) => {
                CorrectValue::Cells(cells.to_vec(), to_json(datum))
            }
            Some(datum) => CorrectValue::Json(to_json(datum)),
        };
        self.values.push((key, value));
    }

    fn put_error(&mut self, error: Option<&Error>) {
        if let Some(kind) = error.map(Error::kind) {
            let value = serde_json::json!({"code": kind.code(), "message": kind.message()});
            self.values.push(("error", CorrectValue::Json(value)));
        }
    }
}

/// Only the encoder knows the JSON of a compound value.
fn to_json(datum: Datum<'_>) -> Json {
    let mut text = Vec::new();
    json::put_datum(&mut text, datum);
    serde_json::from_slice(&text).unwrap_or_default()
}

/// Equality, with `2.0` the same as `2`.
fn is_same(given: &Json, correct: &Json, strictness: Strictness) -> bool {
    match (given, correct) {
        (Json::String(a), Json::String(b)) => strictness.is_same_word(a, b),
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b, strictness))
        }
        _ => given == correct,
    }
}
