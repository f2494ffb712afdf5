//! Makes a failing case as small as it will go.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::interface::Protocol;
use super::program::Program;
use super::reply::Reply;
use crate::games::{Judge, Reduction, Subject};
use crate::judge::{Comparer, Finding, Question};
use crate::record::Report;
use crate::rules::ErrorKind;

const MAX_RUNS: usize = 200;
const MAX_DURATION: Duration = Duration::from_secs(30);

/// A question that a program did not pass, with the program's reply.
pub struct Failure<S> {
    pub question: Question<S>,
    pub reply: Reply,
    pub finding: Arc<Finding>,
}

impl<S: Subject> Failure<S> {
    /// Whether a wrong answer from a run of many requests becomes right when its question is asked
    /// alone.
    pub fn passes_alone<J: Judge<Subject = S>>(
        &self,
        program: &Program,
        job: &mut J,
        comparer: &mut Comparer<J>,
    ) -> bool {
        let was_alone = program.protocol() == Protocol::Each
            || !matches!(
                self.reply,
                Reply::Answer(_) | Reply::Returned(_) | Reply::Raised(_) | Reply::Threw(_)
            );
        if was_alone {
            return false;
        }
        let correct = self.question.solve(job);
        let request = program.interface.request::<J>(&self.question, &correct);
        request.is_some_and(|request| {
            let reply = program.ask(&request, program.timeout);
            reply.judge(&self.question, &correct, comparer).is_none()
        })
    }
}

pub fn shrink<J: Judge>(
    failure: Failure<J::Subject>,
    program: &Program,
    job: &mut J,
    comparer: &mut Comparer<J>,
) -> Failure<J::Subject> {
    let Some(subject) = failure.question.subject().cloned() else {
        return failure;
    };
    let is_legal = failure.question.solve(job).fault().is_none();
    let mut search = Shrinker {
        program,
        job,
        comparer,
        deadline: Instant::now() + MAX_DURATION,
        tried: HashSet::new(),
        subject,
        is_legal,
        smallest: failure,
    };
    let _ = search.run();
    search.smallest
}

struct Shrinker<'a, J: Judge> {
    program: &'a Program,
    job: &'a mut J,
    comparer: &'a mut Comparer<J>,
    deadline: Instant,
    /// The inputs that have been tried already.
    tried: HashSet<Vec<u8>>,
    smallest: Failure<J::Subject>,
    /// The subject of the smallest failure, and whether its result is not an error.
    subject: J::Subject,
    is_legal: bool,
}

impl<J: Judge> Shrinker<'_, J> {
    /// Shrinks until no reduction helps. Breaks if the runs or the time are used up before that.
    fn run(&mut self) -> ControlFlow<()> {
        let mut has_shrunk = true;
        while has_shrunk {
            has_shrunk = false;
            for reduction in J::REDUCTIONS {
                has_shrunk |= self.reduce(reduction)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Removes parts of one kind, many at a time at first. Returns whether any could be removed.
    fn reduce(
        &mut self,
        Reduction { count, remove }: &Reduction<J::Subject>,
    ) -> ControlFlow<(), bool> {
        let mut has_shrunk = false;
        let mut block = count(&self.subject);
        while block > 0 {
            // Parts are removed from the end, so that the indices of the remaining ones stay valid.
            let mut end = count(&self.subject);
            while end > 0 {
                let start = end.saturating_sub(block);
                if let Some(candidate) = remove(&self.subject, start..end) {
                    has_shrunk |= self.try_candidate(candidate)?;
                }
                end = start.min(count(&self.subject));
            }
            block = if block == 1 { 0 } else { block.div_ceil(2) };
        }
        ControlFlow::Continue(has_shrunk)
    }

    /// Keeps the candidate as the smallest case if it fails in the same way. Returns whether it was
    /// kept.
    fn try_candidate(&mut self, candidate: J::Subject) -> ControlFlow<(), bool> {
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        if time_left.is_zero() || self.tried.len() >= MAX_RUNS {
            return ControlFlow::Break(());
        }
        let question = Question::Plain(candidate.clone());
        let correct = question.solve(self.job);
        // A legal case stays legal, and a script keeps a start.
        let is_spoiled = correct
            .fault()
            .is_some_and(|error| self.is_legal || error.kind() == ErrorKind::InvalidScript);
        let Some(request) = self.program.interface.request::<J>(&question, &correct) else {
            return ControlFlow::Continue(false);
        };
        if is_spoiled || !self.tried.insert(request.input.clone()) {
            return ControlFlow::Continue(false);
        }

        let timeout = time_left.min(self.program.timeout);
        let reply = self.program.ask(&request, timeout);
        let was_cut_off = matches!(reply, Reply::Timeout(_)) && timeout < self.program.timeout;
        match reply.judge(&question, &correct, self.comparer) {
            Some(finding) if finding.verdict == self.smallest.finding.verdict && !was_cut_off => {
                self.is_legal = correct.fault().is_none();
                self.subject = candidate;
                self.smallest = Failure {
                    question,
                    reply,
                    finding,
                };
                ControlFlow::Continue(true)
            }
            _ => ControlFlow::Continue(false),
        }
    }
}
