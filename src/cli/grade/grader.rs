//! Gives one submission after another its mark.

use std::path::Path;

use super::attempt::{Attempt, Halt};
use super::mark::{Assessment, KindResult, passed};
use super::runner::Runner;
use crate::games::{Case, Exercise, Rule, Suite};
use crate::judge::{CompareOptions, Comparer, Messages, Question};
use crate::rules::ErrorKind;
use crate::runner::{Language, Request, TimeLimit};

pub struct Grader<J: Exercise> {
    pub suite: Suite<J>,
    pub runner: Runner,
    pub comparer: Comparer<J>,
    /// For each kind of the suite.
    pub requests: Vec<KindRequests>,
    /// The rules that a submission in JavaScript is not held to.
    not_in_javascript: Vec<Rule>,
    pub gives_feedback: bool,
}

pub struct KindRequests {
    pub cases: Vec<Request>,
    pub mixed: Vec<Request>,
}

/// What the options say of the marks.
pub struct Terms {
    pub not_in_javascript: Vec<Rule>,
    pub is_lenient: bool,
    pub gives_feedback: bool,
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
            not_in_javascript: terms.not_in_javascript,
            gives_feedback: terms.gives_feedback,
        })
    }

    /// Fails only for what is no fault of the submission's.
    pub fn grade(&self, file: &Path) -> anyhow::Result<Assessment> {
        let outcomes = match self.best_outcomes(file) {
            Ok(outcomes) => Ok(outcomes),
            Err(Halt::CannotRun(cause)) => Err(ErrorKind::CannotRun.because(cause)),
            Err(Halt::Fatal(error)) => return Err(error.context(file.display().to_string())),
        };
        Ok(Assessment {
            file: file.to_owned(),
            outcomes,
            feedback: None,
        })
    }

    /// Whether a submission in this language is held to a rule.
    pub fn asks(&self, rule: Rule, language: Option<Language>) -> bool {
        language != Some(Language::JavaScript) || !self.not_in_javascript.contains(&rule)
    }

    /// Among those for each form of field.
    fn best_outcomes(&self, file: &Path) -> Result<Vec<KindResult>, Halt> {
        let time_limit = TimeLimit::from_now(self.runner.time_limit);
        let mut best: Option<Vec<KindResult>> = None;
        for field in self.runner.forms(file) {
            let outcomes = match (Attempt::new(self, file, field, time_limit).run(), &best) {
                // It has loaded before, so it has only run out of time.
                (Err(Halt::CannotRun(_)), Some(_)) => continue,
                (outcomes, _) => outcomes?,
            };
            if passed(&outcomes) == outcomes.len() {
                return Ok(outcomes);
            }
            if best
                .as_ref()
                .is_none_or(|best| passed(&outcomes) > passed(best))
            {
                best = Some(outcomes);
            }
        }
        Ok(best.expect("there is a form"))
    }
}
