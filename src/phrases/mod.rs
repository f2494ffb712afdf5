//! All that a student or a player reads, with a file for each language.
//!
//! Each file matches every [`Phrase`], so the compiler finds one that is missing.

mod english;
mod phrase;
mod spanish;

use std::fmt;

pub use phrase::{Mishap, Phrase, Principle, SourceLine};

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

/// For a noun whose plural ends in s.
fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}
