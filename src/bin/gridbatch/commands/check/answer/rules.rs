//! When an answer is right.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::correct::Correct;
use super::form::Answer;
use super::key::ComparedKey;
use super::options::Strictness;
use super::repeats::{key_twice, repeated_key};
use super::rows::{CorrectRows, RowRules};
use super::words::Vocabulary;
use crate::commands::check::finding::{Finding, Judgement, Verdict};
use crate::games::Judge;
use crate::model::{Value, Word};
use crate::quote::excerpt;

pub struct Rules {
    /// The keys that the command can give, besides `error`.
    pub keys: Vec<&'static str>,
    pub picture_key: Option<&'static str>,
    pub full_answer: &'static [&'static [&'static str]],
    pub vocabulary: Vocabulary,
    pub compared: Option<ComparedKey>,
    pub row_rules: RowRules,
    pub strictness: Strictness,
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
    pub fn judge<J: Judge>(&self, correct: &J::Report<'_>, answer: Value<'_>) -> Judgement {
        let key = self.compared.as_ref().map(|compared| compared.key);
        self.compare(&Correct::of::<J>(correct, key), answer)
    }

    fn compare(&self, correct: &Correct, answer: Value<'_>) -> Judgement {
        let ruling = match Answer::parse(answer) {
            Answer::Object(_) if let Some(key) = repeated_key(answer.bytes(), &self.keys) => {
                Err(key_twice(&key))
            }
            Answer::Object(members) => self.compare_object(&members, correct),
            bare if let Some(compared) = &self.compared => {
                self.compare_key(compared, &bare.into_text(), correct)
            }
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
        } else if let Some(compared) = &self.compared {
            format!("one value for {}", compared.key)
        } else {
            keys.join(", ")
        };
        Finding::wrong(
            "an answer that is right but incomplete",
            format!("it lacks {wanted}; --lenient lets it pass"),
        )
    }

    /// An answer that stands for the value of the key of `--compare`.
    fn compare_key(&self, compared: &ComparedKey, text: &str, correct: &Correct) -> Ruling {
        let readings = compared.readings(text);
        let compare = |reading| self.compare_reading(compared, reading, correct);
        match &readings[..] {
            [only] => compare(only),
            several if several.iter().any(|reading| compare(reading).is_ok()) => Ok(Right::InPart),
            _ => Err(compared.wrong(text, correct)),
        }
    }

    fn compare_reading(&self, compared: &ComparedKey, text: &str, correct: &Correct) -> Ruling {
        if let Some(rows) = correct.rows(compared.key) {
            self.row_rules.compare(&text.into(), rows)?;
            return Ok(Right::InFull);
        }
        if compared.is_value(text, correct) {
            return Ok(Right::InFull);
        }
        if correct.word.is_failure()
            && let Some(right) = self.compare_error(&text.into(), correct.word)
        {
            return Ok(right);
        }
        Err(
            match compared.why_unknown(text, correct, &self.vocabulary) {
                Some(detail) => self.unknown_answer(detail),
                None => compared.wrong(text, correct),
            },
        )
    }

    fn unknown_answer(&self, detail: String) -> Arc<Finding> {
        let verdict = if self.are_answers_in_records {
            Verdict::Error
        } else {
            Verdict::Fail
        };
        Finding::new(verdict, "an unknown answer", detail)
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
            None if self.picture_key.is_some() && self.row_rules.can_be_rows(text, empty_cell) => {
                self.compare_picture(&text.into(), correct)
            }
            None if self.vocabulary.has_in_any_case(text) => Err(Finding::wrong(
                "a word in the wrong letter case",
                format!("the answer is {given}, and letter case counts"),
            )),
            None => Err(self.unknown_answer(format!(
                "{given} is not an answer that check knows; --labels WORD=ANSWER translates it"
            ))),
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
        self.row_rules.compare(given, rows)?;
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
        if let Some(ComparedKey { key, .. }) = &self.compared {
            // Otherwise the check would pass without ever having looked at the key.
            if !is_given(key) && !correct.value(key).is_null() {
                return Err(correct.wrong_value(key, &Json::Null));
            }
            return Ok(Right::InFull);
        }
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
        let has_the_rows = |rows| self.row_rules.compare(given, rows).is_ok();
        if correct.has_value(key, given, self.strictness)
            || correct.rows(key).is_some_and(has_the_rows)
        {
            return Ok(());
        }
        match &self.compared {
            Some(compared) if compared.key == key => {
                let text = given
                    .as_str()
                    .map_or_else(|| given.to_string(), String::from);
                self.compare_key(compared, &text, correct).map(drop)
            }
            _ => Err(correct.wrong_value(key, given)),
        }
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
