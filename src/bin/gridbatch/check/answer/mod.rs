//! Whether an answer is right, in whichever form it comes.

mod repeats;
mod rows;
mod words;

use std::sync::Arc;

use foldhash::HashMap;
use gridbatch::garden::Garden;
use serde_json::{Map, Value as Json};

use super::case::Case;
use super::finding::{Finding, Judgement};
use crate::input::Symbols;
use crate::input::parts::{self, Member};
use crate::jobs::Job;
use crate::model::notation::excerpt;
use crate::model::{Game, Subject, Value, Word};
use words::Vocabulary;

pub struct Judge {
    game: Game,
    vocabulary: Vocabulary,
    symbols: Symbols,
    /// What `--empty` writes for a cell without a count.
    empty: Option<char>,
    keys: Vec<&'static str>,
    full_answer: &'static [&'static [&'static str]],
    /// The answers are part of the records, so one that means nothing is a fault of the record.
    in_records: bool,
    lenient: bool,
    /// Judgements by correct result and answer, since most runs have few such pairs.
    remembered: HashMap<Vec<u8>, Judgement>,
    pair: Vec<u8>,
}

const LONGEST_REMEMBERED: usize = 400;
const MOST_REMEMBERED: usize = 2048;

/// A right answer says whether it is full.
type Ruling = Result<bool, Arc<Finding>>;

impl Judge {
    pub fn new<J: Job>(
        job: &J,
        symbols: Symbols,
        labels: &[String],
        in_records: bool,
        lenient: bool,
    ) -> anyhow::Result<Self> {
        let keys = job
            .keys()
            .into_iter()
            .filter(|key| !key.starts_with("error_"))
            .collect();
        let (vocabulary, remembered) = (Vocabulary::new(J::WORDS, labels)?, HashMap::default());
        Ok(Self {
            game: job.game(),
            vocabulary,
            symbols,
            empty: job.empty_cell(),
            keys,
            full_answer: J::FULL_ANSWER,
            in_records,
            lenient,
            remembered,
            pair: Vec::new(),
        })
    }

    pub fn judge(&mut self, case: &Case<'_>, answer: Value<'_>) -> Judgement {
        let rows = case
            .correct
            .strip_prefix(b"{\"annotated\":")
            .and_then(|rest| rest.strip_suffix(b"}"));
        if answer.bytes() == case.correct
            || Some(answer.bytes()) == rows && answer.bytes().ends_with(b"\"]")
        {
            return None;
        }
        // With `--empty 1`, two gardens can have the same result and different right answers.
        if case.correct.len() + answer.bytes().len() > LONGEST_REMEMBERED || self.empty.is_some() {
            return self.judge_plainly(case, answer);
        }
        self.pair.clear();
        self.pair.extend_from_slice(case.correct);
        self.pair.push(u8::from(matches!(answer, Value::Json(_))));
        self.pair.extend_from_slice(answer.bytes());
        if let Some(judgement) = self.remembered.get(&self.pair) {
            return judgement.clone();
        }
        if self.remembered.len() == MOST_REMEMBERED {
            self.remembered.clear();
        }
        let judgement = self.judge_plainly(case, answer);
        self.remembered.insert(self.pair.clone(), judgement.clone());
        judgement
    }

    fn judge_plainly(&self, case: &Case<'_>, answer: Value<'_>) -> Judgement {
        let correct = self.correct_result(case);
        let ruling = match as_json(answer) {
            Some(Json::Object(_))
                if let Some(key) = repeats::repeated_key(answer.bytes(), &self.keys) =>
            {
                Err(wrong(
                    "an answer with a key twice",
                    format!("the answer has {} more than once", excerpt(&key)),
                ))
            }
            Some(Json::Object(members)) => self.object(&members, &correct, case.word),
            Some(Json::String(text)) => self.text(&text, &correct, case.word),
            Some(rows) if self.game == Game::Garden => self.rows(&rows, &correct, case.word),
            _ => self.text(&answer.text(), &correct, case.word),
        };
        match ruling {
            Ok(is_full) if is_full || self.in_records || self.lenient => None,
            Ok(_) => {
                let keys: Vec<String> = self
                    .full_answer
                    .iter()
                    .map(|keys| keys.join(" or "))
                    .collect();
                let wanted = if case.word.is_error() {
                    "the error's code or message".into()
                } else {
                    keys.join(", ")
                };
                Some(wrong(
                    "a right answer that is not full",
                    format!("it lacks {wanted}; --lenient lets it pass"),
                ))
            }
            Err(finding) => Some(finding),
        }
    }

    /// The result to compare with. Its empty cells are not those of `--empty`, which may look like counts.
    fn correct_result(&self, case: &Case<'_>) -> Json {
        let mut correct: Json = serde_json::from_slice(case.correct).unwrap_or_default();
        if self.empty.is_some()
            && let Some(Subject::Garden(sketch)) = case.subject()
            && let Ok(garden) = Garden::from_rows(&sketch.to_rows())
            && let Some(rows) = correct.get_mut("annotated")
        {
            *rows = garden.annotate().into();
        }
        correct
    }

