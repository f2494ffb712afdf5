//! What a program made of one record.

use std::time::Duration;

use crate::games::Judge;
use crate::judge::{Comparer, Finding, Judgement, Question, Verdict};
use crate::phrases::{Mishap, Phrase};
use crate::record::{Report, Value, clipped};

#[derive(Clone)]
pub enum Reply {
    Answer(String),
    /// The first two of several answers.
    Several(String),
    /// What a function returned: JSON, or else the value as its language shows it.
    Returned(String),
    /// The kind of exception that the exercises ask for.
    Raised(Exception),
    /// Any other exception, or the lack of a function.
    Threw(Mishap),
    Flood,
    Crash(Crash),
    Timeout(Duration),
    /// The submission has used up this limit on all its runs.
    OutOfTime(Duration),
}

#[derive(Clone, serde::Deserialize)]
pub struct Exception {
    pub message: String,
    /// With its type and line.
    pub description: Mishap,
    /// It is of a kind that mistakes raise too, as a `TypeError` is. With a wrong message it is a crash.
    #[serde(default)]
    pub may_be_accident: bool,
}

/// The end of a process that still owed an answer.
#[derive(Clone)]
pub struct Crash {
    /// How it ended, for people.
    pub ending: String,
    /// The last lines of its standard error.
    pub last_words: Vec<String>,
    pub symptom: Option<Symptom>,
}

/// A sign that the command is at fault, and not the solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    /// gridbatch could not prepare the run.
    NotSetUp,
    /// The shell says that the command is missing or cannot be executed.
    CannotStart,
    /// It ends well without an answer, as a file does that only defines a function.
    DoesNothing,
    /// Its standard error has one of the game's messages.
    DiesWithMessage,
}

impl Crash {
    pub fn cause(&self) -> &str {
        self.last_words.last().unwrap_or(&self.ending)
    }
}

impl Reply {
    pub fn answer(&self) -> Option<Value<'_>> {
        match self {
            Self::Answer(text) | Self::Several(text) | Self::Returned(text) => {
                Some(Value::Text(text.as_bytes()))
            }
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
            Self::Returned(text) => judge_returned(text, question, correct, comparer),
            Self::Raised(exception) if comparer.takes_message(&exception.message, correct) => None,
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
                ending, last_words, ..
            }) => {
                let detail = match &last_words[..] {
                    [] => "it printed no answer".into(),
                    [only] => only.clone(),
                    several => format!("its standard error ends with\n{}", several.join("\n")),
                };
                Finding::new(Verdict::Crash, format!("a crash ({ending})"), detail)
            }
            Self::Timeout(patience) => Finding::new(
                Verdict::Timeout,
                "a timeout",
                format!("no answer came in {patience:?}"),
            ),
            Self::OutOfTime(limit) => Finding::new(
                Verdict::Timeout,
                "a timeout",
                format!("the time limit of {limit:?} was used up"),
            ),
        })
    }

    /// Why a file gave no function, if this is the reply to loading it.
    pub fn why_unloaded(&self) -> Option<Phrase> {
        Some(match self {
            Self::Threw(mishap) => Phrase::Mishap(mishap.clone()),
            Self::Timeout(time) | Self::OutOfTime(time) => Phrase::LoadingTimedOut(*time),
            Self::Crash(crash) => Phrase::LoadingCrashed(crash.cause().into()),
            Self::Flood => Phrase::LoadingFlooded,
            _ => return None,
        })
    }
}

fn summary(mishap: &Mishap) -> String {
    clipped(&Phrase::Mishap(mishap.clone()).to_string())
}

fn judge_returned<J: Judge>(
    returned: &str,
    question: &Question<J::Subject>,
    correct: &J::Report<'_>,
    comparer: &mut Comparer<J>,
) -> Judgement {
    let function = J::FUNCTION.expect("a function was called");
    let answer = (function.answer)(returned, correct);
    let is_an_error = answer
        .as_ref()
        .is_some_and(|answer| answer.get("error").is_some());
    match (answer, correct.fault()) {
        (_, Some(error)) if !is_an_error => Some(Finding::wrong(
            format!("no error where the result is {}", error.kind().code()),
            format!(
                "it returned {}, but should raise an error",
                clipped(returned)
            ),
        )),
        (Some(answer), _) => comparer.judge(
            question,
            correct,
            Value::Json(answer.to_string().as_bytes()),
            None,
        ),
        (None, _) => Some(Finding::wrong(
            "a result of the wrong type",
            format!(
                "it returned {}, not {}",
                clipped(returned),
                function.returns
            ),
        )),
    }
}
