//! Verdicts, and why a record did not pass.

use std::sync::Arc;

use crate::phrases::Phrase;
use crate::record::{Report, Word};
use crate::rules::{Error, ErrorKind, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    Error,
    Crash,
    Timeout,
    Skipped,
}

impl Verdict {
    /// The verdicts, in the order of a summary.
    pub fn words() -> [Word; 6] {
        use Verdict::*;
        [Pass, Fail, Error, Crash, Timeout, Skipped].map(Word::from)
    }

    pub fn of(judgement: &Judgement) -> Self {
        judgement
            .as_ref()
            .map_or(Self::Pass, |finding| finding.verdict)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Error => "error",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Skipped => "skipped",
        }
    }
}

impl From<Verdict> for Word {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::success(0, verdict.name()),
            _ => Self::failure(verdict as u8, verdict.name()),
        }
    }
}

/// What came of judging an answer. `None` is a pass. Records with the same wrong answer share one
/// finding.
pub type Judgement = Option<Arc<Finding>>;

pub struct Finding {
    pub verdict: Verdict,
    /// What failures are grouped by. It never holds text from the input, so there are few.
    pub cause: String,
    /// The first wrong cell or key, or a hint.
    pub detail: String,
    pub mismatch: Option<Mismatch>,
}

/// Two grids that differ, and the first place where they do.
pub struct Mismatch {
    pub given: Vec<Vec<char>>,
    pub correct: Vec<Vec<char>>,
    pub cell: Position,
    pub difference: Phrase,
}

impl Finding {
    pub fn new(verdict: Verdict, cause: impl Into<String>, detail: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            verdict,
            cause: cause.into(),
            detail: detail.into(),
            mismatch: None,
        })
    }

    pub fn wrong(cause: impl Into<String>, detail: impl Into<String>) -> Arc<Self> {
        Self::new(Verdict::Fail, cause, detail)
    }

    /// The finding for a record that is at fault itself.
    pub fn bad_record(error: &Error) -> Arc<Self> {
        Self::new(
            Verdict::Error,
            error.kind().code(),
            error.detail().unwrap_or_default(),
        )
    }
}

/// Whether a record with this error holds nothing that could be answered.
pub fn is_unreadable(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::InvalidRecord | ErrorKind::TooLarge)
}

/// The error in a report, if its record holds nothing that could be answered.
pub fn reading_fault(report: &impl Report) -> Option<&Error> {
    report.fault().filter(|error| is_unreadable(error.kind()))
}