    /// A word, or the rows of a garden in one string.
    fn text(&self, text: &str, correct: &Json, word: Word) -> Ruling {
        match self.vocabulary.meaning(text) {
            Some(meaning) if meaning.words.contains(word) => Ok(meaning.is_full),
            Some(meaning) => {
                let detail = format!(
                    "the answer is {}, but the result is {}",
                    excerpt(text.trim()),
                    word.name()
                );
                Err(wrong(
                    format!("{} where the result is {}", meaning.name, word.name()),
                    detail,
                ))
            }
            None if self.game == Game::Garden
                && rows::can_be_rows(text, &self.symbols, self.empty) =>
            {
                self.rows(&text.into(), correct, word)
            }
            None => {
                let verdict = if self.in_records {
                    Word::Error
                } else {
                    Word::Fail
                };
                let detail = format!(
                    "{} is no answer that check knows; --labels WORD=ANSWER translates it",
                    excerpt(text.trim())
                );
                Err(Finding::new(verdict, "an unknown answer", detail))
            }
        }
    }

    fn rows(&self, given: &Json, correct: &Json, word: Word) -> Ruling {
        if word.is_error() {
            return Err(wrong(
                format!("rows where the result is {}", word.name()),
                format!("the correct result is {}", correct["error"]),
            ));
        }
        rows::compare(given, &correct["annotated"], &self.symbols, self.empty).map(|()| true)
    }

    fn object(&self, given: &Map<String, Json>, correct: &Json, word: Word) -> Ruling {
        let mut known = self
            .keys
            .iter()
            .filter_map(|&key| Some((key, given.get(key)?)))
            .peekable();
        if known.peek().is_none() && !given.contains_key("error") {
            let detail = format!(
                "the answer has none of the keys {}, error",
                self.keys.join(", ")
            );
            return Err(wrong("an answer without a known key", detail));
        }
        let differs = |key: &str, given: &Json| {
            let shown = |value: &Json| {
                if value.is_null() {
                    "absent".into()
                } else {
                    clipped(&value.to_string())
                }
            };
            let detail = format!(
                "{key} is {}, but should be {}",
                shown(given),
                shown(&correct[key])
            );
            wrong(
                format!("a wrong {key} where the result is {}", word.name()),
                detail,
            )
        };
        let names_the_error = match given.get("error") {
            Some(error) => self
                .error(error, word)
                .ok_or_else(|| differs("error", error))?,
            None => false,
        };
        for (key, value) in known {
            match key {
                "annotated" if !value.is_null() => drop(self.rows(value, correct, word)?),
                "board"
                    if correct[key].is_array()
                        && rows::compare(value, &correct[key], &self.symbols, None).is_ok() => {}
                _ if same(value, &correct[key]) => {}
                _ => return Err(differs(key, value)),
            }
        }
        let has = |key: &&str| given.get(*key).is_some_and(|value| !value.is_null());
        Ok(if word.is_error() {
            names_the_error
        } else {
            self.full_answer.iter().all(|keys| keys.iter().any(has))
        })
    }

    /// If the value of `error` is right, whether it names the error exactly.
    fn error(&self, given: &Json, word: Word) -> Option<bool> {
        match given {
            Json::Null => (!word.is_error()).then_some(false),
            Json::String(text) => self
                .vocabulary
                .meaning(text)
                .filter(|meaning| word.is_error() && meaning.words.contains(word))
                .map(|meaning| meaning.is_full),
            Json::Object(parts) => {
                let parts = ["code", "message"]
                    .iter()
                    .filter_map(|key| parts.get(*key).filter(|part| !part.is_null()));
                let rulings: Vec<bool> = parts
                    .map(|part| self.error(part, word))
                    .collect::<Option<_>>()?;
                rulings.into_iter().max()
            }
            _ => None,
        }
    }
}

fn wrong(cause: impl Into<String>, detail: String) -> Arc<Finding> {
    Finding::new(Word::Fail, cause, detail)
}

/// An answer that is an object, an array or a string in JSON. Anything else is bare text.
pub fn as_json(answer: Value<'_>) -> Option<Json> {
    match answer.bytes().trim_ascii_start() {
        object @ [b'{', ..] => as_object(object),
        json @ [b'[' | b'"', ..] => serde_json::from_slice(json).ok(),
        _ => None,
    }
}

/// A value that is JSON but does not fit [`Json`], such as the id `1e999`, spoils only its own key.
fn as_object(object: &[u8]) -> Option<Json> {
    let mut members = Map::new();
    let add = |Member { name, value }: Member<'_>| {
        let parsed = serde_json::from_slice(value.json)
            .unwrap_or_else(|_| Value::Json(value.json).text().into());
        members.insert(Value::Json(name).text().into_owned(), parsed);
    };
    parts::each_member(object, add).ok()?;
    Some(Json::Object(members))
}

/// Whether a line holds no answer. Spaces can be a row of a garden.
pub fn is_blank(line: &[u8], game: Game) -> bool {
    if game == Game::Garden {
        matches!(line, b"" | b"\r")
    } else {
        line.trim_ascii().is_empty()
    }
}

/// Equality, with words in any letter case and `2.0` the same as `2`.
fn same(given: &Json, correct: &Json) -> bool {
    match (given, correct) {
        (Json::String(a), Json::String(b)) => a.eq_ignore_ascii_case(b),
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        _ => given == correct,
    }
}

/// The start of a long text.
pub fn clipped(text: &str) -> String {
    text.char_indices().nth(200).map_or_else(
        || text.to_owned(),
        |(end, _)| format!("{}...", &text[..end]),
    )
}
