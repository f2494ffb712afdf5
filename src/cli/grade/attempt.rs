//! One submission on its way through the kinds.

use std::path::Path;

use super::assessment::{Assessment, KindResult};
use super::evidence::{Evidence, Wording};
use super::grader::{Grader, KindRequests};
use super::idleness::Idleness;
use super::submission::Submission;
use crate::games::{Case, Exercise, Kind, OpenKind, Rule};
use crate::judge::{Comparer, Question, Verdict};
use crate::phrases::{Mishap, Phrase};
use crate::runner::{
    Callee, Caller, Failure, FieldForm, MAX_TIMEOUTS, Program, Replies, Reply, Request, Symptom,
    TimeLimit,
};

/// The best mark among those for each form of field. Fails only for what is no fault of the submission's.
pub fn grade<'s, J: Exercise>(
    grader: &Grader<J>,
    submission: &'s Submission,
) -> anyhow::Result<Assessment<'s>> {
    let assess = |outcomes, setbacks| Assessment {
        submission,
        outcomes,
        setbacks,
        worth: grader.terms.worth,
        feedback: None,
    };
    let file = match &submission.file {
        Ok(file) => file,
        Err(cause) => return Ok(assess(Err(cause.clone()), Vec::new())),
    };
    let time_limit = TimeLimit::from_now(grader.runner.time_limit);
    let mut best: Option<Assessment<'_>> = None;
    for field in grader.runner.forms(file) {
        let mut attempt = Attempt::new(grader, file, field, time_limit);
        let outcomes = match attempt.run() {
            Ok(()) => Ok(attempt.outcomes),
            Err(Halt::CannotRun(cause)) => Err(cause),
            Err(Halt::Fatal(error)) => return Err(error.context(submission.shown.clone())),
        };
        let mark = assess(outcomes, attempt.setbacks);
        // A file that has loaded before can only have run out of time.
        if mark.is_perfect() || mark.outcomes.is_err() && best.is_none() {
            return Ok(mark);
        }
        best = best
            .filter(|best| best.passed() >= mark.passed())
            .or(Some(mark));
    }
    Ok(best.expect("there is a form"))
}

/// Why a submission has no outcomes.
enum Halt {
    CannotRun(Phrase),
    /// It is not the submission's fault, so nobody gets a mark.
    Fatal(anyhow::Error),
}

struct Attempt<'a, J: Exercise> {
    grader: &'a Grader<J>,
    file: &'a Path,
    caller: Option<&'a Caller>,
    field: FieldForm,
    time_limit: TimeLimit,
    job: J,
    comparer: Comparer<J>,
    outcomes: Vec<KindResult>,
    setbacks: Vec<Mishap>,
    idleness: Idleness,
    is_out_of_time: bool,
}

/// The replies of a program, in the order of the requests.
struct Run<'r> {
    program: &'r Program,
    replies: Replies<'r>,
}

impl<'a, J: Exercise> Attempt<'a, J> {
    fn new(grader: &'a Grader<J>, file: &'a Path, field: FieldForm, time_limit: TimeLimit) -> Self {
        Self {
            grader,
            file,
            caller: grader.runner.caller(file),
            field,
            time_limit,
            job: grader.suite.job.clone(),
            comparer: grader.comparer.clone(),
            outcomes: Vec::new(),
            setbacks: Vec::new(),
            idleness: Idleness::default(),
            is_out_of_time: false,
        }
    }

    fn run(&mut self) -> Result<(), Halt> {
        let grader = self.grader;
        let language = self.caller.map(|caller| caller.language);
        let kinds = grader.suite.kinds.iter().zip(&grader.requests);
        let kinds: Vec<_> = kinds
            .filter(|(kind, _)| grader.asks(kind.rule, language))
            .collect();
        self.try_kinds(&kinds)?;
        if self.idleness.is_idle() {
            for outcome in &mut self.outcomes {
                outcome.withhold();
            }
        }
        for kind in &grader.suite.open_kinds {
            let outcome = self.try_open_kind(kind)?;
            self.outcomes.push(outcome);
        }
        if self.outcomes.is_empty() {
            return Err(Halt::CannotRun(Phrase::NoKindLeft));
        }
        Ok(())
    }

    /// All the cases go to one run, so that the interpreter starts only once.
    fn try_kinds(&mut self, kinds: &[(&Kind<J::Subject>, &KindRequests)]) -> Result<(), Halt> {
        let program = self.program(&self.grader.runner.function)?;
        let load = self.caller.map(|_| Request::to_load());
        let cases = kinds.iter().flat_map(|(_, requests)| &requests.cases);
        let mixed = kinds.iter().flat_map(|(_, requests)| &requests.mixed);
        let mut run = Run {
            program: &program,
            replies: Replies::new(&program, load.iter().chain(cases).chain(mixed).collect(), 1),
        };
        if let Some(caller) = self.caller {
            let reply = self.next_reply(&mut run.replies)?;
            self.setbacks = caller.setbacks::<J>(&reply).map_err(Halt::Fatal)?;
            self.require_a_function(&reply)?;
        }
        for (kind, _) in kinds {
            let outcome = self.try_cases(kind.rule, &kind.cases, |_| true, &mut run)?;
            self.outcomes.push(outcome);
        }

        let passed = self
            .outcomes
            .iter()
            .filter(|outcome| outcome.verdict == Verdict::Pass);
        let passed: Vec<Rule> = passed.map(|outcome| outcome.rule).collect();
        for (index, (kind, _)) in kinds.iter().enumerate() {
            if self.has_had_enough() {
                break;
            }
            let counts = |case: &Case<J::Subject>| {
                passed.contains(&kind.rule) && case.needs.iter().all(|rule| passed.contains(rule))
            };
            let outcome = self.try_cases(kind.rule, &kind.mixed, counts, &mut run)?;
            if outcome.verdict != Verdict::Pass {
                self.outcomes[index] = outcome;
            }
        }
        Ok(())
    }

