//! All that a student or a player reads, with a file for each language.
//!
//! Each file matches every [`Phrase`], so the compiler finds one that is missing.

mod english;
mod phrase;
mod spanish;

use std::fmt;

pub use phrase::{CodeError, Excess, LeftOut, Phrase, Principle, SourceLine};

#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Locale {
    /// English
    #[default]
    En,
    /// Spanish
    Es,
}

impl Locale {
    pub fn say(self, phrase: &Phrase) -> String {
        match self {
            Self::En => english::say(phrase),
            Self::Es => spanish::say(phrase),
        }
    }
}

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

/// For a noun whose plural ends in s.
fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
