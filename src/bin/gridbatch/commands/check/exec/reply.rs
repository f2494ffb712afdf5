//! What a program made of one record.

use std::time::Duration;

use crate::commands::check::answer::Comparer;
use crate::commands::check::finding::{Finding, Judgement, Verdict};
use crate::games::Judge;
use crate::model::Value;

#[derive(Clone)]
pub enum Reply {
    Answer(String),
    /// The first two of several answers.
    Several(String),
    Flood,
    Crash(Crash),
    Timeout(Duration),
}

#[derive(Clone)]
pub struct Crash {
    /// How it ended, for people.
    pub ending: String,
    /// The last lines of its standard error.
    pub last_words: Vec<String>,
    /// The shell says that the command is missing or cannot be executed.
    pub is_failure_to_start: bool,
}

impl Reply {
    pub fn answer(&self) -> Option<Value<'_>> {
        match self {
            Self::Answer(text) | Self::Several(text) => Some(Value::Text(text.as_bytes())),
            Self::Flood | Self::Crash(_) | Self::Timeout(_) => None,
        }
    }

    pub fn judge<J: Judge>(
        &self,
        correct: &J::Report<'_>,
        comparer: &mut Comparer<J>,
    ) -> Judgement {
        Some(match self {
            Self::Answer(text) => {
                return comparer.judge(correct, Value::Text(text.as_bytes()), None);
            }
            Self::Several(_) => Finding::wrong(
                "several answers to one record",
                "print one line for each record, and anything else on standard error",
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
        })
    }
}