    /// Fails if the file has none of the functions. One that is missing beside another only crashes.
    fn require_a_function(&mut self, loaded: &Reply) -> Result<(), Halt> {
        let Some(cause) = loaded.why_unloaded() else {
            return Ok(());
        };
        if let Some(kind) = self.grader.suite.open_kinds.first() {
            let program = self.program(kind.function)?;
            let load = Request::to_load();
            let reply = self.next_reply(&mut Replies::new(&program, vec![&load], 1))?;
            if reply.why_unloaded().is_none() {
                return Ok(());
            }
        }
        Err(Halt::CannotRun(cause))
    }

    /// The outcome of those cases that count.
    fn try_cases(
        &mut self,
        rule: Rule,
        cases: &[Case<J::Subject>],
        counts: impl Fn(&Case<J::Subject>) -> bool,
        run: &mut Run<'_>,
    ) -> Result<KindResult, Halt> {
        if self.has_had_enough() {
            return Ok(KindResult::skipped(rule));
        }
        let mut failures: Vec<Evidence> = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            // The first failure settles the kind. Later ones only help to explain it.
            if !failures.is_empty() && (run.replies.must_run() || self.is_out_of_time) {
                run.replies.skip(cases.len() - index);
                break;
            }
            if counts(case) {
                let reply = self.next_reply(&mut run.replies)?;
                self.judge(case, reply, run.program, &mut failures);
            } else {
                run.replies.skip(1);
            }
        }
        Ok(KindResult::new(rule, failures))
    }

    /// Adds the case to the failures, unless it passes or is like one of them.
    fn judge(
        &mut self,
        case: &Case<J::Subject>,
        reply: Reply,
        program: &Program,
        failures: &mut Vec<Evidence>,
    ) {
        let question = Question::Plain(case.subject.clone());
        let correct = question.solve(&mut self.job);
        let judgement = reply.judge(&question, &correct, &mut self.comparer);
        self.idleness
            .observe::<J>(&case.subject, &reply, judgement.is_none());
        let is_like_another = failures.iter().any(|other| other.needs == case.needs);
        let Some(finding) = judgement.filter(|_| !is_like_another) else {
            return;
        };
        let wording = Wording {
            language: self.caller.map(|caller| caller.language),
            function: &self.grader.runner.function,
        };
        let mut evidence = Evidence::of_case::<J>(case, &correct, &reply, &finding, wording);
        drop(correct);
        if failures.is_empty() && self.grader.terms.gives_feedback {
            let failure = Failure {
                question,
                reply,
                finding,
            };
            evidence.passes_alone =
                failure.passes_alone(program, &mut self.job, &mut self.comparer);
        }
        failures.push(evidence);
    }

    fn try_open_kind(&mut self, kind: &OpenKind) -> Result<KindResult, Halt> {
        if self.has_had_enough() {
            return Ok(KindResult::skipped(kind.rule));
        }
        let program = self.program(kind.function)?;
        let calls = kind.calls.iter();
        let requests: Vec<Request> = calls
            .map(|call| Request::of_call(&call.arguments))
            .collect();
        let mut replies = Replies::new(&program, requests.iter().collect(), 1);
        let mut returned = Vec::new();
        let mut breakdown = None;
        while breakdown.is_none() && returned.len() < requests.len() {
            match self.next_reply(&mut replies)? {
                Reply::Returned(value) => returned.push(value),
                reply => breakdown = Evidence::of_breakdown(kind, returned.len(), &reply),
            }
        }
        let flaw = (kind.inspect)(&returned).map(|flaw| Evidence::of_flaw(kind, flaw));
        Ok(KindResult::new(
            kind.rule,
            flaw.or(breakdown).into_iter().collect(),
        ))
    }

    fn program(&self, function: &str) -> Result<Program, Halt> {
        let field = self.field;
        let program = self
            .grader
            .runner
            .program(self.file, Callee { function, field }, &self.job);
        let in_words = |error: anyhow::Error| format!("{error:#}").into();
        let mut program =
            program.map_err(|error| Halt::CannotRun(error.downcast().unwrap_or_else(in_words)))?;
        if let Some(caller) = self.caller {
            caller.require(field).map_err(Halt::Fatal)?;
        }
        program.time_limit = Some(self.time_limit);
        Ok(program)
    }

    fn next_reply(&mut self, replies: &mut Replies<'_>) -> Result<Reply, Halt> {
        let reply = replies.next().map_err(|crash| match crash.symptom {
            Some(Symptom::NotSetUp) => Halt::Fatal(anyhow::Error::msg(crash.cause().to_owned())),
            _ => Halt::CannotRun(self.grader.runner.explain(crash.cause().into()).into()),
        })?;
        if let Some(caller) = self.caller {
            caller.require_for::<J>(&reply).map_err(Halt::Fatal)?;
        }
        self.is_out_of_time |= matches!(reply, Reply::OutOfTime(_));
        Ok(reply)
    }

    fn has_had_enough(&self) -> bool {
        let outcomes = self.outcomes.iter();
        let timeouts = outcomes.filter(|outcome| outcome.verdict == Verdict::Timeout);
        self.is_out_of_time || timeouts.count() as u64 >= MAX_TIMEOUTS
    }
}
