//! One run of a command, within limits on its time and its output.

use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::launch::Launch;
use super::supervisor::Supervisor;

const READ_SIZE: usize = 64 << 10;
/// How many reads may wait to be looked at.
const BACKLOG: usize = 4;
/// After a read shorter than this, the reader pauses: waking it for each line would slow the program down.
const TRICKLE: usize = 4 << 10;
const TRICKLE_PAUSE: Duration = Duration::from_micros(300);
/// The bytes at the end of standard error that are kept.
const KEPT_ERRORS: usize = 16 << 10;

#[derive(Clone, Copy)]
pub struct Limits {
    /// The longest wait for a line, or for the end if lines are not counted.
    pub patience: Duration,
    pub bytes: usize,
    /// The lines that are wanted. With `None`, the output is not split.
    pub lines: Option<usize>,
    /// When the time for all the runs of a submission is up.
    pub deadline: Option<Instant>,
}

impl Limits {
    pub fn of_one_reply(patience: Duration) -> Self {
        Self {
            patience,
            bytes: 1 << 20,
            lines: Some(1),
            deadline: None,
        }
    }

    fn next_deadline(self) -> Instant {
        let own = Instant::now() + self.patience;
        self.deadline.map_or(own, |deadline| deadline.min(own))
    }

    fn is_time_up(self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// What a command printed.
#[derive(Default)]
pub struct Printout {
    pub lines: Vec<Vec<u8>>,
    /// The bytes in `lines`.
    line_bytes: usize,
    /// The output after the last line.
    pub rest: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
}

#[derive(PartialEq)]
pub enum RunEnd {
    Exited(i32),
    TimedOut,
    /// The deadline has passed.
    OutOfTime,
    /// It printed more lines or bytes than the limits allow.
    Flooded,
    /// The system refused to run it, for this reason.
    Refused(String),
}

enum Printed {
    Printout(Vec<u8>),
    Errors(Vec<u8>),
}

/// Runs the command until it ends or passes a limit, and then ends all its processes.
/// The lines that `is_answer` rejects are dropped.
pub fn run(
    launch: &Launch,
    input: &[u8],
    limits: Limits,
    is_answer: impl Fn(&[u8]) -> bool,
) -> (Printout, RunEnd) {
    let mut output = Printout::default();
    let ending = listen(launch, input, limits, &is_answer, &mut output);
    let ending = ending.unwrap_or_else(|error| RunEnd::Refused(error.to_string()));
    // The last line needs no end.
    if limits.lines.is_some() && matches!(ending, RunEnd::Exited(_)) {
        output.end_line(&is_answer);
    }
    (output, ending)
}

fn listen(
    launch: &Launch,
    input: &[u8],
    limits: Limits,
    is_answer: &impl Fn(&[u8]) -> bool,
    output: &mut Printout,
) -> io::Result<RunEnd> {
    if limits.is_time_up() {
        return Ok(RunEnd::OutOfTime);
    }
    let (mut supervisor, stdout, stderr) = Supervisor::spawn(launch, input)?;
    let (sender, printed) = mpsc::sync_channel(BACKLOG);
    forward(stdout, Printed::Printout, sender.clone())?;
    forward(stderr, Printed::Errors, sender)?;

    let mut deadline = limits.next_deadline();
    while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
        let lines_before = output.lines.len();
        match printed.recv_timeout(time_left) {
            Ok(Printed::Printout(bytes)) if limits.lines.is_some() => {
                output.add_lines(&bytes, is_answer)
            }
            Ok(Printed::Printout(bytes)) => output.rest.extend(bytes),
            Ok(Printed::Errors(bytes)) => output.add_errors(&bytes),
            Err(RecvTimeoutError::Disconnected) => return supervisor.wait().map(RunEnd::Exited),
            Err(RecvTimeoutError::Timeout) => break,
        }
        if output.exceeds(limits) {
            return Ok(RunEnd::Flooded);
        }
        if output.lines.len() > lines_before {
            deadline = limits.next_deadline();
        }
    }
    let cut_off = if limits.is_time_up() {
        RunEnd::OutOfTime
    } else {
        RunEnd::TimedOut
    };
    // A process that the system cannot end may hold the pipes open after the command is over.
    Ok(supervisor.try_wait()?.map_or(cut_off, RunEnd::Exited))
}

/// Passes on what comes through a pipe, from a thread of its own, so that no read can hang the check.
fn forward(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> Printed,
    sender: SyncSender<Printed>,
) -> io::Result<()> {
    let pump = move || {
        let mut buffer = vec![0; READ_SIZE];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(wrap(buffer[..count].to_vec())).is_err() {
                return;
            }
            if count < TRICKLE {
                thread::sleep(TRICKLE_PAUSE);
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}

impl Printout {
    fn add_lines(&mut self, bytes: &[u8], is_answer: &impl Fn(&[u8]) -> bool) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.rest.extend_from_slice(piece);
            if self.rest.pop_if(|byte| *byte == b'\n').is_some() {
                self.end_line(is_answer);
            }
        }
    }

    fn end_line(&mut self, is_answer: &impl Fn(&[u8]) -> bool) {
        let line = std::mem::take(&mut self.rest);
        if is_answer(&line) {
            self.line_bytes += line.len();
            self.lines.push(line);
        }
    }

    fn add_errors(&mut self, bytes: &[u8]) {
        self.errors.extend_from_slice(bytes);
        self.errors
            .drain(..self.errors.len().saturating_sub(KEPT_ERRORS));
    }

    fn exceeds(&self, limits: Limits) -> bool {
        let has_extra_lines = limits.lines.is_some_and(|wanted| self.lines.len() > wanted);
        has_extra_lines || self.line_bytes + self.rest.len() > limits.bytes
    }
}
