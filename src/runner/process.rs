//! One run of a command, within limits on its time and its output.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use memchr::memmem;

use super::launch::Launch;
use super::supervisor::Supervisor;

const READ_SIZE: usize = 64 << 10;
/// How many reads may queue up in the channel.
const BACKLOG: usize = 4;
/// After a read shorter than this, the reader pauses: waking it for each line would slow the program down.
const SHORT_READ: usize = 4 << 10;
const SHORT_READ_PAUSE: Duration = Duration::from_micros(300);
/// The bytes of standard error that are kept: a compiler's first error is near the start, and the
/// cause of a crash near the end.
const FIRST_ERRORS: usize = 256 << 10;
const LAST_ERRORS: usize = 16 << 10;
/// The most extra time that a run gets for having waited for a processor, unless its timeout is
/// longer than this.
const MIN_OVERTIME: Duration = Duration::from_secs(2);
/// A shorter wait for a processor is not worth giving back.
const LEAST_WAIT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Limits {
    /// The longest wait for a line, or for the end if lines are not counted.
    pub timeout: Duration,
    pub bytes: usize,
    /// The number of lines that are wanted. With `None`, the output is not split.
    pub lines: Option<usize>,
    /// When the time for all the runs of a submission is up.
    pub deadline: Option<Instant>,
}

impl Limits {
    pub fn of_one_reply(timeout: Duration) -> Self {
        Self {
            timeout,
            bytes: 1 << 20,
            lines: Some(1),
            deadline: None,
        }
    }

    fn deadline_after(self, time: Duration) -> Instant {
        let own = Instant::now() + time;
        self.deadline.map_or(own, |deadline| deadline.min(own))
    }

