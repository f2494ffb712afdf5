//! What every submission is graded with.

use serde_json::Value as Json;

use anyhow::Context;

use super::points::Points;
use super::runner::Runner;
use super::weights::Weights;
use crate::games::{Case, Exercise, Kind, OpenKind, Rule, Subject, Suite};
use crate::judge::{Comparer, Question};
use crate::record::Report;
use crate::runner::{Adapter, Interface, Request, Wanted};

pub struct Grader<J: Exercise> {
    pub job: J,
    pub runner: Runner,
    pub comparer: Comparer<J>,
    pub main: Wanted,
    pub kinds: Vec<Kind<ReadyCase<J::Subject>>>,
    pub second: Option<(Wanted, Vec<ReadyOpenKind>)>,
    pub terms: Terms,
}

/// A case with all that is the same for each submission worked out.
pub struct ReadyCase<S> {
    pub question: Question<S>,
    pub request: Request,
    /// Its result is no error.
    pub is_legal: bool,
    /// Handing back the input is right.
    pub wants_echo: bool,
    /// The [`cells_of`] the board in the course's own form, if it has one.
    sent_cells: Option<String>,
}

impl<S: Subject> ReadyCase<S> {
    /// `None` if the interface cannot put the case.
    fn new<J: Exercise<Subject = S>>(
        subject: S,
        job: &mut J,
        interface: &Interface,
    ) -> Option<Self> {
        let correct = job.run_on(&subject);
        let is_legal = correct.fault().is_none();
        let wants_echo = is_legal && J::is_echo(&subject, &J::right_value(&correct));
        let sent = interface.signature.as_ref().zip(subject.grid());
        let sent_cells = sent.map(|(signature, grid)| cells_of(&signature.text(grid)));
        let question = Question::Plain(subject);
        Some(Self {
            request: interface.request::<J>(&question, &correct)?,
            question,
            is_legal,
            wants_echo,
            sent_cells,
        })
    }

    /// Whether an answer is nothing but the input, handed back.
    pub fn is_echo<J: Exercise<Subject = S>>(&self, answer: &str) -> bool {
        match (&self.sent_cells, self.question.subject()) {
            (Some(sent), _) => *sent == cells_of(answer),
            (None, subject) => subject.is_some_and(|subject| J::is_echo(subject, answer)),
        }
    }
}

/// A board in any shape, without its punctuation and what an empty cell can be.
fn cells_of(board: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || "[],\".0".contains(c);
    board.replace("\\n", "").replace(is_filler, "")
}

pub struct ReadyOpenKind {
    pub kind: OpenKind,
    pub requests: Vec<Request>,
}

/// What the options say of the marks.
pub struct Terms {
    /// The rules that hold also in a language whose exercise lacks them.
    pub required: Vec<Rule>,
    pub gives_feedback: bool,
    pub worth: Option<Points>,
    pub weights: Weights,
}

impl<J: Exercise> Grader<J> {
    pub fn new(
        suite: Suite<J>,
        runner: Runner,
        comparer: Comparer<J>,
        terms: Terms,
    ) -> anyhow::Result<Self> {
        let Suite {
            mut job,
            kinds,
            second,
        } = suite;
        let mut prepare = |cases: Vec<Case<J::Subject>>| {
            let prepare_case = |Case { subject, needs }| {
                let subject = ReadyCase::new(subject, &mut job, &runner.interface)?;
                Some(Case { subject, needs })
            };
            cases
                .into_iter()
                .map(prepare_case)
                .collect::<Option<Vec<_>>>()
        };
        let prepare_kind = |Kind { rule, cases, mixed }| {
            let (cases, mixed) = prepare(cases).zip(prepare(mixed)).with_context(|| {
                format!(
                    "the cases of {0} cannot be written in this form; pass --without {0}",
                    rule.name
                )
            })?;
            anyhow::Ok(Kind { rule, cases, mixed })
        };
        let kinds = kinds
            .into_iter()
            .map(prepare_kind)
            .collect::<anyhow::Result<_>>()?;
        let second = second.map(|function| {
            let wanted = runner.wanted(vec![function.name.into()], function.conventions);
            (
                wanted,
                function.kinds.into_iter().map(prepare_open).collect(),
            )
        });
        let conventions = Box::new(J::FUNCTION.conventions);
        Ok(Self {
            job,
            main: runner.wanted(runner.function_names.clone(), conventions),
            runner,
            comparer,
            kinds,
            second,
            terms,
        })
    }

    /// Whether a function that this adapter calls, or else a program, is held to a rule.
    pub fn asks(&self, rule: Rule, adapter: Option<&Adapter>) -> bool {
        let is_spared = adapter.is_some_and(|adapter| adapter.spared_kinds.contains(&rule.name));
        !is_spared
            || self.runner.interface.signature.is_some()
            || self.terms.required.contains(&rule)
    }
}

fn prepare_open(kind: OpenKind) -> ReadyOpenKind {
    let calls: &[Json] = &kind.calls;
    let requests = calls.iter().map(Request::of_call).collect();
    ReadyOpenKind { kind, requests }
}
