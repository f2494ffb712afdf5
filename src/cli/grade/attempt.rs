//! Tests one candidate on each kind of case.

use std::time::Duration;

use super::case::ReadyCase;
use super::evidence::Evidence;
use super::grader::{Grader, ReadyOpenKind};
use super::one_answer::{Answer, AnswerTally};
use super::outcome::{KindResult, Outcome, TimeBudget};
use super::wording::Wording;
use crate::games::{Case, Exercise, Rule};
use crate::judge::{Comparer, Verdict};
use crate::phrases::Phrase;
use crate::runner::{Candidate, Failure, MAX_TIMEOUTS, Program, Replies, Reply, Returned, Symptom};

/// A probe asks this many of each kind's first cases, or of its first calls.
const PROBED_CASES: usize = 3;
const PROBED_CALLS: usize = 50;
/// A wrong guess at a convention often loops for ever, so a probe waits only so long for an answer.
const PROBE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Scope<'r> {
    Full,
    /// A few cases of each kind, and those that a rival has failed. No full attempt passes more kinds.
    Probe {
        rival: &'r [KindResult],
    },
}

impl Scope<'_> {
    /// The position of the case that the rival failed first, among a kind's plain and mixed ones.
    fn failed_case(self, rule: Rule) -> Option<usize> {
        let Self::Probe { rival } = self else {
            return None;
        };
        let result = rival.iter().find(|result| result.rule == rule)?;
        Some(result.failures.first()?.case)
    }
}

/// Why a candidate has no results.
pub enum AttemptError {
    CannotRun(Phrase),
    /// A fault of the machine and not of the submission, so nobody gets a mark.
    Fatal(anyhow::Error),
}

/// The cases of one kind that are to be asked, each with its position in the kind.
struct Plan<'a, S> {
    rule: Rule,
    cases: Vec<(usize, &'a Case<ReadyCase<S>>)>,
    mixed: Vec<(usize, &'a Case<ReadyCase<S>>)>,
}

pub struct Attempt<'a, J: Exercise> {
    grader: &'a Grader<J>,
    candidate: &'a Candidate<'a>,
    scope: Scope<'a>,
    program: Program,
    budget: TimeBudget,
    job: J,
    comparer: Comparer<J>,
    results: Vec<KindResult>,
    answers: AnswerTally,
    /// Whether to ask a failing case again by itself, to see if the function keeps state. Each try
    /// takes a run, so this stops at the first case that fails both ways.
    looks_for_state: bool,
}

impl<'a, J: Exercise> Attempt<'a, J> {
    pub fn new(
        grader: &'a Grader<J>,
        candidate: &'a Candidate<'a>,
        scope: Scope<'a>,
        budget: &TimeBudget,
    ) -> Result<Self, AttemptError> {
        let program = grader.runner.program(candidate, &grader.job);
        let mut program = program.map_err(|error| match error.downcast() {
            Ok(cause) => AttemptError::CannotRun(cause),
            Err(error) => AttemptError::Fatal(error),
        })?;
        program.time_limit = Some(budget.start());
        if let (Scope::Probe { .. }, Some(callee)) = (scope, candidate.callee()) {
            program.timeout = program
                .timeout
                .min(PROBE_TIMEOUT + 2 * callee.contents.load_time());
        }
        Ok(Self {
            grader,
            candidate,
            scope,
            program,
            budget: budget.clone(),
            job: grader.job.clone(),
            comparer: grader.comparer.clone(),
            results: Vec::new(),
            answers: AnswerTally::default(),
            looks_for_state: grader.terms.gives_feedback && matches!(scope, Scope::Full),
        })
    }

