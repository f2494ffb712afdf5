//! `--exec`: puts the cases to a program in batches, and finds the guilty record of a batch that fails.

mod process;
mod program;
mod shrink;
mod supervisor;

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

pub use program::Program;
pub use supervisor::supervise;

use super::answer::Judge;
use super::case::{Case, Cases};
use super::finding::Finding;
use super::report::Verdicts;
use crate::jobs::Job;
use crate::model::Word;
use program::Reply;
use shrink::Failure;

/// Cases of about this many bytes make one run. All 19,683 boards fit.
const BATCH_SIZE: usize = 8 << 20;
/// After this long without new cases, those in hand make a run.
const LULL: Duration = Duration::from_millis(500);
const MOST_CRASHES: u64 = 20;
const MOST_TIMEOUTS: u64 = 3;

const LOSES_COUNT: &str = "The program was right only one at a time, or with fewer records: given more in one run, it \
                           did not print one answer for each. It should read every line of its input.";
const KEEPS_STATE: &str = "The program got its first failing record right when asked one at a time. It may carry \
                           something over from earlier records.";

pub struct Quiz {
    program: Program,
    keep_going: bool,
    jobs: usize,
    progress: ProgressBar,
    waiting: Vec<Cases>,
    waiting_size: usize,
    last_arrival: Instant,
    first_failure: Option<Failure>,
    has_answered: bool,
}

impl Quiz {
    pub fn new(program: Program, keep_going: bool, jobs: usize, progress: ProgressBar) -> Self {
        Self {
            program,
            keep_going,
            jobs,
            progress,
            waiting: Vec::new(),
            waiting_size: 0,
            last_arrival: Instant::now(),
            first_failure: None,
            has_answered: false,
        }
    }

    pub fn add(
        &mut self,
        cases: Cases,
        judge: &mut Judge,
        verdicts: &mut Verdicts,
    ) -> ControlFlow<()> {
        self.waiting_size += cases.size() + size_of::<Cases>();
        self.waiting.push(cases);
        if self.waiting_size >= BATCH_SIZE {
            self.examine(judge, verdicts)?;
        }
        self.last_arrival = Instant::now();
        ControlFlow::Continue(())
    }

