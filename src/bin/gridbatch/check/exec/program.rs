//! What a program is sent, and what its output means.

use std::time::Duration;

use super::process::{self, Ending, Limits, Output};
use crate::check::answer::{Judge, clipped, is_blank};
use crate::check::case::Case;
use crate::check::finding::{Finding, Judgement};
use crate::jobs::{Classify, Job};
use crate::model::{Game, Subject, Value, Word};
use crate::output::text;
use crate::sys::processes::{describe_exit, is_failure_to_start};

pub struct Program {
    command: String,
    /// Each record gets a run of its own, in text form.
    each: bool,
    pub timeout: Duration,
    game: Game,
}

/// What a program made of one record.
#[derive(Clone)]
pub enum Reply {
    /// In UTF-8.
    Answer(Vec<u8>),
    /// The first two of several answers.
    Several(Vec<u8>),
    Flood,
    Crash(Crash),
    Timeout(Duration),
}

#[derive(Clone)]
pub struct Crash {
    /// How it ended, for people.
    ending: String,
    /// The last lines of its standard error.
    last_words: Vec<String>,
    /// The shell says that the command is missing or cannot be executed.
    pub is_failure_to_start: bool,
}

/// A Rust panic and a Python traceback both have their cause within this many lines of the end.
const LAST_WORDS: usize = 6;

/// What a program may print for one run, beyond some multiple of the correct results.
const SPARE_OUTPUT: usize = 1 << 20;

impl Program {
    pub fn new(command: &str, each: bool, timeout: Duration, game: Game) -> Self {
        Self {
            command: command.to_owned(),
            each,
            timeout,
            game,
        }
    }

    /// The usage error for a command that crashed in this way before it had ever answered.
    pub fn failure_to_start(&self, crash: &Crash) -> anyhow::Error {
        let cause = crash.last_words.last().unwrap_or(&crash.ending);
        anyhow::anyhow!("--exec cannot run {:?}: {cause}", self.command)
    }

    pub fn takes_one_at_a_time(&self) -> bool {
        self.each
    }

    /// The answers from one run on all the cases, and whether it timed out.
    pub fn ask_all(&self, cases: &[&Case<'_>], patience: Duration) -> (Vec<Vec<u8>>, bool) {
        let (Output { lines, .. }, ending) = self.run(cases, patience);
        let answers = if ending == Ending::Flooded && lines.len() <= cases.len() {
            Vec::new()
        } else {
            lines
        };
        (
            answers.into_iter().map(in_utf8).collect(),
            ending == Ending::TimedOut,
        )
    }

    /// The reply from a run on this case alone.
    pub fn ask(&self, case: &Case<'_>, patience: Duration) -> Reply {
        let (
            Output {
                lines,
                rest,
                errors,
                ..
            },
            ending,
        ) = self.run(&[case], patience);
        let errors = String::from_utf8_lossy(&errors);
        let mut messages = Classify::WORDS
            .iter()
            .filter_map(|word| Some(word.error_kind()?.message()));
        let has_no_cells = || matches!(case.subject(), Some(Subject::Garden(garden)) if garden.rows().all(<[u8]>::is_empty));
        match (&lines[..], ending) {
            ([first, second, ..], _) => Reply::Several(in_utf8([&first[..], second].join(&b'\n'))),
            (_, Ending::Flooded) => Reply::Flood,
            ([answer], _) => Reply::Answer(in_utf8(answer.clone())),
            _ if self.each
                && !rest
                    .split(|&byte| byte == b'\n')
                    .all(|line| is_blank(line, self.game)) =>
            {
                Reply::Answer(in_utf8(rest))
            }
            (_, Ending::TimedOut) => Reply::Timeout(patience),
            _ if self.each
                && let Some(message) =
                    messages.find(|message| errors.trim_end().ends_with(message)) =>
            {
                Reply::Answer(message.into())
            }
            // A program that did not start prints nothing too.
            (_, Ending::Exited(0)) if self.each && has_no_cells() => Reply::Answer(Vec::new()),
            (_, Ending::Exited(code)) => Reply::Crash(Crash {
                ending: describe_exit(code),
                last_words: last_words(&errors),
                is_failure_to_start: is_failure_to_start(code),
            }),
            (_, Ending::Refused(cause)) => Reply::Crash(Crash {
                ending: "could not be run".into(),
                last_words: vec![cause],
                is_failure_to_start: true,
            }),
        }
    }

    fn run(&self, cases: &[&Case<'_>], patience: Duration) -> (Output, Ending) {
        let mut input = Vec::new();
        for case in cases {
            if self.each {
                put_text(case, &mut input)
            } else {
                input.extend_from_slice(case.question);
                input.push(b'\n');
            }
        }
        let bytes = SPARE_OUTPUT
            + cases
                .iter()
                .map(|case| 16 * (case.question.len() + case.correct.len()))
                .sum::<usize>();
        let limits = Limits {
            patience,
            bytes,
            lines: (!self.each).then_some(cases.len()),
        };
        process::run(&self.command, &input, limits, |line| {
            !is_blank(line, self.game)
        })
    }
}

/// The last lines that are not blank. A Rust backtrace is left out, since it follows the message.
fn last_words(errors: &str) -> Vec<String> {
    let errors = errors
        .rsplit_once("stack backtrace:")
        .map_or(errors, |(message, _)| message);
    let lines: Vec<&str> = errors
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
        .collect();
    lines[lines.len().saturating_sub(LAST_WORDS)..]
        .iter()
        .map(|line| clipped(line))
        .collect()
}

/// Puts a case as the text reader takes it.
fn put_text(case: &Case<'_>, out: &mut Vec<u8>) {
    if let Some(subject) = case.subject() {
        return subject.describe(&mut text::Source(out));
    }
    let members: serde_json::Map<_, _> = serde_json::from_slice(case.question).unwrap_or_default();
    for (name, value) in members {
        let value = value.as_str().map_or_else(
            || value.to_string(),
            |text| text.replace('\n', if name == "moves" { ";" } else { "/" }),
        );
        out.extend(format!("{name}: {value}\n").bytes());
    }
}

fn in_utf8(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.pop_if(|byte| *byte == b'\r');
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
        .into_bytes()
}

impl Reply {
    pub fn answer(&self) -> Option<Value<'_>> {
        if let Self::Answer(text) | Self::Several(text) = self {
            Some(Value::Text(text))
        } else {
            None
        }
    }

    pub fn judged(&self, case: &Case<'_>, judge: &mut Judge) -> Judgement {
        Some(match self {
            Self::Answer(text) => return judge.judge(case, Value::Text(text)),
            Self::Several(_) => Finding::new(
                Word::Fail,
                "several answers to one record",
                "print one line for each record, and anything else on standard error",
            ),
            Self::Flood => {
                Finding::new(Word::Fail, "far too much output", "the program was stopped")
            }
            Self::Crash(Crash {
                ending, last_words, ..
            }) => {
                let said = match &last_words[..] {
                    [] => "it printed no answer".into(),
                    [only] => only.clone(),
                    several => format!("its standard error ends with\n{}", several.join("\n")),
                };
                Finding::new(Word::Crash, format!("a crash ({ending})"), said)
            }
            Self::Timeout(patience) => Finding::new(
                Word::Timeout,
                "a timeout",
                format!("no answer came in {patience:?}"),
            ),
        })
    }
}