    /// All the cases go to one run, so that the interpreter starts only once.
    pub fn try_main_kinds(mut self) -> Result<Outcome, AttemptError> {
        let plans = self.plans();
        let cases = plans.iter().flat_map(|plan| &plan.cases);
        let mixed = plans.iter().flat_map(|plan| &plan.mixed);
        let requests = cases.chain(mixed).map(|(_, case)| &case.subject.request);
        let program = self.program.clone();
        let mut replies = Replies::new(&program, requests.collect(), 1);
        for plan in &plans {
            let result = self.try_cases(plan.rule, &plan.cases, |_| true, &mut replies)?;
            self.results.push(result);
        }
        let answers = std::mem::take(&mut self.answers);

        let passed = self.results.iter().filter(|result| result.has_passed());
        let passed: Vec<Rule> = passed.map(|result| result.rule).collect();
        for (index, plan) in plans.iter().enumerate() {
            if self.has_reached_limit() {
                break;
            }
            let counts = |needs: &[Rule]| {
                needs
                    .iter()
                    .chain([&plan.rule])
                    .all(|rule| passed.contains(rule))
            };
            let result = self.try_cases(plan.rule, &plan.mixed, counts, &mut replies)?;
            if !result.has_passed() {
                self.results[index] = result;
            }
        }
        for result in &mut self.results {
            let is_full = matches!(self.scope, Scope::Full);
            if is_full && result.has_passed() && answers.is_unearned(result.rule) {
                result.verdict = Verdict::Fail;
            }
        }
        Ok(self.finish())
    }

    pub fn try_open_kinds(mut self, kinds: &[ReadyOpenKind]) -> Result<Outcome, AttemptError> {
        let count_of =
            |ready: &ReadyOpenKind| match (self.scope, self.scope.failed_case(ready.kind.rule)) {
                (Scope::Full, _) => ready.requests.len(),
                (_, failed) => (failed.unwrap_or(0) + PROBED_CALLS).min(ready.requests.len()),
            };
        let plans: Vec<_> = kinds.iter().map(|ready| (ready, count_of(ready))).collect();
        let requests = plans
            .iter()
            .flat_map(|&(ready, count)| &ready.requests[..count]);
        let program = self.program.clone();
        let mut replies = Replies::new(&program, requests.collect(), 1);
        for (ready, count) in plans {
            let result = self.try_calls(ready, count, &mut replies)?;
            self.results.push(result);
        }
        Ok(self.finish())
    }