    fn is_time_up(self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// What a command printed.
#[derive(Default)]
pub struct CommandOutput {
    pub lines: Vec<Vec<u8>>,
    /// The total size of `lines`.
    line_bytes: usize,
    /// The output after the last line.
    pub rest: Vec<u8>,
    /// The start and the end of standard error.
    pub errors: Vec<u8>,
    /// The command was cut off, and other processes may have kept it from the processors.
    pub was_held_up: bool,
}

#[derive(PartialEq)]
pub enum RunEnd {
    Exited(i32),
    TimedOut,
    /// The deadline has passed.
    OutOfTime,
    /// The command printed more lines or bytes than the limits allow.
    Flooded,
    /// The system refused to run it, for this reason.
    Refused(String),
}

enum Printed {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// Runs the command until it ends or passes a limit, and then ends all its processes.
/// The lines that `is_answer` rejects are dropped.
pub fn run(
    launch: &Launch,
    input: &[u8],
    limits: Limits,
    is_answer: impl Fn(&[u8]) -> bool,
) -> (CommandOutput, RunEnd) {
    if limits.is_time_up() {
        return (CommandOutput::default(), RunEnd::OutOfTime);
    }
    match Run::start(launch, input) {
        Ok(mut run) => {
            let (output, ending) = run.collect(limits, is_answer, |_| false);
            (output, ending.expect("no output is enough"))
        }
        Err(error) => (CommandOutput::default(), RunEnd::Refused(error.to_string())),
    }
}

/// A command that has been started. Dropping it ends all its processes.
pub struct Run {
    /// This field is dropped first, so that the supervisor never waits for its output to be read.
    printed: Receiver<Printed>,
    supervisor: Supervisor,
    /// The start of a line that came with the last answer.
    unfinished_line: Vec<u8>,
}

impl Run {
    pub fn start(launch: &Launch, input: &[u8]) -> io::Result<Self> {
        let (supervisor, stdout, stderr) = Supervisor::spawn(launch, input)?;
        let (sender, printed) = mpsc::sync_channel(BACKLOG);
        let pause = match launch.is_interactive {
            true => Duration::ZERO,
            false => SHORT_READ_PAUSE,
        };
        forward(stdout, Printed::Output, pause, sender.clone())?;
        forward(stderr, Printed::Errors, pause, sender)?;
        Ok(Self {
            printed,
            supervisor,
            unfinished_line: Vec::new(),
        })
    }

    /// Sends input to an interactive command, and waits for a line. The command keeps running
    /// unless an ending is returned.
    pub fn exchange(
        &mut self,
        input: &[u8],
        limits: Limits,
        is_answer: impl Fn(&[u8]) -> bool,
    ) -> (CommandOutput, Option<RunEnd>) {
        self.supervisor.send(input);
        self.collect(limits, is_answer, |output| !output.lines.is_empty())
    }

    /// Collects what the command prints, until `is_enough` holds or the run ends.
    fn collect(
        &mut self,
        limits: Limits,
        is_answer: impl Fn(&[u8]) -> bool,
        is_enough: impl Fn(&CommandOutput) -> bool,
    ) -> (CommandOutput, Option<RunEnd>) {
        let mut output = CommandOutput {
            rest: std::mem::take(&mut self.unfinished_line),
            ..CommandOutput::default()
        };
        let ending = self.listen(limits, &is_answer, is_enough, &mut output);
        let ending = ending.unwrap_or_else(|error| Some(RunEnd::Refused(error.to_string())));
        match ending {
            None => self.unfinished_line = std::mem::take(&mut output.rest),
            // The last line need not end in a line break.
            Some(RunEnd::Exited(_)) if limits.lines.is_some() => output.end_line(&is_answer),
            Some(_) => {}
        }
        output.hide(&self.supervisor.scratch_paths);
        (output, ending)
    }

    fn listen(
        &mut self,
        limits: Limits,
        is_answer: &impl Fn(&[u8]) -> bool,
        is_enough: impl Fn(&CommandOutput) -> bool,
        output: &mut CommandOutput,
    ) -> io::Result<Option<RunEnd>> {
        let mut deadline = limits.deadline_after(limits.timeout);
        let mut overtime = Duration::ZERO;
        while !is_enough(output) {
            if Instant::now() >= deadline {
                // Time that the command spent waiting for a processor is given back, up to a point.
                let waited = self.supervisor.time_waited().unwrap_or(Duration::MAX);
                let is_over = limits.is_time_up() || waited > limits.timeout.max(MIN_OVERTIME);
                output.was_held_up = is_over;
                if is_over || waited < overtime + LEAST_WAIT {
                    return self.cut_off(limits).map(Some);
                }
                deadline = limits.deadline_after(waited - overtime);
                overtime = waited;
            }
            let time_left = deadline.saturating_duration_since(Instant::now());
            let lines_before = output.lines.len();
            match self.printed.recv_timeout(time_left) {
                Ok(Printed::Output(bytes)) if limits.lines.is_some() => {
                    output.add_lines(&bytes, is_answer)
                }
                Ok(Printed::Output(bytes)) => output.rest.extend(bytes),
                Ok(Printed::Errors(bytes)) => output.add_errors(&bytes),
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Some(RunEnd::Exited(self.supervisor.wait()?)));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if output.exceeds(limits) {
                return Ok(Some(RunEnd::Flooded));
            }
            if output.lines.len() > lines_before {
                deadline = limits.deadline_after(limits.timeout);
            }
        }
        Ok(None)
    }

    fn cut_off(&mut self, limits: Limits) -> io::Result<RunEnd> {
        // A process that the system cannot end may hold the pipes open after the command is over.
        Ok(match self.supervisor.try_wait()? {
            Some(code) => RunEnd::Exited(code),
            None if limits.is_time_up() => RunEnd::OutOfTime,
            None => RunEnd::TimedOut,
        })
    }
}

/// Passes on what comes through a pipe, from a thread of its own, so that no read can hang the check.
fn forward(
    mut pipe: impl Read + Send + 'static,
    wrap: fn(Vec<u8>) -> Printed,
    pause: Duration,
    sender: SyncSender<Printed>,
) -> io::Result<()> {
    let pump = move || {
        let mut buffer = vec![0; READ_SIZE];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            if sender.send(wrap(buffer[..count].to_vec())).is_err() {
                return;
            }
            if count < SHORT_READ {
                thread::sleep(pause);
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}

impl CommandOutput {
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
        let tail = self.errors.len().saturating_sub(LAST_ERRORS);
        if tail > FIRST_ERRORS {
            self.errors.drain(FIRST_ERRORS..tail);
        }
    }

    /// Removes the scratch folder's paths from the output, since they mean nothing to a reader.
    fn hide(&mut self, scratch_paths: &[String]) {
        for path in scratch_paths {
            let finder = memmem::Finder::new(path);
            for text in self
                .lines
                .iter_mut()
                .chain([&mut self.errors, &mut self.rest])
            {
                if finder.find(text).is_some() {
                    *text = String::from_utf8_lossy(text).replace(path, "").into();
                }
            }
        }
    }

    fn exceeds(&self, limits: Limits) -> bool {
        let has_extra_lines = limits.lines.is_some_and(|wanted| self.lines.len() > wanted);
        has_extra_lines || self.line_bytes + self.rest.len() > limits.bytes
    }
}
