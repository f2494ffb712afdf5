//! A program that keeps running, and gets each request only after it has answered the last.

use std::time::Duration;

use super::adapter;
use super::interface::Protocol;
use super::process::{CommandOutput, Limits, Run, RunEnd};
use super::program::Program;
use super::reply::{Crash, Reply, Symptom};
use super::supervisor::END_OF_INPUT;

/// A program has this long to end by itself after its input, for example to close its log.
const TIME_TO_END: Duration = Duration::from_secs(1);

pub struct Session {
    pub program: Program,
    /// The running process. It starts with the first request, and starts again after any request
    /// that ends it.
    run: Option<Run>,
}

/// Each clone has a process of its own.
impl Clone for Session {
    fn clone(&self) -> Self {
        Self {
            program: self.program.clone(),
            run: None,
        }
    }
}

impl Session {
    pub fn new(mut program: Program) -> Self {
        program.launch.is_interactive = true;
        // When it writes to a pipe, Python would buffer thousands of answers before it sends any.
        let unbuffered = ("PYTHONUNBUFFERED".into(), "1".into());
        program.launch.variables.push(unbuffered);
        Self { program, run: None }
    }

    /// Sends one request and waits for its reply. Fails if the command is at fault, and not its
    /// answer.
    pub fn ask(&mut self, request: &[u8]) -> Result<Reply, Box<Crash>> {
        let has_answered = self.run.is_some();
        let mut reply = self.exchange(request);
        // A program that ends well after its answer is simply started for each request.
        if has_answered
            && matches!(&reply, Reply::Crash(crash) if crash.symptom == Some(Symptom::DoesNothing))
        {
            reply = self.exchange(request);
        }
        self.program.ensure_started(reply)
    }

    /// Ends the process, whose later lines could not be trusted to answer the later requests.
    pub fn restart(&mut self) {
        self.run = None;
    }

    fn exchange(&mut self, request: &[u8]) -> Reply {
        let mut run = match self.run.take().map_or_else(|| self.start(), Ok) {
            Ok(run) => run,
            Err(reply) => return *reply,
        };
        let (output, ending) = run.exchange(request, self.limits(), self.is_answer());
        self.run = ending.is_none().then_some(run);
        self.reply(&output, ending)
    }

    fn start(&self) -> Result<Run, Box<Reply>> {
        let refusal = |error: std::io::Error| {
            self.reply(
                &CommandOutput::default(),
                Some(RunEnd::Refused(error.to_string())),
            )
        };
        let mut run = Run::start(&self.program.launch, b"").map_err(refusal)?;
        if self.program.protocol() == Protocol::Call
            && let (output, ending @ Some(_)) =
                run.exchange(adapter::ONE_AT_A_TIME, self.limits(), self.is_answer())
        {
            return Err(self.reply(&output, ending).into());
        }
        Ok(run)
    }

    fn limits(&self) -> Limits {
        Limits::of_one_reply(self.program.timeout)
    }

    fn is_answer(&self) -> fn(&[u8]) -> bool {
        match self.program.protocol() {
            Protocol::Call => adapter::is_reply,
            _ => |line| !line.trim_ascii().is_empty(),
        }
    }

    fn reply(&self, output: &CommandOutput, ending: Option<RunEnd>) -> Reply {
        let text = |line: &[u8]| String::from_utf8_lossy(line).into_owned();
        match (&output.lines[..], ending) {
            ([line], _) if self.program.protocol() == Protocol::Call => adapter::read_reply(line),
            ([line], _) => Reply::Answer(text(line)),
            ([first, ..], _) => Reply::Several(text(first)),
            ([], ending) => {
                let ending = ending.expect("a run goes on only after a line");
                let timeout = self.program.timeout;
                self.program
                    .without_answer(ending, &text(&output.errors), timeout)
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(run) = &mut self.run {
            run.exchange(END_OF_INPUT, Limits::of_one_reply(TIME_TO_END), |_| false);
        }
    }
}
