//! What one submission achieved.

use std::path::PathBuf;

use gridbatch::Error;

use super::evidence::Evidence;
use crate::commands::check::finding::Verdict;
use crate::games::Rule;
use crate::model::{Datum, Fields};

pub struct Mark {
    pub file: PathBuf,
    /// An outcome for each kind, or why the submission cannot be run.
    pub outcomes: Result<Vec<Outcome>, Error>,
    /// The page for its author.
    pub feedback: Option<PathBuf>,
}

/// How a submission did on one kind.
pub struct Outcome {
    pub rule: Rule,
    pub verdict: Verdict,
    /// The first failing case, and each later one that needs other rules than those before it.
    pub failures: Vec<Evidence>,
}

impl Outcome {
    pub fn new(rule: Rule, failures: Vec<Evidence>) -> Self {
        Self {
            rule,
            verdict: failures
                .first()
                .map_or(Verdict::Pass, |first| first.verdict),
            failures,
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

impl Mark {
    pub fn outcomes(&self) -> &[Outcome] {
        self.outcomes.as_deref().unwrap_or_default()
    }

    pub fn passed(&self) -> usize {
        let outcomes = self.outcomes().iter();
        outcomes
            .filter(|outcome| outcome.verdict == Verdict::Pass)
            .count()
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

    /// Puts every key, in order. `rules` are those of the suite.
    pub fn describe(&self, rules: &[Rule], fields: &mut impl Fields) {
        let if_run = |count| self.outcomes.is_ok().then_some(Datum::count(count));
        let verdict = |index: usize| Some(Datum::Word(self.outcomes().get(index)?.verdict.name()));
        let kinds: Vec<_> = rules
            .iter()
            .enumerate()
            .map(|(index, rule)| (rule.name, verdict(index)))
            .collect();

        fields.put("file", Some(Datum::text(&self.file.to_string_lossy())));
        fields.put("score", Some(Datum::count(self.score())));
        fields.put("passed", if_run(self.passed()));
        fields.put("failed", if_run(self.outcomes().len() - self.passed()));
        fields.put_group("kinds", &kinds);
        fields.put_error(self.outcomes.as_ref().err());
        if let Some(page) = &self.feedback {
            fields.put("feedback", Some(Datum::text(&page.to_string_lossy())));
        }
    }
}
