//! Puts a suite to one submission after another.

use std::path::Path;

use anyhow::bail;
use gridbatch::ErrorKind;

use super::evidence::{Evidence, Wording};
use super::mark::{Mark, Outcome};
use super::runner::Runner;
use crate::commands::check::answer::{CompareOptions, Comparer};
use crate::commands::check::exec::{
    Failure, MAX_TIMEOUTS, Program, Protocol, Replies, Reply, Request, Symptom, try_loading,
};
use crate::commands::check::finding::Verdict;
use crate::commands::check::question::Question;
use crate::games::{Exercise, Kind, OpenKind, Suite};

pub struct Grader<J: Exercise> {
    suite: Suite<J>,
    runner: Runner,
    comparer: Comparer<J>,
    /// For the cases of all the kinds, which go to one run so that the interpreter starts only once.
    requests: Vec<Request>,
    gives_feedback: bool,
}

impl<J: Exercise> Grader<J> {
    pub fn new(mut suite: Suite<J>, runner: Runner, gives_feedback: bool) -> anyhow::Result<Self> {
        let protocol = runner.protocol();
        let options = CompareOptions {
            strictness: protocol.exactness(),
            ..CompareOptions::default()
        };
        let comparer = Comparer::new(&mut suite.job, options)?;
        let mut requests = Vec::new();
        for case in suite.kinds.iter().flat_map(|kind| &kind.cases) {
            let question = Question::Plain(case.subject.clone());
            let request = protocol.request::<J>(&question, &question.solve(&mut suite.job));
            requests.push(request.expect("every case of a suite can be asked"));
        }
        Ok(Self {
            suite,
            runner,
            comparer,
            requests,
            gives_feedback,
        })
    }

    pub fn grade(&self, file: &Path) -> Mark {
        let outcomes = self.outcomes(file);
        Mark {
            file: file.to_owned(),
            outcomes: outcomes.map_err(|error| ErrorKind::CannotRun.because(format!("{error:#}"))),
            feedback: None,
        }
    }

    fn outcomes(&self, file: &Path) -> anyhow::Result<Vec<Outcome>> {
        self.try_functions(file)?;
        let program = self
            .runner
            .program(file, &self.runner.function, &self.suite.job)?;
        let mut run = SuiteRun {
            program: &program,
            replies: Replies::new(&program, self.requests.iter().collect(), 1),
            job: self.suite.job.clone(),
            comparer: self.comparer.clone(),
            wording: Wording {
                language: self.runner.language(file),
                function: &self.runner.function,
            },
            gives_feedback: self.gives_feedback,
            has_answered: false,
        };
        let mut outcomes = Vec::new();
        for kind in &self.suite.kinds {
            outcomes.push(if has_had_enough(&outcomes) {
                Outcome::skipped(kind.rule)
            } else {
                run.try_kind(kind)?
            });
        }
        for kind in &self.suite.open_kinds {
            outcomes.push(if has_had_enough(&outcomes) {
                Outcome::skipped(kind.rule)
            } else {
                try_open_kind(
                    kind,
                    &self.runner.program(file, kind.function, &self.suite.job)?,
                )
            });
        }
        Ok(outcomes)
    }

    /// Fails if the file has none of the functions. One that is missing beside another only crashes.
    fn try_functions(&self, file: &Path) -> anyhow::Result<()> {
        if self.runner.protocol() != Protocol::Call {
            return Ok(());
        }
        let try_function = |name| try_loading(&self.runner.program(file, name, &self.suite.job)?);
        let first = try_function(&self.runner.function);
        match self.suite.open_kinds.first() {
            Some(kind) if first.is_err() => try_function(kind.function).or(first),
            _ => first,
        }
    }
}

fn has_had_enough(outcomes: &[Outcome]) -> bool {
    let timeouts = outcomes
        .iter()
        .filter(|outcome| outcome.verdict == Verdict::Timeout);
    timeouts.count() as u64 >= MAX_TIMEOUTS
}

/// One submission on its way through the kinds.
struct SuiteRun<'a, J: Exercise> {
    program: &'a Program,
    replies: Replies<'a>,
    job: J,
    comparer: Comparer<J>,
    wording: Wording<'a>,
    gives_feedback: bool,
    has_answered: bool,
}

impl<J: Exercise> SuiteRun<'_, J> {
    fn try_kind(&mut self, kind: &Kind<J::Subject>) -> anyhow::Result<Outcome> {
        let mut failures: Vec<Evidence> = Vec::new();
        for (index, case) in kind.cases.iter().enumerate() {
            // The first failure settles the kind. Later ones only help to explain it.
            if !failures.is_empty() && self.replies.must_run() {
                self.replies.skip(kind.cases.len() - index);
                break;
            }
            let reply = self.next_reply()?;
            let question = Question::Plain(case.subject.clone());
            let correct = question.solve(&mut self.job);
            let judgement = reply.judge(&question, &correct, &mut self.comparer);
            let is_like_another = failures.iter().any(|other| other.needs == case.needs);
            let Some(finding) = judgement.filter(|_| !is_like_another) else {
                continue;
            };
            let mut evidence =
                Evidence::of_case::<J>(case, &correct, &reply, &finding, self.wording);
            drop(correct);
            if failures.is_empty() && self.gives_feedback {
                let failure = Failure {
                    question,
                    reply,
                    finding,
                };
                evidence.passes_alone =
                    failure.passes_alone(self.program, &mut self.job, &mut self.comparer);
            }
            failures.push(evidence);
        }
        Ok(Outcome::new(kind.rule, failures))
    }

    fn next_reply(&mut self) -> anyhow::Result<Reply> {
        let reply = self.replies.next();
        if let Reply::Crash(crash) = &reply
            && crash.symptom == Some(Symptom::CannotStart)
            && !self.has_answered
        {
            bail!("{}", crash.cause());
        }
        self.has_answered |= reply.answer().is_some();
        Ok(reply)
    }
}

fn try_open_kind(kind: &OpenKind, program: &Program) -> Outcome {
    let requests: Vec<Request> = kind
        .calls
        .iter()
        .map(|call| Request::of_call(&call.arguments))
        .collect();
    let mut replies = Replies::new(program, requests.iter().collect(), 1);
    let mut returned = Vec::new();
    let mut breakdown = None;
    while breakdown.is_none() && returned.len() < requests.len() {
        match replies.next() {
            Reply::Returned(value) => returned.push(value),
            reply => breakdown = Evidence::of_breakdown(kind, returned.len(), &reply),
        }
    }
    let flaw = (kind.inspect)(&returned).map(|flaw| Evidence::of_flaw(kind, flaw));
    Outcome::new(kind.rule, flaw.or(breakdown).into_iter().collect())
}
