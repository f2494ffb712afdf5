//! When an answer is right.

use std::sync::Arc;

use gridbatch::Error;
use serde_json::{Map, Value as Json};

use super::form::Answer;
use super::repeats::{key_twice, repeated_key};
use super::rows::{CorrectRows, can_be_rows};
use super::words::Vocabulary;
use crate::commands::check::finding::{Finding, Judgement, Verdict};
use crate::input::Symbols;
use crate::model::{Datum, Fields, Report, Value, Word};
use crate::output::json;
use crate::quote::{clipped, excerpt};

pub struct Rules {
    /// The keys that the command can give, besides `error`.
    pub keys: Vec<&'static str>,
    pub picture_key: Option<&'static str>,
    pub full_answer: &'static [&'static [&'static str]],
    pub name_wrong_cell: fn(char, char) -> &'static str,
    pub vocabulary: Vocabulary,
    pub symbols: Symbols,
    /// The answers are part of the records, so one that means nothing is a fault of the record.
    pub are_answers_in_records: bool,
    pub is_lenient: bool,
}

/// How much a right answer says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Right {
    InPart,
    InFull,
}

impl Right {
    fn new(is_full: bool) -> Self {
        if is_full { Self::InFull } else { Self::InPart }
    }
}

type Ruling = Result<Right, Arc<Finding>>;

impl Rules {
    pub fn judge(&self, correct: &impl Report, answer: Value<'_>) -> Judgement {
        self.compare(&Correct::of(correct), answer)
    }

    fn compare(&self, correct: &Correct, answer: Value<'_>) -> Judgement {
        let ruling = match Answer::parse(answer) {
            Answer::Object(_) if let Some(key) = repeated_key(answer.bytes(), &self.keys) => {
                Err(key_twice(&key))
            }
            Answer::Object(members) => self.compare_object(&members, correct),
            Answer::Array(rows) if self.picture_key.is_some() => {
                self.compare_picture(&rows, correct)
            }
            Answer::Array(_) => self.compare_text(&answer.text(), correct),
            Answer::Text(text) => self.compare_text(&text, correct),
        };
        match ruling {
            Ok(Right::InPart) if !self.are_answers_in_records && !self.is_lenient => {
                Some(self.not_full(correct.word))
            }
            Ok(_) => None,
            Err(finding) => Some(finding),
        }
    }

    fn not_full(&self, word: Word) -> Arc<Finding> {
        let keys: Vec<String> = self
            .full_answer
            .iter()
            .map(|keys| keys.join(" or "))
            .collect();
        let wanted = if word.is_failure() {
            "the error's code or message".into()
        } else {
            keys.join(", ")
        };
        Finding::wrong(
            "a right answer that is not full",
            format!("it lacks {wanted}; --lenient lets it pass"),
        )
    }

    /// A word, or the rows of a picture in one string.
    fn compare_text(&self, text: &str, correct: &Correct) -> Ruling {
        let result = correct.word.name();
        let given = excerpt(text.trim());
        let empty_cell = self.picture(correct).map(|rows| rows.empty_cell);
        match self.vocabulary.meaning(text) {
            Some(meaning) if meaning.words.contains(correct.word) => {
                Ok(Right::new(meaning.is_full))
            }
            Some(meaning) => Err(Finding::wrong(
                format!("{} where the result is {result}", meaning.name),
                format!("the answer is {given}, but the result is {result}"),
            )),
            None if self.picture_key.is_some() && can_be_rows(text, &self.symbols, empty_cell) => {
                self.compare_picture(&text.into(), correct)
            }
            None => {
                let verdict = if self.are_answers_in_records {
                    Verdict::Error
                } else {
                    Verdict::Fail
                };
                let detail = format!(
                    "{given} is no answer that check knows; --labels WORD=ANSWER translates it"
                );
                Err(Finding::new(verdict, "an unknown answer", detail))
            }
        }
    }

