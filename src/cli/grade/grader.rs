//! The suite, the runner and the options that all submissions are graded with.

use serde_json::Value as Json;

use anyhow::Context;

use super::case::ReadyCase;
use super::points::Points;
use super::runner::Runner;
use super::weights::Weights;
use crate::games::{Case, Exercise, Kind, OpenKind, Rule, Suite};
use crate::judge::Comparer;
use crate::runner::{Adapter, Request, Wanted};

pub struct Grader<J: Exercise> {
    pub job: J,
    pub runner: Runner,
    pub comparer: Comparer<J>,
    pub main: Wanted,
    pub kinds: Vec<Kind<ReadyCase<J::Subject>>>,
    pub second: Option<(Wanted, Vec<ReadyOpenKind>)>,
    pub terms: MarkOptions,
}

pub struct ReadyOpenKind {
    pub kind: OpenKind,
    pub requests: Vec<Request>,
}

/// What the options say of the marks.
pub struct MarkOptions {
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
        terms: MarkOptions,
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

    /// Whether a kind is tested, for a function that `adapter` calls or, without one, for a
    /// program.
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
