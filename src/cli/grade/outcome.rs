//! How one candidate did.

use std::time::Duration;

use super::evidence::Evidence;
use crate::games::Rule;
use crate::judge::Verdict;
use crate::phrases::Phrase;
use crate::runner::TimeLimit;

pub struct Outcome {
    pub results: Vec<KindResult>,
    /// What the adapter noticed while the function ran, such as a pause.
    pub notes: Vec<Phrase>,
    /// The time that is left for the exercise's second function.
    pub rest: TimeBudget,
}

impl Outcome {
    pub fn is_perfect(&self) -> bool {
        self.results.iter().all(KindResult::has_passed)
    }
}

/// The time that a candidate gets, and the timeouts that already count against it. Each starts
/// afresh, so that a draft that hangs costs the other files nothing.
#[derive(Clone)]
pub struct TimeBudget {
    pub limit: TimeLimit,
    pub left: Duration,
    pub timeouts: u64,
}

impl TimeBudget {
    pub fn new(limit: &TimeLimit) -> Self {
        Self {
            limit: limit.clone(),
            left: limit.length,
            timeouts: 0,
        }
    }

    pub fn start(&self) -> TimeLimit {
        self.limit.with_time_left(self.left)
    }
}

/// How a submission did on one kind.
pub struct KindResult {
    pub rule: Rule,
    pub verdict: Verdict,
    /// The first failing case, and each later one that needs other rules than those before it.
    /// A pass that was not earned is a `fail` without any, and a missing function a `crash`.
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

    pub fn untried(rule: Rule, verdict: Verdict) -> Self {
        Self {
            rule,
            verdict,
            failures: Vec::new(),
        }
    }

    pub fn skipped(rule: Rule) -> Self {
        Self::untried(rule, Verdict::Skipped)
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}
