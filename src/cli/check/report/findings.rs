//! All that a report can say about a check, and the failures that it lists.

use foldhash::HashMap;

use super::shown_failure::ShownFailure;
use crate::judge::Verdict;
use crate::record::Tally;

#[derive(Default)]
pub struct Findings {
    pub tally: Tally,
    pub failures: Failures,
    /// A program's first failure, shrunk.
    pub smallest: Option<ShownFailure>,
    /// What a person should know, though it fails nothing.
    pub remarks: Vec<&'static str>,
    /// What fails the check without being the fault of one record.
    pub overall_failure: Option<String>,
}

impl Findings {
    pub fn is_a_pass(&self) -> bool {
        self.tally.failures() == 0 && self.overall_failure.is_none()
    }

    pub fn passed(&self) -> u64 {
        self.tally.of(Verdict::Pass)
    }

    pub fn skipped(&self) -> u64 {
        self.tally.of(Verdict::Skipped)
    }

    /// The number of records that neither passed nor were skipped.
    pub fn failed(&self) -> u64 {
        self.tally.failures() - self.skipped()
    }
}

/// How many failures have each cause, and a few of them laid out.
#[derive(Default)]
pub struct Failures {
    pub counts: HashMap<String, u64>,
    /// The failures that are shown in full, in the order of their records.
    pub shown_failures: Vec<ShownFailure>,
}

impl Failures {
    pub fn count(&mut self, cause: &str) {
        increment(&mut self.counts, cause);
    }

    /// Adds the failures of later records, and keeps as many of their examples as the quota allows.
    pub fn append(&mut self, later: &mut Self, quota: &mut Quota) {
        for (cause, count) in later.counts.drain() {
            *self.counts.entry(cause).or_default() += count;
        }
        let admitted = later
            .shown_failures
            .drain(..)
            .filter(|shown_failure| quota.admit(&shown_failure.cause));
        self.shown_failures.extend(admitted);
    }
}

/// Limits how many failures are shown in full.
#[derive(Clone, Default)]
pub struct Quota {
    per_cause: u64,
    /// How many more failures may be shown, whatever their cause.
    left: u64,
    seen: HashMap<String, u64>,
}

impl Quota {
    pub fn per_cause(per_cause: u64) -> Self {
        Self {
            per_cause,
            left: u64::MAX,
            seen: HashMap::default(),
        }
    }

    pub fn in_all(left: u64) -> Self {
        Self {
            left,
            ..Self::per_cause(u64::MAX)
        }
    }

    /// Takes note of the next failure, and says whether there is room for it.
    pub fn admit(&mut self, cause: &str) -> bool {
        let has_room = self.left > 0 && increment(&mut self.seen, cause) <= self.per_cause;
        self.left -= u64::from(has_room);
        has_room
    }
}

/// Gives the new count. The key is copied only the first time.
fn increment(counts: &mut HashMap<String, u64>, key: &str) -> u64 {
    let count = match counts.get_mut(key) {
        Some(count) => count,
        None => counts.entry(key.to_owned()).or_default(),
    };
    *count += 1;
    *count
}
