//! When an answer is right.

use std::sync::Arc;

use serde_json::Value as Json;

use super::cells::{Cells, Share};
use super::correct::Correct;
use super::finding::{Finding, Judgement, Verdict};
use super::form::GivenAnswer;
use super::key::ComparedKey;
use super::object::{Object, is_nothing, says_nothing, values_in};
use super::options::{Messages, Strictness};
use super::rows::{CorrectRows, RowRules};
use super::words::Vocabulary;
use crate::record::{Notation, Word, excerpt, notation};

pub struct AnswerRules {
    /// The keys that are compared, besides `error`.
    pub keys: Vec<&'static str>,
    /// Those of them that a program must give, since `--with` asks for them.
    pub asked_keys: Vec<&'static str>,
    pub restated_keys: &'static [&'static str],
    pub notation: Notation,
    pub picture_key: Option<&'static str>,
    pub full_answer: &'static [&'static [&'static str]],
    pub vocabulary: Vocabulary,
    pub compared: Option<ComparedKey>,
    pub row_rules: RowRules,
    pub strictness: Strictness,
    pub are_answers_in_records: bool,
    pub is_lenient: bool,
    pub messages: Messages,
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

type Comparison = Result<Right, Arc<Finding>>;

impl AnswerRules {
    pub fn judge(&self, correct: &Correct, answer: &GivenAnswer) -> Judgement {
        let right = match self.compare(correct, answer) {
            _ if self.is_another_message(correct, answer) => return None,
            Ok(right) => right,
            Err(finding) => return Some(finding),
        };
        if self.are_answers_in_records || self.is_lenient {
            None
        } else if right == Right::InPart {
            Some(incomplete(&self.full_answer(correct.word)))
        } else {
            self.missing_key(correct, answer).map(incomplete)
        }
    }

    fn compare(&self, correct: &Correct, answer: &GivenAnswer) -> Comparison {
        match answer {
            GivenAnswer::Object(object) => self.compare_object(object, correct),
            bare if correct.word.is_failure() && is_nothing(&bare.text()) => {
                Err(unnamed_error(correct.word))
            }
            bare if let Some(compared) = &self.compared => {
                self.compare_key(compared, &bare.text(), correct)
            }
            GivenAnswer::Array(rows) if self.picture_key.is_some() => {
                self.compare_picture(rows, correct)
            }
            bare => self.compare_text(&bare.text(), correct),
        }
    }

    /// Whether an answer is an error that an exercise takes in place of the correct one.
    fn is_another_message(&self, correct: &Correct, answer: &GivenAnswer) -> bool {
        if self.messages == Messages::Own || !correct.word.is_failure() {
            return false;
        }
        let error = match answer {
            GivenAnswer::Object(object) if self.keys.iter().any(|key| object.gives(key)) => {
                return false;
            }
            GivenAnswer::Object(object) => object.errors().next().cloned().unwrap_or_default(),
            GivenAnswer::Text(text) => text.as_str().into(),
            GivenAnswer::Array(_) => return false,
        };
        if self.messages == Messages::Any {
            let is_a_result = |text: &str| match self.vocabulary.meaning(text) {
                Some(meaning) => !meaning.words.has_failure(),
                None => {
                    self.vocabulary.has_in_any_case(text) || self.row_rules.can_be_rows(text, None)
                }
            };
            return !says_nothing(&error) && !error.as_str().is_some_and(is_a_result);
        }
        let is_named = |word| self.compare_error(&error, word) == Some(Right::InFull);
        correct.other_error.is_some_and(is_named)
    }

    /// What a program has to give, for a message.
    fn full_answer(&self, word: Word) -> String {
        if word.is_failure() {
            return "the error's code or message".into();
        }
        if let Some(compared) = &self.compared {
            return format!("one value for {}", compared.key);
        }
        let groups = self.full_answer.iter().map(|keys| keys.join(" or "));
        groups.collect::<Vec<_>>().join(", ")
    }

    /// The first key that `--with` asks for, and that the result has and the answer lacks.
    fn missing_key(&self, correct: &Correct, answer: &GivenAnswer) -> Option<&'static str> {
        let is_given = |key: &str| match answer {
            GivenAnswer::Object(object) => object.gives(key),
            // It is the value of the one key that the user wants compared.
            _ => self.compared.is_some(),
        };
        let mut keys = self.asked_keys.iter().copied();
        keys.find(|key| correct.has(key) && !is_given(key) && !self.restated_keys.contains(key))
    }

    /// An answer that stands for the value of the key of `--compare`.
    fn compare_key(&self, compared: &ComparedKey, text: &str, correct: &Correct) -> Comparison {
        let readings = compared.readings(text);
        let compare = |reading| self.compare_reading(compared, reading, correct);
        match &readings[..] {
            [only] => compare(only),
            several if several.iter().any(|reading| compare(reading).is_ok()) => Ok(Right::InPart),
            _ => Err(compared.wrong(text, correct)),
        }
    }

    fn compare_reading(&self, compared: &ComparedKey, text: &str, correct: &Correct) -> Comparison {
        let key = &*compared.key;
        if correct.word.is_failure() {
            let right = self.compare_error(&text.into(), correct.word);
            return right.ok_or_else(|| unnamed_error(correct.word));
        }
        if let Some(rows) = correct.rows(key) {
            self.row_rules.compare(&text.into(), rows)?;
            return Ok(Right::InFull);
        }
        if let Some((given, cells)) = compared.read_cells(text, correct).zip(correct.cells(key)) {
            return match given.share_of(cells) {
                Share::All => Ok(Right::InFull),
                Share::Part if !given.is_list => Ok(Right::InFull),
                Share::Part if self.is_lenient => Ok(Right::InPart),
                Share::Part => Err(incomplete(&format!(
                    "{} of the {} cells of {key}",
                    cells.len() - given.cells.len(),
                    cells.len()
                ))),
                Share::Wrong => Err(compared.wrong(text, correct)),
            };
        }
        if correct.has_value(key, &text.trim().into(), self.strictness) {
            return Ok(Right::InFull);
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
    fn compare_text(&self, text: &str, correct: &Correct) -> Comparison {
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

    fn compare_picture(&self, given: &Json, correct: &Correct) -> Comparison {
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

    fn compare_object(&self, given: &Object, correct: &Correct) -> Comparison {
        let is_an_answer = |key: &&str| given.has(key) && !self.restated_keys.contains(key);
        if !self.keys.iter().any(is_an_answer) && given.errors().next().is_none() {
            return self.compare_unknown_object(given, correct);
        }
        let mut named_error = None;
        for error in given.errors() {
            let right = self.compare_error(error, correct.word);
            named_error = named_error.max(Some(
                right.ok_or_else(|| correct.wrong_value("error", error))?,
            ));
        }
        for key in &self.keys {
            for value in given.values(key) {
                self.compare_value(key, value, correct)?;
            }
        }
        if correct.word.is_failure() {
            return named_error.ok_or_else(|| unnamed_error(correct.word));
        }
        if let Some(ComparedKey { key, .. }) = &self.compared {
            // Otherwise the check would pass without ever having looked at the key.
            if !given.gives(key) && correct.has(key) {
                return Err(correct.wrong_value(key, &Json::Null));
            }
            return Ok(Right::InFull);
        }
        let is_given = |key: &&str| given.gives(key) && correct.has(key);
        let mut groups = self.full_answer.iter();
        Ok(Right::new(groups.all(|keys| keys.iter().any(is_given))))
    }

    /// An object without a key of the result can only be an error or a cell, for `--compare`.
    fn compare_unknown_object(&self, given: &Object, correct: &Correct) -> Comparison {
        if let Some(compared) = &self.compared {
            let object = Json::Object(given.0.clone());
            if compared.key == "error" {
                let right = self.compare_error(&object, correct.word);
                return right.ok_or_else(|| correct.wrong_value("error", &object));
            }
            let text = object.to_string();
            if compared.read_cells(&text, correct).is_some() {
                return self.compare_key(compared, &text, correct);
            }
        }
        let detail = format!(
            "the answer has none of the keys {}, error",
            self.keys.join(", ")
        );
        Err(Finding::wrong("an answer without a known key", detail))
    }

    fn compare_value(
        &self,
        key: &str,
        given: &Json,
        correct: &Correct,
    ) -> Result<(), Arc<Finding>> {
        if Some(key) == self.picture_key
            && (correct.has(key) && !given.is_null() || !says_nothing(given))
        {
            return self.compare_picture(given, correct).map(drop);
        }
        let text = given
            .as_str()
            .map_or_else(|| given.to_string(), String::from);
        // Pairs from 1 can look like the result and be other cells.
        if let Some(compared) = self
            .compared
            .as_ref()
            .filter(|compared| compared.key == key)
            && self.notation == Notation::Pair1
            && correct.cells(key).is_some()
        {
            return self.compare_key(compared, &text, correct).map(drop);
        }
        let has_the_rows = |rows| self.row_rules.compare(given, rows).is_ok();
        let has_the_cells = |cells| {
            // A result has its cells as pairs from 0, whatever the notation of the records.
            let is_one_pair =
                given.is_string() && notation::parse_pair(&text).is_some() && text.contains(',');
            let notation = if is_one_pair || self.notation.is_pair() {
                Notation::Pair
            } else {
                self.notation
            };
            Cells::read(&text, notation, correct.size)
                .is_some_and(|given| given.share_of(cells) == Share::All)
        };
        if correct.has_value(key, given, self.strictness)
            || correct.rows(key).is_some_and(has_the_rows)
            || correct.cells(key).is_some_and(has_the_cells)
        {
            return Ok(());
        }
        match &self.compared {
            Some(compared) if compared.key == key && !correct.word.is_failure() => {
                self.compare_key(compared, &text, correct).map(drop)
            }
            _ => Err(correct.wrong_value(key, given)),
        }
    }

    /// `None` if the value of `error` is wrong.
    fn compare_error(&self, given: &Json, word: Word) -> Option<Right> {
        match given {
            _ if !word.is_failure() && says_nothing(given) => Some(Right::InPart),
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
                    .flat_map(|key| values_in(parts, key))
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

fn incomplete(wanted: &str) -> Arc<Finding> {
    Finding::wrong(
        "an answer that is right but incomplete",
        format!("it lacks {wanted}; --lenient lets it pass"),
    )
}

fn unnamed_error(word: Word) -> Arc<Finding> {
    let code = word.name();
    Finding::wrong(
        format!("no error where the result is {code}"),
        format!(
            "the result is {code}, and the answer does not name it by its code, its message or 'invalid'"
        ),
    )
}
