//! What one submission achieved.

use std::path::PathBuf;

use super::evidence::Evidence;
use super::points::Points;
use super::submission::Submission;
use crate::games::Rule;
use crate::judge::Verdict;
use crate::phrases::{Mishap, Phrase};
use crate::record::{Datum, Fields, Value};
use crate::rules::ErrorKind;

pub struct Assessment<'a> {
    pub submission: &'a Submission,
    /// An outcome for each kind that it is held to, or why the submission cannot be run.
    pub outcomes: Result<Vec<KindResult>, Phrase>,
    /// What went wrong in the cells of a notebook.
    pub setbacks: Vec<Mishap>,
    pub worth: Option<Points>,
    /// The page for its author.
    pub feedback: Option<PathBuf>,
}

/// How a submission did on one kind.
pub struct KindResult {
    pub rule: Rule,
    pub verdict: Verdict,
    /// The first failing case, and each later one that needs other rules than those before it.
    pub failures: Vec<Evidence>,
}

impl KindResult {
    pub fn new(rule: Rule, failures: Vec<Evidence>) -> Self {
        Self {
            rule,
            verdict: failures
                .first()
                .map_or(Verdict::Pass, |first| first.verdict),
            failures,
        }
    }

    /// Takes back a pass that took no work. Such a kind has failed without a case to show for it.
    pub fn withhold(&mut self) {
        if self.verdict == Verdict::Pass {
            self.verdict = Verdict::Fail;
        }
    }

    pub fn skipped(rule: Rule) -> Self {
        Self {
            rule,
            verdict: Verdict::Skipped,
            failures: Vec::new(),
        }
    }
}

impl Assessment<'_> {
    pub fn outcomes(&self) -> &[KindResult] {
        self.outcomes.as_deref().unwrap_or_default()
    }

    pub fn passed(&self) -> usize {
        let verdicts = self.outcomes().iter().map(|outcome| outcome.verdict);
        verdicts.filter(|&verdict| verdict == Verdict::Pass).count()
    }

    /// `None` if the submission was not held to the rule.
    pub fn verdict(&self, rule: Rule) -> Option<Verdict> {
        let found = self.outcomes().iter().find(|outcome| outcome.rule == rule);
        found.map(|outcome| outcome.verdict)
    }

    pub fn is_perfect(&self) -> bool {
        self.outcomes.is_ok() && self.passed() == self.outcomes().len()
    }

    /// The percentage of the kinds that passed, with halves rounded up.
    pub fn score(&self) -> usize {
        let kinds = self.outcomes().len();
        (100 * self.passed() + kinds / 2)
            .checked_div(kinds)
            .unwrap_or(0)
    }

    pub fn points(&self) -> Option<f64> {
        Some(self.worth?.share(self.passed(), self.outcomes().len()))
    }

    /// Puts every key, in order. `rules` are those of the suite.
    pub fn describe(&self, rules: &[Rule], fields: &mut impl Fields) {
        let if_run = |count| self.outcomes.is_ok().then_some(Datum::count(count));
        let word = |rule| Some(Datum::Word(self.verdict(rule)?.name()));
        let kinds: Vec<_> = rules.iter().map(|&rule| (rule.name, word(rule))).collect();
        let cause = self.outcomes.as_ref().err();
        let error = cause.map(|cause| ErrorKind::CannotRun.because(cause.to_string()));

        if let Some(student) = &self.submission.student {
            fields.put("student", Some(Datum::text(&student.name)));
            fields.put("student_id", student.id.as_deref().map(Datum::text));
        }
        fields.put("file", Some(Datum::text(&self.submission.shown)));
        fields.put("score", Some(Datum::count(self.score())));
        if let Some(points) = self.points() {
            let number = points.to_string();
            fields.put("points", Some(Datum::Input(Value::Json(number.as_bytes()))));
        }
        fields.put("passed", if_run(self.passed()));
        fields.put("failed", if_run(self.outcomes().len() - self.passed()));
        fields.put_group("kinds", &kinds);
        fields.put_error(error.as_ref());
        if let Some(page) = &self.feedback {
            fields.put("feedback", Some(Datum::text(&page.to_string_lossy())));
        }
    }
}