    fn plans(&self) -> Vec<Plan<'a, J::Subject>> {
        let adapter = self.wording().adapter;
        let mut plans = Vec::new();
        for kind in self
            .grader
            .kinds
            .iter()
            .filter(|kind| self.grader.asks(kind.rule, adapter))
        {
            let failed = self.scope.failed_case(kind.rule);
            let is_asked = |&(index, _): &(usize, _)| {
                matches!(self.scope, Scope::Full) || index < PROBED_CASES || Some(index) == failed
            };
            plans.push(Plan {
                rule: kind.rule,
                cases: (0..).zip(&kind.cases).filter(is_asked).collect(),
                mixed: (kind.cases.len()..)
                    .zip(&kind.mixed)
                    .filter(is_asked)
                    .collect(),
            });
        }
        plans
    }

    /// The result for a kind. A case counts only if the other rules that it needs have passed.
    fn try_cases(
        &mut self,
        rule: Rule,
        cases: &[(usize, &Case<ReadyCase<J::Subject>>)],
        counts: impl Fn(&[Rule]) -> bool,
        replies: &mut Replies<'_>,
    ) -> Result<KindResult, AttemptError> {
        if self.has_reached_limit() {
            return Ok(KindResult::skipped(rule));
        }
        let mut failures: Vec<Evidence> = Vec::new();
        for (done, &(position, case)) in cases.iter().enumerate() {
            // The first failure settles the kind. Later ones only help to explain it.
            if !failures.is_empty() && (replies.must_run() || self.budget.left.is_zero()) {
                replies.skip(cases.len() - done);
                break;
            }
            if counts(&case.needs) {
                let reply = self.next_reply(replies)?;
                self.judge(rule, position, case, reply, &mut failures);
            } else {
                replies.skip(1);
            }
        }
        Ok(KindResult::new(rule, failures))
    }

    /// Adds the case to the failures, unless it passes or is like one of them.
    fn judge(
        &mut self,
        rule: Rule,
        position: usize,
        Case {
            subject: case,
            needs,
        }: &Case<ReadyCase<J::Subject>>,
        reply: Reply,
        failures: &mut Vec<Evidence>,
    ) {
        let wording = self.wording();
        let question = &case.question;
        let correct = question.solve(&mut self.job);
        let judgement = reply.judge(question, &correct, &mut self.comparer);
        let answer = reply.answer().map(|answer| match (&judgement, &reply) {
            (None, _) if case.wants_echo => Answer::Echo,
            (Some(_), Reply::Returned(Returned { json: text, .. }) | Reply::Answer(text))
                if case.is_echo::<J>(text) =>
            {
                Answer::Echo
            }
            _ => Answer::Other(answer.bytes().into()),
        });
        self.answers
            .count(rule, answer, case.is_legal, judgement.is_none());

        let is_like_another = failures.iter().any(|other| other.needs == *needs);
        let Some(finding) = judgement.filter(|_| !is_like_another) else {
            return;
        };
        let mut evidence = Evidence::of_case(
            case,
            &correct,
            &reply,
            &finding,
            wording,
            &mut self.comparer,
        );
        (evidence.case, evidence.needs) = (position, needs.clone());
        if let Reply::Returned(value) = &reply
            && !self.comparer.has_signature()
            && value
                .judge(true, question, &correct, &mut self.comparer)
                .is_none()
        {
            evidence.note_wrong_form();
        }
        drop(correct);
        if failures.is_empty() && self.looks_for_state {
            let question = question.clone();
            let failure = Failure {
                question,
                reply,
                finding,
            };
            evidence.passes_alone =
                failure.passes_alone(&self.program, &mut self.job, &mut self.comparer);
            self.looks_for_state = evidence.passes_alone;
        }
        failures.push(evidence);
    }

    fn try_calls(
        &mut self,
        ready: &ReadyOpenKind,
        count: usize,
        replies: &mut Replies<'_>,
    ) -> Result<KindResult, AttemptError> {
        let kind = &ready.kind;
        if self.has_reached_limit() {
            return Ok(KindResult::skipped(kind.rule));
        }
        let mut returned = Vec::new();
        let mut breakdown = None;
        while breakdown.is_none() && returned.len() < count {
            match self.next_reply(replies)? {
                Reply::Returned(value) => returned.push(value.json),
                reply => {
                    breakdown =
                        Evidence::of_breakdown(kind, returned.len(), &reply, self.wording());
                    replies.skip(count - returned.len() - 1);
                }
            }
        }
        let flaw =
            (kind.inspect)(&returned).map(|flaw| Evidence::of_flaw(kind, flaw, self.wording()));
        Ok(KindResult::new(
            kind.rule,
            Vec::from_iter(flaw.or(breakdown)),
        ))
    }

    fn wording(&self) -> Wording<'a> {
        let caller = self.grader.runner.caller(self.candidate.solution);
        Wording {
            interface: &self.grader.runner.interface,
            adapter: caller.map(|caller| caller.adapter),
            callee: self.candidate.callee(),
        }
    }

    fn next_reply(&mut self, replies: &mut Replies<'_>) -> Result<Reply, AttemptError> {
        let runner = &self.grader.runner;
        let reply = replies.next().map_err(|crash| match crash.symptom {
            Some(Symptom::NotSetUp) => AttemptError::Fatal(anyhow::Error::msg(crash.cause())),
            _ => AttemptError::CannotRun(runner.explain(crash.cause()).into()),
        })?;
        match (&reply, runner.caller(self.candidate.solution)) {
            (Reply::Threw(error), Some(caller)) => {
                let cause = Phrase::CodeError(error.clone());
                caller
                    .require_numpy_after::<J>(&cause)
                    .map_err(AttemptError::Fatal)?;
            }
            (Reply::OutOfTime(_), _) => self.budget.left = Duration::ZERO,
            _ => {}
        }
        Ok(reply)
    }

    fn timeouts(&self) -> u64 {
        let own = self
            .results
            .iter()
            .filter(|result| result.verdict == Verdict::Timeout);
        self.budget.timeouts + own.count() as u64
    }

    fn has_reached_limit(&self) -> bool {
        self.budget.left.is_zero() || self.timeouts() >= MAX_TIMEOUTS
    }

    fn finish(mut self) -> Outcome {
        let mut notes = Vec::new();
        if let Some(callee) = self.candidate.callee() {
            let (events, function) = (self.program.events(), || callee.name.to_owned());
            notes.extend(events.has_field_first.then(|| Phrase::FieldBeforePoints {
                function: function(),
            }));
            notes.extend(events.has_paused.then(|| Phrase::PausesSkipped {
                function: function(),
            }));
        }
        self.budget.timeouts = self.timeouts();
        if let Some(limit) = &self.program.time_limit {
            self.budget.left = self.budget.left.min(limit.time_left());
        }
        Outcome {
            results: self.results,
            notes,
            rest: self.budget,
        }
    }
}
