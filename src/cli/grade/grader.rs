//! What every submission is graded with.

use super::points::Points;
use super::runner::Runner;
use crate::games::{Case, Exercise, Rule, Suite};
use crate::judge::{CompareOptions, Comparer, Messages, Question};
use crate::runner::{Language, Request};

pub struct Grader<J: Exercise> {
    pub suite: Suite<J>,
    pub runner: Runner,
    pub comparer: Comparer<J>,
    /// For each kind of the suite.
    pub requests: Vec<KindRequests>,
    pub terms: Terms,
}

pub struct KindRequests {
    pub cases: Vec<Request>,
    pub mixed: Vec<Request>,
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
    pub fn new(mut suite: Suite<J>, runner: Runner, terms: Terms) -> anyhow::Result<Self> {
        let protocol = runner.protocol();
        let options = CompareOptions {
            strictness: protocol.exactness(),
            messages: Messages::of_exercise(terms.is_lenient),
            ..CompareOptions::default()
        };
        let comparer = Comparer::new(&mut suite.job, options)?;
        let mut request = |case: &Case<J::Subject>| {
            let question = Question::Plain(case.subject.clone());
            let request = protocol.request::<J>(&question, &question.solve(&mut suite.job));
            request.expect("every case of a suite can be asked")
        };
        let mut requests = Vec::new();
        for kind in &suite.kinds {
            requests.push(KindRequests {
                cases: kind.cases.iter().map(&mut request).collect(),
                mixed: kind.mixed.iter().map(&mut request).collect(),
            });
        }
        Ok(Self {
            suite,
            runner,
            comparer,
            requests,
            terms,
        })
    }

    /// Whether a submission in this language is held to a rule.
    pub fn asks(&self, rule: Rule, language: Option<Language>) -> bool {
        language != Some(Language::JavaScript) || !self.terms.not_in_javascript.contains(&rule)
    }
}
