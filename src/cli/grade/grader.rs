//! What every submission is graded with.

use serde_json::Value as Json;

use super::points::Points;
use super::runner::Runner;
use crate::games::{Case, Exercise, Kind, OpenKind, Rule, Suite};
use crate::judge::{CompareOptions, Comparer, Messages, Question};
use crate::record::Report;
use crate::runner::{Language, Request, Wanted};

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
}

pub struct ReadyOpenKind {
    pub kind: OpenKind,
    pub requests: Vec<Request>,
}

/// What the options say of the marks.
pub struct Terms {
    /// The rules that a submission in JavaScript is not held to.
    pub not_in_javascript: Vec<Rule>,
    pub is_lenient: bool,
    pub gives_feedback: bool,
    pub worth: Option<Points>,
}

impl<J: Exercise> Grader<J> {
    pub fn new(suite: Suite<J>, runner: Runner, terms: Terms) -> anyhow::Result<Self> {
        let Suite {
            mut job,
            kinds,
            second,
        } = suite;
        let protocol = runner.protocol();
        let options = CompareOptions {
            strictness: protocol.exactness(),
            messages: Messages::of_exercise(terms.is_lenient),
            takes_shortcuts: true,
            ..CompareOptions::default()
        };
        let comparer = Comparer::new(&mut job, options)?;
        let mut prepare = |Case { subject, needs }: Case<J::Subject>| {
            let correct = job.run_on(&subject);
            let is_legal = correct.fault().is_none();
            let wants_echo = is_legal && J::is_echo(&subject, &J::right_value(&correct));
            let question = Question::Plain(subject);
            let request = protocol.request::<J>(&question, &correct);
            let request = request.expect("every case of a suite can be asked");
            let subject = ReadyCase {
                question,
                request,
                is_legal,
                wants_echo,
            };
            Case { subject, needs }
        };
        let prepare_kind = |Kind { rule, cases, mixed }| Kind {
            rule,
            cases: Vec::into_iter(cases).map(&mut prepare).collect(),
            mixed: Vec::into_iter(mixed).map(&mut prepare).collect(),
        };
        let kinds = kinds.into_iter().map(prepare_kind).collect();
        let second = second.map(|function| {
            let wanted = runner.wanted(vec![function.name.into()], function.conventions);
            (
                wanted,
                function.kinds.into_iter().map(prepare_open).collect(),
            )
        });
        let conventions = Box::new(J::function().conventions);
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

    /// Whether a submission in this language is held to a rule.
    pub fn asks(&self, rule: Rule, language: Option<Language>) -> bool {
        language != Some(Language::JavaScript) || !self.terms.not_in_javascript.contains(&rule)
    }
}

fn prepare_open(kind: OpenKind) -> ReadyOpenKind {
    let calls: &[Json] = &kind.calls;
    let requests = calls.iter().map(Request::of_call).collect();
    ReadyOpenKind { kind, requests }
}
