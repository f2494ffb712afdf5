//! The reply to each request in turn, from as few runs as can be trusted.
//!
//! A run counts only if it gives exactly one answer for each request, because after a missing or
//! an extra one the rest would be paired wrongly. Any other run is split, down to single requests.
//! Only our own adapters are trusted line by line.

use std::collections::VecDeque;
use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

use super::interface::{Protocol, Request};
use super::program::Program;
use super::reply::{Crash, Reply};
use crate::phrases::Phrase;

/// After this many timeouts, a program gets no more requests.
pub const MAX_TIMEOUTS: u64 = 3;
/// After a timeout, a run of several requests gets the timeout divided by this.
const SHORT_TIMEOUT_DIVISOR: u32 = 10;
/// Such a run gets at least this many times as long as the slowest good run.
const SLOWEST_FACTOR: u32 = 3;

pub struct Replies<'a> {
    program: &'a Program,
    requests: Vec<&'a Request>,
    /// How many single requests are run at once.
    jobs: usize,
    /// The ranges of requests that have yet to be run, the first on top.
    stack: Vec<Range<usize>>,
    ready: VecDeque<Reply>,
    /// The longest that a good run has taken.
    slowest: Duration,
    has_timed_out: bool,
    /// The number of replies given so far.
    position: usize,
    /// Where the failed runs around `position` end, if none of their requests has failed alone yet.
    /// The nearest is on top.
    unexplained: Vec<usize>,
    pub has_failed_without_culprit: bool,
    /// The first request that a contest's program did not read, because it ended early.
    unread: Option<usize>,
}

impl<'a> Replies<'a> {
    pub fn new(program: &'a Program, requests: Vec<&'a Request>, jobs: usize) -> Self {
        let all = 0..requests.len();
        Self {
            program,
            requests,
            jobs,
            stack: vec![all],
            ready: VecDeque::new(),
            slowest: Duration::ZERO,
            has_timed_out: false,
            position: 0,
            unexplained: Vec::new(),
            has_failed_without_culprit: false,
            unread: None,
        }
    }

    /// Whether the next reply takes a run of the program.
    pub fn must_run(&self) -> bool {
        self.ready.is_empty()
    }

    /// The next reply. Fails if the command is at fault, and not its answers. Call it at most once
    /// for each request.
    pub fn next(&mut self) -> Result<Reply, Box<Crash>> {
        loop {
            if let Some(reply) = self.ready.pop_front() {
                let reply = self.unless_unread(reply);
                self.account_for(&reply);
                return self.program.ensure_started(reply);
            }
            let range = self.stack.pop().expect("every request is in a range");
            let started = Instant::now();
            match self.program.protocol() {
                Protocol::Call => self.run_calls(range),
                Protocol::Lines | Protocol::Contest(_) if range.len() > 1 => {
                    self.run_together(range)
                }
                Protocol::Lines | Protocol::Contest(_) | Protocol::Each => self.run_alone(range),
            }
            if self
                .ready
                .front()
                .is_some_and(|reply| reply.answer().is_some())
            {
                self.slowest = self.slowest.max(started.elapsed());
            }
        }
    }

    /// Skips the next requests, without running any that have not run yet.
    pub fn skip(&mut self, count: usize) {
        self.ready.drain(..count.min(self.ready.len()));
        self.position += count;
        self.unexplained.clear();
        self.stack.retain_mut(|range| {
            range.start = range.start.max(self.position);
            range.start < range.end
        });
    }

    /// Fails a reply to a request that the program had not read. A contest gives all its boards at
    /// once, so an answer that comes only alone does not count.
    fn unless_unread(&self, reply: Reply) -> Reply {
        if self.unread != Some(self.position) || reply.answer().is_none() {
            return reply;
        }
        Reply::Crash(Crash {
            ending: Phrase::AnswersOnlyAlone,
            stderr_tail: Vec::new(),
            symptom: None,
        })
    }

    fn account_for(&mut self, reply: &Reply) {
        self.position += 1;
        if !matches!(reply, Reply::Answer(_)) {
            self.unexplained.clear();
        }
        while self
            .unexplained
            .pop_if(|end| *end == self.position)
            .is_some()
        {
            self.has_failed_without_culprit = true;
        }
    }

    fn run_calls(&mut self, Range { start, end }: Range<usize>) {
        let replies = self
            .program
            .call(&self.requests[start..end], self.program.timeout);
        let stop = start + replies.len();
        if stop < end {
            self.stack.push(stop..end);
        }
        self.ready.extend(replies);
    }

    fn run_alone(&mut self, Range { start, end }: Range<usize>) {
        let stop = end.min(start + self.jobs);
        if stop < end {
            self.stack.push(stop..end);
        }
        let program = self.program;
        thread::scope(|scope| {
            let spawn = |&request| scope.spawn(move || program.ask(request, program.timeout));
            let runs: Vec<_> = self.requests[start..stop].iter().map(spawn).collect();
            for run in runs {
                self.ready
                    .push_back(run.join().expect("a panic aborts the process"));
            }
        });
    }

    fn run_together(&mut self, Range { start, end }: Range<usize>) {
        let timeout = self.timeout();
        let answers = self.program.ask_all(&self.requests[start..end], timeout);
        self.has_timed_out |= answers.has_timed_out;
        let stop = start + answers.lines.len();
        if stop == end {
            return self
                .ready
                .extend(answers.lines.into_iter().map(Reply::Answer));
        }
        if let Some(reply) = answers.last_reply.filter(|_| stop < end) {
            self.stack
                .extend(Some(stop + 1..end).filter(|rest| !rest.is_empty()));
            let replies = answers.lines.into_iter().map(Reply::Answer);
            return self.ready.extend(replies.chain([reply]));
        }
        let had_short_timeout = answers.has_timed_out && timeout < self.program.timeout;
        if !had_short_timeout {
            self.unexplained.push(end);
        }
        let middle = start.midpoint(end);
        let is_contest = matches!(self.program.protocol(), Protocol::Contest(_));
        let has_stopped_early =
            start < stop && (stop < middle || end - start <= 3 && stop == middle);
        self.unread =
            Some(stop).filter(|_| is_contest && has_stopped_early && answers.has_ended_well);
        if has_stopped_early {
            // A program that answers as it reads has stopped at the request that caused the
            // failure.
            self.stack.extend(
                [stop + 1..end, stop..stop + 1, start..stop]
                    .into_iter()
                    .filter(|range| !range.is_empty()),
            );
        } else {
            self.stack.extend([middle..end, start..middle]);
        }
    }

    /// The timeout for a run of several requests. Giving up early only splits them further, so the
    /// search for a hang need not wait long.
    fn timeout(&self) -> Duration {
        let timeout = self.program.timeout;
        if !self.has_timed_out {
            return timeout;
        }
        (timeout / SHORT_TIMEOUT_DIVISOR)
            .max(self.slowest * SLOWEST_FACTOR)
            .min(timeout)
    }
}
