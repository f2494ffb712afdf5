//! What the options of all the tasks have in common.
//!
//! Each task's options are one struct of typed values. clap fills it from the command line, Python
//! from keywords, and a Rust program by hand. So what the values must satisfy is checked in one place.

use anyhow::{Context, ensure};

use super::job::Job;
use crate::input::Symbols;
use crate::record::Notation;
use crate::rules::Position;

/// The options of a task, such as [`ClassifyOptions`](crate::engine::ClassifyOptions).
pub trait TaskOptions {
    /// The task that they configure.
    type Task;

    #[doc(hidden)]
    fn task(self, symbols: &Symbols) -> anyhow::Result<Self::Task>;
}

pub fn with_extras<J: Job>(mut job: J, extras: Vec<J::Extra>) -> anyhow::Result<J> {
    for extra in extras {
        job.add_extra(extra)?;
    }
    Ok(job)
}

/// The cell that `--start` means, in a game whose cells are always pairs.
pub fn start_cell(
    written: Option<Position>,
    notation: Notation,
) -> anyhow::Result<Option<Position>> {
    ensure!(
        notation.is_pair(),
        "--notation is pair or pair1 for this game"
    );
    let read = |written: Position| {
        let start = notation.move_of(written.into()).map(Position::from);
        start.with_context(|| format!("--start needs {}", notation.describe_pair()))
    };
    written.map(read).transpose()
}
