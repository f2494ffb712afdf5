//! Why a record did not pass.

use std::sync::Arc;

use gridbatch::Position;

use super::case::Case;
use crate::model::Word;

/// `None` is a pass. A finding is shared by all the records that have the same wrong answer.
pub type Judgement = Option<Arc<Finding>>;

pub struct Finding {
    pub verdict: Word,
    /// What failures are grouped by. It never holds text from the input, so there are few.
    pub cause: String,
    /// The first wrong cell or key, or the mend.
    pub detail: String,
    pub mismatch: Option<Mismatch>,
}

/// Two grids that differ, with `.` for empty cells, and the first place where they do.
pub struct Mismatch {
    pub given: Vec<Vec<char>>,
    pub correct: Vec<Vec<char>>,
    pub cell: Position,
}

impl Finding {
    pub fn new(verdict: Word, cause: impl Into<String>, detail: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            verdict,
            cause: cause.into(),
            detail: detail.into(),
            mismatch: None,
        })
    }

    pub fn missing_field(name: &str) -> Arc<Self> {
        let detail = format!(
            "the record has no {name:?}; --expected NAME, --against FILE or --exec CMD says where the answers are"
        );
        Self::new(Word::Error, "no answer in the record", detail)
    }

    /// The finding for a record that holds no question.
    #[inline]
    pub fn unreadable(case: &Case<'_>) -> Judgement {
        (!case.is_readable()).then(|| {
            let result: serde_json::Value =
                serde_json::from_slice(case.correct).unwrap_or_default();
            Self::new(
                Word::Error,
                case.word.name(),
                result["error"]["detail"].as_str().unwrap_or_default(),
            )
        })
    }
}
