//! All that a report can say about a check.

use super::exhibit::Exhibit;
use super::failures::Failures;
use crate::judge::Verdict;
use crate::record::Tally;

#[derive(Default)]
pub struct CheckSummary {
    pub tally: Tally,
    pub failures: Failures,
    /// A program's first failure, shrunk.
    pub smallest: Option<Exhibit>,
    /// What a person should know, though it fails nothing.
    pub remarks: Vec<&'static str>,
    /// What fails the check without being the fault of one record.
    pub objection: Option<String>,
}

impl CheckSummary {
    pub fn is_a_pass(&self) -> bool {
        self.tally.failures() == 0 && self.objection.is_none()
    }

    pub fn passed(&self) -> u64 {
        self.tally.of(Verdict::Pass)
    }

    pub fn skipped(&self) -> u64 {
        self.tally.of(Verdict::Skipped)
    }

    /// The records with any other verdict.
    pub fn failed(&self) -> u64 {
        self.tally.failures() - self.skipped()
    }
}
