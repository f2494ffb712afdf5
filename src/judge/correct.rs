//! A correct result, in the form that answers are compared with.

use std::sync::Arc;

use serde_json::Value as Json;

use super::finding::Finding;
use super::form::{parse_list, read_number};
use super::object::says_nothing;
use super::options::Strictness;
use super::rows::CorrectRows;
use crate::games::Judge;
use crate::output::json;
use crate::record::{Datum, Fields, Report, Word, clipped};
use crate::rules::{Error, Position, Size};

pub struct Correct {
    pub word: Word,
    /// Another error that the record is as well.
    pub other_error: Option<Word>,
    /// The size of the board, which cell numbers depend on.
    pub size: Size,
    /// The cells that a move may go to, if the answers are moves.
    pub free_cells: Option<Vec<Position>>,
    /// What also counts for some keys, which the result lacks.
    implied: Vec<(&'static str, &'static str)>,
    values: Vec<(&'static str, CorrectValue)>,
    is_as_good: fn(&str, &Json, &Json) -> bool,
}

enum CorrectValue {
    Json(Json),
    /// An answer may spell these in any way that a board may be.
    Rows(CorrectRows),
    Cells(Vec<Position>, Json),
    /// With its rows in one string, as a table has them.
    Figure(Json, String),
}

impl Correct {
    /// `keys` are those of the report, and `compared` is what `--compare` says.
    pub fn of<J: Judge>(
        report: &J::Report<'_>,
        keys: &[&'static str],
        compared: Option<&str>,
    ) -> Self {
        let are_moves = compared.is_some_and(|key| J::MOVE_KEYS.contains(&key));
        let mut correct = Self {
            word: report.word(),
            other_error: J::other_error(report).map(Word::from),
            size: J::size(report).unwrap_or_default(),
            free_cells: are_moves.then(|| J::free_cells(report)),
            implied: Vec::new(),
            values: Vec::new(),
            is_as_good: J::is_as_good,
        };
        report.result(&mut correct);
        correct.put_error(report.fault());
        correct.add::<J>(report, keys);
        correct
    }

    /// Adds the extras of a report on the same record, which has these keys.
    pub fn add<J: Judge>(&mut self, report: &J::Report<'_>, keys: &[&'static str]) {
        report.extras(self);
        let implied = |&key| Some((key, J::implied_value(report, key)?));
        self.implied.extend(keys.iter().filter_map(implied));
    }

    pub fn implied(&self, wanted: &str) -> Option<&'static str> {
        let found = self.implied.iter().find(|(key, _)| *key == wanted);
        found.map(|&(_, word)| word)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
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
            _ => None,
        }
    }

    pub fn cells(&self, key: &str) -> Option<&[Position]> {
        match self.get(key)? {
            CorrectValue::Cells(cells, _) => Some(cells),
            _ => None,
        }
    }

    /// `null` for a key that the result lacks.
    pub fn value(&self, key: &str) -> Json {
        match self.get(key) {
            Some(
                CorrectValue::Json(value)
                | CorrectValue::Cells(_, value)
                | CorrectValue::Figure(value, _),
            ) => value.clone(),
            Some(CorrectValue::Rows(rows)) => rows.to_json(),
            None => Json::Null,
        }
    }

    /// Whether a value is the correct one. A string may spell any value, as a table does.
    pub fn has_value(&self, key: &str, given: &Json, strictness: Strictness) -> bool {
        let value = self.value(key);
        if says_nothing(given) {
            return says_nothing(&value);
        }
        let is_right = |given: &Json| {
            is_same(given, &value, strictness) || (self.is_as_good)(key, given, &value)
        };
        let Some(text) = given.as_str().map(str::trim) else {
            return is_right(given);
        };
        let is_the_word = |word: &str| strictness.is_same_word(word, text);
        match &value {
            _ if matches!(self.get(key), Some(CorrectValue::Figure(_, rows)) if rows == text) => {
                true
            }
            Json::Null => self.implied(key).is_some_and(is_the_word),
            Json::String(_) if strictness != Strictness::Tolerant => is_right(given),
            Json::String(word) => is_the_word(word),
            Json::Bool(truth) => is_the_word(&truth.to_string()),
            Json::Number(number) => read_number(text) == number.as_f64(),
            _ => parse_list(text).is_some_and(|list| is_right(&list)),
        }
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
            Some(datum @ Datum::Figure(figure)) if let Some(grid) = figure.as_rows() => {
                let rows = grid.to_rows().join(&b'/');
                CorrectValue::Figure(to_json(datum), String::from_utf8_lossy(&rows).into())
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
        (Json::Object(a), Json::Object(b)) => {
            let is_in_b =
                |(key, a): (&String, &Json)| b.get(key).is_some_and(|b| is_same(a, b, strictness));
            a.len() == b.len() && a.iter().all(is_in_b)
        }
        _ => given == correct,
    }
}
