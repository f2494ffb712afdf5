//! Runs a program on requests, and says what its output means.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::anyhow;

use super::adapter::{self, Events};
use super::heading::is_heading;
use super::interface::{Interface, Protocol, Request};
use super::launch::Launch;
use super::process::{self, CommandOutput, Limits, RunEnd};
use super::reply::{Crash, Reply, Symptom};
use super::time_limit::TimeLimit;
use crate::games::Judge;
use crate::judge::{AnswerTable, is_blank};
use crate::phrases::{Excess, Phrase};
use crate::record::{Syntax, clipped};
use crate::rules::ErrorKind;
use crate::sys::processes::{describe_exit, is_failure_to_start};

/// A Rust panic and a Python traceback both have their cause within this many lines of the end.
const STDERR_TAIL_LINES: usize = 6;
/// The bytes that a run may print besides those that its requests allow.
const SPARE_OUTPUT: usize = 1 << 20;
/// A garden with up to this many extra rows is shown as a wrong answer, and not as too much output.
const SPARE_ROWS: usize = 100;

#[derive(Clone)]
pub struct Program {
    pub(super) launch: Launch,
    pub interface: Interface,
    pub timeout: Duration,
    pub time_limit: Option<TimeLimit>,
    syntax: Syntax,
    /// The result keys. A first line of output that names them is the header of a table.
    keys: Vec<&'static str>,
    /// The errors whose messages a program may die with.
    errors: &'static [ErrorKind],
    /// Whether the program has ever answered. All its clones share this flag.
    has_answered: Arc<AtomicBool>,
    events: Arc<Mutex<Events>>,
}

/// What one run on several requests gave.
pub struct Answers {
    pub lines: Vec<String>,
    pub has_timed_out: bool,
    pub has_ended_well: bool,
    /// The reply to the request after the last line, if no further run could give another.
    pub last_reply: Option<Reply>,
}

impl Program {
    pub fn new(launch: Launch, interface: Interface, timeout: Duration, job: &impl Judge) -> Self {
        Self {
            launch,
            time_limit: None,
            interface,
            timeout,
            syntax: job.syntax(),
            keys: job.clone().keys(),
            errors: job.errors(),
            has_answered: Arc::default(),
            events: Arc::default(),
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.interface.protocol
    }

    pub fn events(&self) -> Events {
        self.lock_events().clone()
    }

    fn lock_events(&self) -> MutexGuard<'_, Events> {
        self.events.lock().expect("a panic aborts the process")
    }

    pub fn has_answered(&self) -> bool {
        self.has_answered.load(Ordering::Relaxed)
    }

    /// Passes a reply on, but fails if it is the crash of a command that could not be set up, or
    /// that has never started.
    pub(super) fn ensure_started(&self, reply: Reply) -> Result<Reply, Box<Crash>> {
        // Empty output is a valid answer to some records, but does not show that the program has
        // started.
        let is_alive = reply
            .answer()
            .is_some_and(|answer| !answer.bytes().is_empty());
        let has_answered = self.has_answered.fetch_or(is_alive, Ordering::Relaxed);
        match reply {
            Reply::Crash(crash) if crash.symptom == Some(Symptom::NotSetUp) => Err(crash.into()),
            Reply::Crash(crash) if crash.symptom == Some(Symptom::CannotStart) && !has_answered => {
                Err(crash.into())
            }
            reply => Ok(reply),
        }
    }

    /// The usage error for a command that crashed in this way before it had ever answered.
    pub fn failure_to_start(&self, crash: &Crash) -> anyhow::Error {
        match self.protocol() {
            Protocol::Call => anyhow!("the interpreter cannot be run: {}", crash.cause()),
            _ => anyhow!(
                "--exec cannot run {:?}: {}",
                self.launch.line(),
                crash.cause()
            ),
        }
    }

    /// The answers from one run, which may be too few or too many.
    pub fn ask_all(&self, requests: &[&Request], timeout: Duration) -> Answers {
        let (CommandOutput { lines, .. }, ending) = self.run(requests, timeout);
        let mut rest = &lines[..];
        let mut answers: Vec<String> = requests
            .iter()
            .map_while(|request| rest.split_off(..request.answer_lines))
            .map(|lines| as_text(&lines.join(&b'\n')))
            .collect();
        if answers.len() == requests.len() {
            answers.extend(rest.iter().map(|line| as_text(line)));
        }
        // A run that was stopped for its bytes may have had more to say after its last line.
        if ending == RunEnd::Flooded && answers.len() <= requests.len() {
            answers.clear();
        }
        Answers {
            lines: answers,
            has_ended_well: ending == RunEnd::Exited(0),
            has_timed_out: ending == RunEnd::TimedOut,
            last_reply: matches!(ending, RunEnd::OutOfTime | RunEnd::Refused(_))
                .then(|| self.without_answer(ending, "", timeout)),
        }
    }

    /// An adapter's replies to as many requests as one run gets through. There is always at least
    /// one.
    pub fn call(&self, requests: &[&Request], timeout: Duration) -> Vec<Reply> {
        let (output, ending) = self.run(requests, timeout);
        let lines = output.lines.iter().take(requests.len());
        let mut replies: Vec<Reply> = lines.map(|line| adapter::read_reply(line)).collect();
        // Each call has had its own time, but earlier ones may have used up the memory or the output.
        let is_next_guilty =
            replies.is_empty() || matches!(ending, RunEnd::TimedOut | RunEnd::OutOfTime);
        if is_next_guilty && replies.len() < requests.len() {
            let errors = String::from_utf8_lossy(&output.errors);
            replies.push(self.without_answer(ending, &errors, timeout));
        }
        replies
    }

