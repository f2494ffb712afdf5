//! What a program is sent, and what its output means.

use std::time::Duration;

use super::children;
use super::process::{self, Ending, Limits, Run};
use crate::check::answer::{Judge, clipped, is_blank};
use crate::check::case::Case;
use crate::check::finding::{Finding, Judgement};
use crate::jobs::{Classify, Job};
use crate::model::{Game, Subject, Value, Word};
use crate::output::text;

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
    /// How it ended, and the last thing that it said.
    Crash(String, String),
    Timeout(Duration),
}

/// What a program may print for one run, beyond some multiple of the correct results.
const SPARE_OUTPUT: usize = 1 << 20;

impl Program {
    pub fn new(command: &str, each: bool, timeout: Duration, game: Game) -> anyhow::Result<Self> {
        children::watch()?;
        Ok(Self { command: command.to_owned(), each, timeout, game })
    }

    pub fn takes_one_at_a_time(&self) -> bool {
        self.each
    }

    /// The answers from one run on all the cases, and whether it timed out.
    pub fn ask_all(&self, cases: &[&Case<'_>], patience: Duration) -> (Vec<Vec<u8>>, bool) {
        let run = self.run(cases, patience);
        let answers =
            if run.ending == Ending::Flooded && run.lines.len() <= cases.len() { Vec::new() } else { run.lines };
        (answers.into_iter().map(in_utf8).collect(), run.ending == Ending::TimedOut)
    }

    /// The reply from a run on this case alone.
    pub fn ask(&self, case: &Case<'_>, patience: Duration) -> Reply {
        let Run { lines, rest, errors, ending } = self.run(&[case], patience);
        let errors = String::from_utf8_lossy(&errors);
        let mut messages = Classify::WORDS.iter().filter_map(|word| Some(word.error_kind()?.message()));
        let has_no_cells =
            || matches!(case.subject(), Some(Subject::Garden(garden)) if garden.rows().all(<[u8]>::is_empty));
        match (&lines[..], ending) {
            ([first, second, ..], _) => Reply::Several(in_utf8([&first[..], second].join(&b'\n'))),
            (_, Ending::Flooded) => Reply::Flood,
            ([answer], _) => Reply::Answer(in_utf8(answer.clone())),
            _ if self.each && !rest.split(|&byte| byte == b'\n').all(|line| is_blank(line, self.game)) => {
                Reply::Answer(in_utf8(rest))
            }
            (_, Ending::TimedOut) => Reply::Timeout(patience),
            _ if self.each
                && let Some(message) = messages.find(|message| errors.trim_end().ends_with(message)) =>
            {
                Reply::Answer(message.into())
            }
            // A program that did not start prints nothing too.
            (_, Ending::Exited(status)) if self.each && status.success() && has_no_cells() => Reply::Answer(Vec::new()),
            (_, Ending::Exited(status)) => {
                Reply::Crash(status.to_string(), clipped(errors.trim_end().lines().last().unwrap_or_default()))
            }
            (_, Ending::Broken(error)) => Reply::Crash("could not be run".into(), error),
        }
    }

    fn run(&self, cases: &[&Case<'_>], patience: Duration) -> Run {
        let mut input = Vec::new();
        for case in cases {
            if self.each {
                put_text(case, &mut input)
            } else {
                input.extend_from_slice(case.question);
                input.push(b'\n');
            }
        }
        let bytes =
            SPARE_OUTPUT + cases.iter().map(|case| 16 * (case.question.len() + case.correct.len())).sum::<usize>();
        let limits = Limits { patience, bytes, lines: (!self.each).then_some(cases.len()) };
        process::run(&self.command, &input, limits, |line| !is_blank(line, self.game))
    }
}

/// Puts a case as the text reader takes it.
fn put_text(case: &Case<'_>, out: &mut Vec<u8>) {
    if let Some(subject) = case.subject() {
        return subject.describe(&mut text::Source(out));
    }
    let members: serde_json::Map<_, _> = serde_json::from_slice(case.question).unwrap_or_default();
    for (name, value) in members {
        let value = value
            .as_str()
            .map_or_else(|| value.to_string(), |text| text.replace('\n', if name == "moves" { ";" } else { "/" }));
        out.extend(format!("{name}: {value}\n").bytes());
    }
}

fn in_utf8(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.pop_if(|byte| *byte == b'\r');
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()).into_bytes()
}

impl Reply {
    pub fn answer(&self) -> Option<Value<'_>> {
        if let Self::Answer(text) | Self::Several(text) = self { Some(Value::Text(text)) } else { None }
    }

    pub fn judged(&self, case: &Case<'_>, judge: &mut Judge) -> Judgement {
        Some(match self {
            Self::Answer(text) => return judge.judge(case, Value::Text(text)),
            Self::Several(_) => Finding::new(
                Word::Fail,
                "several answers to one record",
                "print one line for each record, and anything else on standard error",
            ),
            Self::Flood => Finding::new(Word::Fail, "far too much output", "the program was stopped"),
            Self::Crash(how, last_words) => {
                let said = if last_words.is_empty() { "it printed no answer" } else { last_words };
                Finding::new(Word::Crash, format!("a crash ({how})"), said)
            }
            Self::Timeout(patience) => {
                Finding::new(Word::Timeout, "a timeout", format!("no answer came in {patience:?}"))
            }
        })
    }
}
