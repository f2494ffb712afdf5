//! A program's reply to one record: an answer, or the way in which it failed.

use std::time::Duration;

use serde_json::Value as Json;

use crate::games::Judge;
use crate::judge::{Comparer, Finding, Judgement, Question, Verdict};
use crate::phrases::{CodeError, Phrase};
use crate::record::{Report, Value, clipped};

#[derive(Clone)]
pub enum Reply {
    Answer(String),
    /// The first two of several answers.
    Several(String),
    Returned(Returned),
    /// An exception of the kind that the exercises ask for.
    Raised(Exception),
    /// Any other exception.
    Threw(CodeError),
    Flood,
    Crash(Crash),
    Timeout(Duration),
    /// The submission has used up this limit on all its runs.
    OutOfTime(Duration),
}

/// The value of a function.
#[derive(Clone, serde::Deserialize)]
pub struct Returned {
    pub json: String,
    /// The value as its language shows it, if it is not of the exercise's type. A tuple is a list in JSON.
    shown: Option<String>,
}

impl Returned {
    pub fn is_plain(&self) -> bool {
        self.shown.is_none()
    }

    pub fn text(&self) -> &str {
        self.shown.as_deref().unwrap_or(&self.json)
    }

    /// The value in the form that the exercise asks for: a word in lower case, or a list of strings.
    fn tidied(&self) -> String {
        let cell = |cell: &Json| cell.as_str().map_or_else(|| cell.to_string(), String::from);
        let row = |row: Json| match row {
            Json::Array(cells) => Json::String(cells.iter().map(cell).collect()),
            other => other,
        };
        match serde_json::from_str(&self.json) {
            Ok(Json::String(word)) => Json::from(word.trim().to_lowercase()).to_string(),
            Ok(Json::Array(rows)) => Json::from_iter(rows.into_iter().map(row)).to_string(),
            _ => self.json.clone(),
        }
    }

    /// Judges the returned value. `takes_any_form` forgives the letter case and the type of the
    /// rows.
    pub fn judge<J: Judge>(
        &self,
        takes_any_form: bool,
        question: &Question<J::Subject>,
        correct: &J::Report<'_>,
        comparer: &mut Comparer<J>,
    ) -> Judgement {
        let function = J::FUNCTION;
        let answer = match &self.shown {
            _ if takes_any_form => (function.answer)(&self.tidied(), correct),
            None => (function.answer)(&self.json, correct),
            Some(_) => (function.answer)("null", correct),
        };
        let returned = || clipped(self.text());
        let is_an_error = answer
            .as_ref()
            .is_some_and(|answer| answer.get("error").is_some());
        match (answer, correct.fault()) {
            (_, Some(error)) if !is_an_error => Some(Finding::wrong(
                format!("no error where the result is {}", error.kind().code()),
                format!("it returned {}, but should raise an error", returned()),
            )),
            (Some(answer), _) => {
                let answer = answer.to_string();
                comparer.judge(question, correct, Value::Json(answer.as_bytes()), None)
            }
            (None, _) => Some(Finding::wrong(
                "a result of the wrong type",
                format!("it returned {}, not {}", returned(), function.returns),
            )),
        }
    }
}

#[derive(Clone, serde::Deserialize)]
pub struct Exception {
    pub message: String,
    /// The exception's type, message and line.
    pub description: CodeError,
    /// Mistakes raise this type too, as with `TypeError`. With a wrong message, the exception
    /// counts as a crash.
    #[serde(default)]
    pub may_be_accident: bool,
}

/// The end of a process that still owed an answer.
#[derive(Clone)]
pub struct Crash {
    pub ending: Phrase,
    /// The last lines of the process's standard error.
    pub stderr_tail: Vec<String>,
    pub symptom: Option<Symptom>,
}

/// A sign that the command is at fault, and not the solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    /// gridbatch could not prepare the run.
    NotSetUp,
    /// The shell says that the command is missing or cannot be executed.
    CannotStart,
    /// The command exits with 0 and no answer, like a file that only defines a function.
    DoesNothing,
    /// The command's standard error has one of the game's messages.
    DiesWithMessage,
}

impl Crash {
    /// The last thing that the process said, or else how it ended.
    pub fn explanation(&self) -> Phrase {
        match self.stderr_tail.last() {
            Some(words) => words.clone().into(),
            None => self.ending.clone(),
        }
    }

    pub fn cause(&self) -> String {
        self.explanation().to_string()
    }
}

impl Reply {
    pub fn answer(&self) -> Option<Value<'_>> {
        match self {
            Self::Answer(text) | Self::Several(text) => Some(Value::Text(text.as_bytes())),
            Self::Returned(value) => Some(Value::Text(value.text().as_bytes())),
            Self::Raised(exception) => Some(Value::Text(exception.message.as_bytes())),
            _ => None,
        }
    }

    pub fn judge<J: Judge>(
        &self,
        question: &Question<J::Subject>,
        correct: &J::Report<'_>,
        comparer: &mut Comparer<J>,
    ) -> Judgement {
        match self {
            Self::Answer(text) => {
                comparer.judge(question, correct, Value::Text(text.as_bytes()), None)
            }
            Self::Returned(value) if comparer.has_signature() => {
                comparer.judge(question, correct, Value::Json(value.json.as_bytes()), None)
            }
            Self::Returned(value) => {
                value.judge(comparer.takes_any_form(), question, correct, comparer)
            }
            Self::Raised(exception) if comparer.takes_message(&exception.message, correct) => None,
            // A label may stand for a message of the course's own.
            Self::Raised(Exception { message, .. })
                if comparer.has_signature() && correct.fault().is_some() =>
            {
                let judgement =
                    comparer.judge(question, correct, Value::Text(message.as_bytes()), None);
                judgement.and_then(|_| self.fault())
            }
            _ => self.fault(),
        }
    }

    /// What is wrong with a reply that holds no result.
    pub fn fault(&self) -> Judgement {
        Some(match self {
            Self::Answer(_) | Self::Returned(_) => return None,
            Self::Several(_) => Finding::wrong(
                "several answers to one record",
                "print one line for each record, and anything else on standard error",
            ),
            Self::Raised(exception) if !exception.may_be_accident => {
                Finding::wrong("a wrong error", summary(&exception.description))
            }
            Self::Threw(description) | Self::Raised(Exception { description, .. }) => Finding::new(
                Verdict::Crash,
                "a crash (an exception)",
                summary(description),
            ),
            Self::Flood => Finding::wrong("far too much output", "the program was stopped"),
            Self::Crash(Crash {
                ending,
                stderr_tail,
                ..
            }) => {
                let detail = match &stderr_tail[..] {
                    [] => "it printed no answer".into(),
                    [only] => only.clone(),
                    several => format!("its standard error ends with\n{}", several.join("\n")),
                };
                Finding::new(Verdict::Crash, format!("a crash ({ending})"), detail)
            }
            Self::Timeout(timeout) => Finding::new(
                Verdict::Timeout,
                "a timeout",
                format!("no answer came in {timeout:?}"),
            ),
            Self::OutOfTime(limit) => Finding::new(
                Verdict::Timeout,
                "a timeout",
                format!("the time limit of {limit:?} was used up"),
            ),
        })
    }
}

fn summary(error: &CodeError) -> String {
    clipped(&Phrase::CodeError(error.clone()).to_string())
}
