//! What an adapter has found in a file.

use std::time::Duration;

use serde::Deserialize;

use super::solution::Solution;
use crate::phrases::{CodeError, LeftOut, Phrase, SourceLine};

/// A cap on the reported load time. The solution shares its process with the adapter, so it could
/// make the adapter report any time.
const MAX_LOAD_SECONDS: f64 = 3600.0;

pub struct LoadedFile {
    pub solution: Solution,
    pub contents: Result<Contents, Phrase>,
}

#[derive(Deserialize)]
pub struct Contents {
    /// The functions whose names are wanted.
    pub functions: Vec<Found>,
    /// The names of the author's other functions.
    pub others: Vec<String>,
    #[serde(default)]
    pub uses_numpy: bool,
    seconds: f64,
    #[serde(rename = "left_out")]
    pub(super) omissions: Vec<Omission>,
    #[serde(skip)]
    pub left_out: Vec<LeftOut>,
    /// The keys of the statements that no run may try again.
    #[serde(skip)]
    pub skips: Vec<String>,
}

impl Contents {
    /// How long the file took to load.
    pub fn load_time(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds.min(MAX_LOAD_SECONDS)).unwrap_or_default()
    }
}

#[derive(Deserialize)]
pub struct Found {
    /// The function's name, or `Class.method` for a method.
    pub name: String,
    /// Where the function is defined. Every file that imports the function reports the same origin.
    pub origin: String,
    pub is_imported: bool,
    /// The short string constants in the function's code.
    #[serde(default)]
    pub words: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Omission {
    pub place: SourceLine,
    pub text: String,
    pub error: OmissionCause,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum OmissionCause {
    Skipped { skipped: String },
    Failed(CodeError),
}
