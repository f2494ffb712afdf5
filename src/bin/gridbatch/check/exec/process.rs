//! One run of a shell command. Nothing here blocks on the command, so it cannot hang the check.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::children::Group;

#[derive(Clone, Copy)]
pub struct Limits {
    /// The longest wait for a line, or for the end if lines are not counted.
    pub patience: Duration,
    pub bytes: usize,
    /// The lines that are wanted. With `None`, the output is not split.
    pub lines: Option<usize>,
}

pub struct Run {
    pub lines: Vec<Vec<u8>>,
    /// The output after the last line.
    pub rest: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    pub ending: Ending,
}

#[derive(PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It printed more lines or bytes than the limits allow.
    Flooded,
    Broken(String),
}

const TRICKLE: usize = 4 << 10;
const KEPT_ERRORS: usize = 4 << 10;

/// Runs the command until it ends or passes a limit, and then ends all its processes.
/// The lines that `is_answer` rejects are dropped.
pub fn run(command: &str, input: &[u8], limits: Limits, is_answer: impl Fn(&[u8]) -> bool) -> Run {
    let mut run = Run { lines: Vec::new(), rest: Vec::new(), errors: Vec::new(), ending: Ending::TimedOut };
    run.ending = converse(command, input, limits, &is_answer, &mut run)
        .unwrap_or_else(|error| Ending::Broken(error.to_string()));
    if limits.lines.is_some() && matches!(run.ending, Ending::Exited(_)) && is_answer(&run.rest) {
        run.lines.push(std::mem::take(&mut run.rest));
    }
    run
}

fn converse(
    command: &str,
    mut input: &[u8],
    limits: Limits,
    is_answer: &impl Fn(&[u8]) -> bool,
    run: &mut Run,
) -> io::Result<Ending> {
    let (mut group, pipes) = Group::spawn(command)?;
    let [mut stdin, mut stdout, mut stderr] = pipes.map(|pipe| pipe.and_then(without_blocking));
    let (mut deadline, mut bytes, mut buffer) = (Instant::now() + limits.patience, 0, vec![0; 64 << 10]);
    let mut exit = None;
    loop {
        match stdin.as_mut().map(|pipe| pipe.write(input)) {
            Some(Ok(count)) if count < input.len() => input = &input[count..],
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => stdin = None,
        }
        let said = read(&mut stderr, &mut buffer).len();
        run.errors.extend_from_slice(&buffer[..said]);
        run.errors.drain(..run.errors.len().saturating_sub(KEPT_ERRORS));

        let (printed, now) = (read(&mut stdout, &mut buffer), Instant::now());
        for piece in printed.split_inclusive(|&byte| byte == b'\n') {
            run.rest.extend_from_slice(piece);
            if limits.lines.is_some() && run.rest.pop_if(|byte| *byte == b'\n').is_some() {
                let line = std::mem::take(&mut run.rest);
                if is_answer(&line) {
                    (bytes, deadline) = (bytes + line.len(), now + limits.patience);
                    run.lines.push(line);
                }
            }
            if bytes + run.rest.len() > limits.bytes || limits.lines.is_some_and(|wanted| run.lines.len() > wanted) {
                return Ok(Ending::Flooded);
            }
        }

        let is_quiet = printed.is_empty() && said == 0;
        match exit {
            // The pipes have been emptied since it ended.
            Some(status) if is_quiet || now >= deadline => return Ok(Ending::Exited(status)),
            Some(_) => continue,
            None if now >= deadline => return Ok(Ending::TimedOut),
            None => exit = group.exit_status()?,
        }
        if (1..TRICKLE).contains(&printed.len()) {
            // A program that flushes each line is slowed down by waking its reader for each.
            std::thread::sleep(Duration::from_micros(300));
        } else if exit.is_none() && is_quiet {
            wait([(&stdin, PollFlags::OUT), (&stdout, PollFlags::IN), (&stderr, PollFlags::IN)]);
        }
    }
}

fn without_blocking(pipe: OwnedFd) -> Option<File> {
    rustix::io::ioctl_fionbio(&pipe, true).ok().map(|()| File::from(pipe)).inspect(crate::pipes::widen)
}

/// What a pipe has now. It is closed at its end.
fn read<'b>(pipe: &mut Option<File>, buffer: &'b mut [u8]) -> &'b [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(count @ 1..)) => return &buffer[..count],
        Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
        _ => *pipe = None,
    }
    &[]
}

/// Waits for a pipe, or a moment: the end of a process wakes nobody. Once its pipes close, that is near.
fn wait(pipes: [(&Option<File>, PollFlags); 3]) {
    let mut open: Vec<PollFd<'_>> =
        pipes.iter().filter_map(|(pipe, flags)| Some(PollFd::new(pipe.as_ref()?, *flags))).collect();
    let moment = Timespec { tv_sec: 0, tv_nsec: if open.is_empty() { 200_000 } else { 20_000_000 } };
    poll(&mut open, Some(&moment)).ok();
}