    pub fn tick(&mut self, judge: &mut Judge, verdicts: &mut Verdicts) -> ControlFlow<()> {
        if self.last_arrival.elapsed() >= LULL {
            self.examine(judge, verdicts)
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Examines the last cases, and shrinks the first failure to a record with its correct result.
    pub fn finish(
        &mut self,
        job: impl Job,
        judge: &mut Judge,
        verdicts: &mut Verdicts,
    ) -> Option<Vec<u8>> {
        if !verdicts.is_stopped() {
            let _ = self.examine(judge, verdicts);
        }
        let failure = self
            .first_failure
            .take()
            .filter(|_| !verdicts.is_aborted() && verdicts.watch().is_continue())?;
        self.progress.set_message("shrinking the first failure");
        if !self.program.takes_one_at_a_time() && failure.passes_alone(&self.program, judge) {
            verdicts.remark(KEEPS_STATE);
        }
        let smallest = shrink::shrink(failure, job, &self.program, judge);
        verdicts.show_smallest(&smallest.case(), smallest.reply.answer(), &smallest.finding);
        Some(smallest.record())
    }

    fn examine(&mut self, judge: &mut Judge, verdicts: &mut Verdicts) -> ControlFlow<()> {
        let waiting = std::mem::take(&mut self.waiting);
        self.waiting_size = 0;
        let cases: Vec<Case<'_>> = waiting.iter().flat_map(Cases::iter).collect();
        let mut replies = Replies::new(
            &self.program,
            cases.iter().filter(|case| case.is_readable()).collect(),
            self.jobs,
        );
        let skipped = Finding::new(Word::Skipped, "skipped", "");
        for case in &cases {
            let tally = verdicts.tally();
            if !self.keep_going
                && (tally.of(Word::Crash) >= MOST_CRASHES
                    || tally.of(Word::Timeout) >= MOST_TIMEOUTS)
            {
                verdicts.give(case, None, Some(skipped.clone()))?;
            } else if !case.is_readable() {
                verdicts.give(case, None, Finding::unreadable(case))?;
            } else {
                if replies.ready.is_empty() {
                    self.progress
                        .set_message(format!("{} checked", tally.records()));
                    verdicts.watch()?;
                }
                let reply = replies.next();
                match &reply {
                    Reply::Crash(crash) if crash.is_failure_to_start && !self.has_answered => {
                        return verdicts.abort(self.program.failure_to_start(crash));
                    }
                    reply => self.has_answered |= reply.answer().is_some(),
                }
                if replies.has_failed_without_culprit {
                    verdicts.remark(LOSES_COUNT);
                }
                let judgement = reply.judged(case, judge);
                if let (None, Some(finding)) = (&self.first_failure, &judgement) {
                    self.first_failure = Some(Failure::new(case, reply.clone(), finding.clone()));
                }
                verdicts.give(case, reply.answer(), judgement)?;
            }
        }
        verdicts.flush()
    }
}

/// The reply to each case in turn, from as few runs as can be trusted.
///
/// A run counts only if it gives exactly one answer for each case, because after a missing or an
/// extra one the rest would be paired wrongly. Any other run is split, down to single cases.
struct Replies<'a> {
    program: &'a Program,
    cases: Vec<&'a Case<'a>>,
    jobs: usize,
    /// The ranges of cases that have yet to be run, the first on top.
    stack: Vec<Range<usize>>,
    ready: VecDeque<Reply>,
    /// The longest that a good run has taken.
    slowest: Duration,
    has_timed_out: bool,
    /// How many replies have been given.
    position: usize,
    /// The ends of the failed runs around `position` in which no case has failed alone so far, the nearest on top.
    unexplained: Vec<usize>,
    has_failed_without_culprit: bool,
}

impl<'a> Replies<'a> {
    fn new(program: &'a Program, cases: Vec<&'a Case<'a>>, jobs: usize) -> Self {
        let stack = vec![Range {
            start: 0,
            end: cases.len(),
        }];
        Self {
            program,
            cases,
            jobs,
            stack,
            ready: VecDeque::new(),
            slowest: Duration::ZERO,
            has_timed_out: false,
            position: 0,
            unexplained: Vec::new(),
            has_failed_without_culprit: false,
        }
    }

    /// It must not be called more often than there are cases.
    fn next(&mut self) -> Reply {
        loop {
            if let Some(reply) = self.ready.pop_front() {
                self.account_for(&reply);
                return reply;
            }
            let range = self.stack.pop().expect("every case has a range");
            let started = Instant::now();
            if self.program.takes_one_at_a_time() || range.len() == 1 {
                self.run_alone(range)
            } else {
                self.run_together(range)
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

    fn run_alone(&mut self, Range { start, end }: Range<usize>) {
        let (middle, program) = (end.min(start + self.jobs), self.program);
        self.stack.extend((middle < end).then_some(middle..end));
        std::thread::scope(|scope| {
            let runs: Vec<_> = self.cases[start..middle]
                .iter()
                .map(|case| scope.spawn(|| program.ask(case, program.timeout)))
                .collect();
            self.ready.extend(
                runs.into_iter()
                    .map(|run| run.join().expect("a panic aborts the process")),
            );
        });
    }

    fn run_together(&mut self, Range { start, end }: Range<usize>) {
        // Giving up early on several cases only splits them further, so the search for a hang need not wait long.
        let timeout = self.program.timeout;
        let patience = if self.has_timed_out {
            (timeout / 10).max(self.slowest * 3).min(timeout)
        } else {
            timeout
        };
        let (answers, timed_out) = self.program.ask_all(&self.cases[start..end], patience);
        self.has_timed_out |= timed_out;
        let (stop, middle) = (start + answers.len(), start.midpoint(end));
        if stop == end {
            return self.ready.extend(answers.into_iter().map(Reply::Answer));
        }
        let was_hurried = timed_out && patience < timeout;
        if !was_hurried {
            self.unexplained.push(end);
        }
        if start < stop && stop < middle {
            // A program that answers as it reads has stopped at the guilty case.
            self.stack
                .extend([stop + 1..end, stop..stop + 1, start..stop]);
        } else {
            self.stack.extend([middle..end, start..middle]);
        }
    }
}
