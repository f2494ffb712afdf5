//! How answers are to be compared.

use super::signature::Signature;
use crate::input::Symbols;

/// Finds the answer in free text.
pub type Extractor = Box<dyn Fn(&str) -> Option<&str> + Send + Sync>;

#[derive(Default)]
pub struct CompareOptions {
    /// The key of `--compare`.
    pub key: Option<String>,
    /// The keys that `--with` asks for.
    pub asked_keys: Vec<&'static str>,
    pub labels: Vec<String>,
    pub extractor: Option<Extractor>,
    pub symbols: Symbols,
    pub strictness: Strictness,
    /// The exercise is a course's own, so its answers are read as a data set's are.
    pub signature: Option<Signature>,
    /// The answers are part of the records, so one that means nothing is a fault of the record.
    pub are_answers_in_records: bool,
    pub is_lenient: bool,
    pub messages: Messages,
    pub takes_shortcuts: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Strictness {
    /// Letter case does not count, and an empty cell may be written in any way.
    #[default]
    Tolerant,
    /// Letter case counts. Empty cells must be `empty_cell`, or else as the correct result shows
    /// them.
    Exact { empty_cell: Option<char> },
}

impl Strictness {
    pub fn is_same_word(self, a: &str, b: &str) -> bool {
        match self {
            Self::Tolerant => a.eq_ignore_ascii_case(b),
            Self::Exact { .. } => a == b,
        }
    }
}

/// Which messages are right for an error.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Messages {
    #[default]
    Own,
    /// The message of any rule that the record breaks, since the exercises do not say which comes
    /// first.
    OfBrokenRules,
    Any,
}

impl Messages {
    pub fn of_exercise(is_lenient: bool) -> Self {
        if is_lenient {
            Self::Any
        } else {
            Self::OfBrokenRules
        }
    }
}