    fn picture<'c>(&self, correct: &'c Correct) -> Option<&'c CorrectRows> {
        correct.rows(self.picture_key?)
    }

    fn compare_picture(&self, given: &Json, correct: &Correct) -> Ruling {
        let Some(rows) = self.picture(correct) else {
            let cause = format!("rows where the result is {}", correct.word.name());
            return Err(Finding::wrong(
                cause,
                format!("the correct result is {}", correct.value("error")),
            ));
        };
        rows.compare(given, &self.symbols, self.name_wrong_cell)?;
        Ok(Right::InFull)
    }

    fn compare_object(&self, given: &Map<String, Json>, correct: &Correct) -> Ruling {
        let known: Vec<(&str, &Json)> = self
            .keys
            .iter()
            .filter_map(|&key| Some((key, given.get(key)?)))
            .collect();
        let error = given.get("error");
        if known.is_empty() && error.is_none() {
            let detail = format!(
                "the answer has none of the keys {}, error",
                self.keys.join(", ")
            );
            return Err(Finding::wrong("an answer without a known key", detail));
        }
        let error_ruling = match error {
            Some(error) => self
                .compare_error(error, correct.word)
                .ok_or_else(|| correct.wrong_value("error", error))?,
            None => Right::InPart,
        };
        for (key, value) in known {
            self.compare_value(key, value, correct)?;
        }
        if correct.word.is_failure() {
            return Ok(error_ruling);
        }
        let is_given = |key: &&str| given.get(*key).is_some_and(|value| !value.is_null());
        Ok(Right::new(
            self.full_answer
                .iter()
                .all(|keys| keys.iter().any(is_given)),
        ))
    }

    fn compare_value(
        &self,
        key: &str,
        given: &Json,
        correct: &Correct,
    ) -> Result<(), Arc<Finding>> {
        if Some(key) == self.picture_key && !given.is_null() {
            return self.compare_picture(given, correct).map(drop);
        }
        let has_the_rows = |rows: &CorrectRows| {
            rows.compare(given, &self.symbols, self.name_wrong_cell)
                .is_ok()
        };
        if is_same(given, &correct.value(key)) || correct.rows(key).is_some_and(has_the_rows) {
            return Ok(());
        }
        Err(correct.wrong_value(key, given))
    }

    /// `None` if the value of `error` is wrong.
    fn compare_error(&self, given: &Json, word: Word) -> Option<Right> {
        match given {
            Json::Null if !word.is_failure() => Some(Right::InPart),
            Json::String(text) if word.is_failure() => {
                let meaning = self.vocabulary.meaning(text)?;
                meaning
                    .words
                    .contains(word)
                    .then_some(Right::new(meaning.is_full))
            }
            Json::Object(parts) => {
                let parts = ["code", "message"]
                    .iter()
                    .filter_map(|key| parts.get(*key))
                    .filter(|part| !part.is_null());
                let rulings: Vec<Right> = parts
                    .map(|part| self.compare_error(part, word))
                    .collect::<Option<_>>()?;
                rulings.into_iter().max()
            }
            _ => None,
        }
    }
}

/// The values of a correct result.
struct Correct {
    word: Word,
    values: Vec<(&'static str, CorrectValue)>,
}

enum CorrectValue {
    Json(Json),
    /// An answer may spell these in any way that a board may be.
    Rows(CorrectRows),
}

impl Correct {
    fn of(report: &impl Report) -> Self {
        let mut correct = Self {
            word: report.word(),
            values: Vec::new(),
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

    fn rows(&self, key: &str) -> Option<&CorrectRows> {
        match self.get(key)? {
            CorrectValue::Rows(rows) => Some(rows),
            CorrectValue::Json(_) => None,
        }
    }

    /// `null` for a key that the result lacks.
    fn value(&self, key: &str) -> Json {
        match self.get(key) {
            Some(CorrectValue::Json(value)) => value.clone(),
            Some(CorrectValue::Rows(rows)) => rows.to_json(),
            None => Json::Null,
        }
    }

    fn wrong_value(&self, key: &str, given: &Json) -> Arc<Finding> {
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
            // Only the encoder knows the JSON of the others.
            Some(datum) => {
                let mut text = Vec::new();
                json::put_datum(&mut text, datum);
                CorrectValue::Json(serde_json::from_slice(&text).unwrap_or_default())
            }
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

/// Equality, with words in any letter case and `2.0` the same as `2`.
fn is_same(given: &Json, correct: &Json) -> bool {
    match (given, correct) {
        (Json::String(a), Json::String(b)) => a.eq_ignore_ascii_case(b),
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        _ => given == correct,
    }
}