    /// The reply from a run on this request alone.
    pub fn ask(&self, request: &Request, timeout: Duration) -> Reply {
        if self.protocol() == Protocol::Call {
            return self.call(&[request], timeout).remove(0);
        }
        let (output, ending) = self.run(&[request], timeout);
        let errors = String::from_utf8_lossy(&output.errors);
        let is_each = self.protocol() == Protocol::Each;
        let mut rest = output.rest.split(|&byte| byte == b'\n');
        let has_printed_text = is_each && !rest.all(|line| is_blank(line, &self.syntax));
        let raised = self
            .messages()
            .find(|message| errors.trim_end().ends_with(message));
        match (&output.lines[..], ending) {
            (rows, ending) if self.interface.prints_rows() => {
                // Rows that a crash or a hang has cut short are not an answer.
                let is_whole = ending == RunEnd::Exited(0) || rows.len() == request.answer_lines;
                match is_whole && !rows.is_empty() {
                    true => Reply::Answer(as_text(&rows.join(&b'\n'))),
                    false => self.without_answer(ending, &errors, timeout),
                }
            }
            ([first, second, ..], _) => Reply::Several(as_text(&[&first[..], second].join(&b'\n'))),
            (_, RunEnd::Flooded) => Reply::Flood,
            ([answer], _) => Reply::Answer(as_text(answer)),
            _ if has_printed_text => Reply::Answer(as_text(&output.rest)),
            (_, RunEnd::Exited(_)) if is_each && let Some(message) = raised => {
                Reply::Answer(message.into())
            }
            // A program that did not start prints nothing too.
            (_, RunEnd::Exited(0)) if request.has_empty_answer => Reply::Answer(String::new()),
            (_, ending) => self.without_answer(ending, &errors, timeout),
        }
    }

    pub(super) fn without_answer(&self, ending: RunEnd, errors: &str, timeout: Duration) -> Reply {
        match ending {
            RunEnd::Flooded => Reply::Flood,
            RunEnd::TimedOut => Reply::Timeout(timeout),
            RunEnd::OutOfTime => Reply::OutOfTime(
                self.time_limit
                    .as_ref()
                    .map_or(timeout, |limit| limit.length),
            ),
            RunEnd::Exited(_) if let Some(excess) = Excess::reported_in(errors) => {
                Reply::Crash(Crash {
                    ending: Phrase::Stopped(excess),
                    stderr_tail: Vec::new(),
                    symptom: None,
                })
            }
            RunEnd::Exited(code) => Reply::Crash(Crash {
                ending: Phrase::Exit(describe_exit(code)),
                stderr_tail: stderr_tail(errors),
                symptom: self.symptom(code, errors),
            }),
            RunEnd::Refused(cause) => Reply::Crash(Crash {
                ending: Phrase::Verbatim("could not be run".into()),
                stderr_tail: vec![cause],
                symptom: Some(Symptom::NotSetUp),
            }),
        }
    }

    fn symptom(&self, exit_code: i32, errors: &str) -> Option<Symptom> {
        if self.protocol() == Protocol::Call {
            None
        } else if is_failure_to_start(exit_code, self.launch.line()) {
            Some(Symptom::CannotStart)
        } else if self.messages().any(|message| errors.contains(message)) {
            Some(Symptom::DiesWithMessage)
        } else if exit_code == 0 {
            Some(Symptom::DoesNothing)
        } else {
            None
        }
    }

    fn messages(&self) -> impl Iterator<Item = &'static str> {
        self.errors.iter().map(|kind| kind.message())
    }

    fn run(&self, requests: &[&Request], timeout: Duration) -> (CommandOutput, RunEnd) {
        let allowed: usize = requests.iter().map(|request| request.max_output).sum();
        let wanted: usize = requests.iter().map(|request| request.answer_lines).sum();
        let spare_lines = if self.interface.prints_rows() {
            SPARE_ROWS
        } else {
            0
        };
        let limits = Limits {
            timeout,
            bytes: SPARE_OUTPUT + allowed,
            lines: (self.protocol() != Protocol::Each).then_some(wanted + spare_lines),
            deadline: self.time_limit.as_ref().map(|limit| limit.end),
        };
        let table = OnceCell::new();
        let is_header = |line: &[u8]| {
            table.get().is_none()
                && table
                    .get_or_init(|| AnswerTable::with_header(line, &self.keys))
                    .is_some()
        };
        let is_answer = |line: &[u8]| match self.protocol() {
            Protocol::Call if adapter::is_reply(line) => true,
            Protocol::Call => {
                self.lock_events().read(line);
                false
            }
            Protocol::Contest(_) => !line.trim_ascii().is_empty() && !is_heading(line),
            Protocol::Lines | Protocol::Each => !is_blank(line, &self.syntax) && !is_header(line),
        };
        let input = self.protocol().input(requests);
        let (mut output, ending) = process::run(&self.launch, &input, limits, is_answer);
        if let Some(limit) = self.time_limit.as_ref().filter(|_| output.was_held_up) {
            limit.note_hold_up();
        }
        if let Some(Some(table)) = table.get() {
            table.convert(&mut output.lines);
        }
        (output, ending)
    }
}

/// The last lines that are not blank. A Rust backtrace is left out, since it follows the message.
fn stderr_tail(errors: &str) -> Vec<String> {
    let errors = errors
        .rsplit_once("stack backtrace:")
        .map_or(errors, |(message, _)| message);
    let lines: Vec<&str> = errors
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
        .collect();
    let last = &lines[lines.len().saturating_sub(STDERR_TAIL_LINES)..];
    last.iter().map(|line| clipped(line)).collect()
}

fn as_text(output: &[u8]) -> String {
    String::from_utf8_lossy(output.strip_suffix(b"\r").unwrap_or(output)).into_owned()
}
