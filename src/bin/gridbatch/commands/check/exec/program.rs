//! What a program is sent, and what its output means.

use std::time::Duration;

use gridbatch::ErrorKind;

use super::process::{self, Ending, Limits, Output};
use super::reply::{Crash, Reply};
use crate::commands::check::answer::is_blank;
use crate::commands::check::question::Question;
use crate::games::Judge;
use crate::model::Syntax;
use crate::output::json;
use crate::quote::clipped;
use crate::sys::processes::{describe_exit, is_failure_to_start};

/// A Rust panic and a Python traceback both have their cause within this many lines of the end.
const LAST_WORDS: usize = 6;
/// A program may print this many times the question and the correct result,
const OUTPUT_FACTOR: usize = 16;
/// and so many more bytes in each run.
const SPARE_OUTPUT: usize = 1 << 20;

#[derive(Clone)]
pub struct Program {
    command: String,
    /// Each record gets a run of its own, in text form.
    pub takes_one_at_a_time: bool,
    pub timeout: Duration,
    syntax: Syntax,
    /// The errors whose messages count as answers on standard error.
    errors: &'static [ErrorKind],
}

/// One question, ready to be sent.
pub struct Request {
    pub input: Vec<u8>,
    max_output: usize,
    /// Printing nothing is an answer.
    has_empty_answer: bool,
}

/// What one run on several requests gave.
pub struct Answers {
    pub lines: Vec<String>,
    pub has_timed_out: bool,
}

impl Program {
    pub fn new(
        command: String,
        takes_one_at_a_time: bool,
        timeout: Duration,
        job: &impl Judge,
    ) -> Self {
        Self {
            command,
            takes_one_at_a_time,
            timeout,
            syntax: job.syntax(),
            errors: job.errors(),
        }
    }

    pub fn request<J: Judge>(
        &self,
        question: &Question<J::Subject>,
        correct: &J::Report<'_>,
    ) -> Request {
        let input = if self.takes_one_at_a_time {
            question.to_text()
        } else {
            [question.to_json(), b"\n".into()].concat()
        };
        Request {
            max_output: OUTPUT_FACTOR * (input.len() + json::encode(correct).len()),
            has_empty_answer: self.takes_one_at_a_time
                && question.subject().is_some_and(J::has_empty_answer),
            input,
        }
    }

    /// The usage error for a command that crashed in this way before it had ever answered.
    pub fn failure_to_start(&self, crash: &Crash) -> anyhow::Error {
        let cause = crash.last_words.last().unwrap_or(&crash.ending);
        anyhow::anyhow!("--exec cannot run {:?}: {cause}", self.command)
    }

    pub fn ask_all(&self, requests: &[&Request], patience: Duration) -> Answers {
        let (Output { mut lines, .. }, ending) = self.run(requests, patience);
        // A run that was stopped for its bytes may have had more to say after its last line.
        if ending == Ending::Flooded && lines.len() <= requests.len() {
            lines.clear();
        }
        Answers {
            lines: lines.iter().map(|line| as_text(line)).collect(),
            has_timed_out: ending == Ending::TimedOut,
        }
    }

    /// The reply from a run on this request alone.
    pub fn ask(&self, request: &Request, patience: Duration) -> Reply {
        let (
            Output {
                lines,
                rest,
                errors,
                ..
            },
            ending,
        ) = self.run(&[request], patience);
        let errors = String::from_utf8_lossy(&errors);
        let has_printed_text = self.takes_one_at_a_time
            && !rest
                .split(|&byte| byte == b'\n')
                .all(|line| is_blank(line, &self.syntax));
        match (&lines[..], ending) {
            ([first, second, ..], _) => Reply::Several(as_text(&[&first[..], second].join(&b'\n'))),
            (_, Ending::Flooded) => Reply::Flood,
            ([answer], _) => Reply::Answer(as_text(answer)),
            _ if has_printed_text => Reply::Answer(as_text(&rest)),
            (_, Ending::TimedOut) => Reply::Timeout(patience),
            _ if let Some(message) = self.raised_message(&errors) => Reply::Answer(message.into()),
            // A program that did not start prints nothing too.
            (_, Ending::Exited(0)) if request.has_empty_answer => Reply::Answer(String::new()),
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

    /// The game's message that standard error ends in, as it does after a Python `ValueError`.
    fn raised_message(&self, errors: &str) -> Option<&'static str> {
        let mut messages = self.errors.iter().map(|kind| kind.message());
        messages.find(|message| self.takes_one_at_a_time && errors.trim_end().ends_with(message))
    }

    fn run(&self, requests: &[&Request], patience: Duration) -> (Output, Ending) {
        let inputs: Vec<&[u8]> = requests.iter().map(|request| &request.input[..]).collect();
        let limits = Limits {
            patience,
            bytes: SPARE_OUTPUT
                + requests
                    .iter()
                    .map(|request| request.max_output)
                    .sum::<usize>(),
            lines: (!self.takes_one_at_a_time).then_some(requests.len()),
        };
        process::run(&self.command, &inputs.concat(), limits, |line| {
            !is_blank(line, &self.syntax)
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
    let last = &lines[lines.len().saturating_sub(LAST_WORDS)..];
    last.iter().map(|line| clipped(line)).collect()
}

fn as_text(output: &[u8]) -> String {
    String::from_utf8_lossy(output.strip_suffix(b"\r").unwrap_or(output)).into_owned()
}
