//! All that a student or a player reads, with a file for each language.
//!
//! Each file matches every [`Phrase`], so the compiler finds one that is missing.

mod english;
#[cfg(feature = "cli")]
mod locale;
mod phrase;
#[cfg(feature = "cli")]
mod spanish;

use std::fmt;

#[cfg(feature = "cli")]
pub use locale::Locale;
pub use phrase::{CodeError, Excess, LeftOut, Phrase, Principle, SourceLine};

/// Records, and messages to the teacher, are always in English.
impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&english::say(self))
    }
}

impl std::error::Error for Phrase {}

impl Excess {
    /// The excess that a supervisor has named at the end of a run's standard error.
    pub fn reported_in(errors: &str) -> Option<Self> {
        let is_named = |&excess: &Self| {
            errors
                .trim_end()
                .ends_with(&Phrase::Stopped(excess).to_string())
        };
        [Self::Processes, Self::Memory, Self::Files]
            .into_iter()
            .find(is_named)
    }
}

/// A number with its noun, for a noun whose plural ends in s.
fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
