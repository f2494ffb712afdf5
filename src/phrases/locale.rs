//! The languages of feedback and `play`.

use super::{Phrase, english, spanish};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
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
