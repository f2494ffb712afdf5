//! A record in, the rules applied, a report out. Jobs know no formats.

mod annotate;
mod classify;

mod replay;
mod settings;

use gridbatch::{Error, ErrorKind};

pub use annotate::{Annotate, GardenExtra};
pub use classify::{BoardExtra, Classify};

pub use replay::{Replay, ScriptExtra};
pub use settings::Settings;

use crate::model::notation::SYMBOLS_HINT;
use crate::model::{Fields, Game, Record, Report, Series, Word};

/// Each worker has its own copy, and reuses the memory in it from record to record.
pub trait Job: Clone + Send + 'static {
    type Report<'j>: Report + Question;

    /// Every word that a report can have, in the order of a summary.
    const WORDS: &[Word];

    /// The keys of which an answer needs one from each group to be full.
    const FULL_ANSWER: &[&[&str]];

    fn game(&self) -> Game;

    fn run(&mut self, record: &Record<'_>) -> Self::Report<'_>;

    /// What the user chose to write for a cell without a count.
    fn empty_cell(&self) -> Option<char> {
        None
    }

    /// Whether [`Self::run_series`] is worth calling.
    fn takes_series(&self) -> bool {
        false
    }

    /// The reports on the first records of a series. The rest need a closer look, by [`Self::run`].
    fn run_series<'j>(&'j self, _: &Series<'j>) -> impl Iterator<Item = Self::Report<'j>> {
        std::iter::empty()
    }

    /// Every key that a report can have, with the error as three.
    fn keys(&self) -> Vec<&'static str> {
        let mut keys = Vec::new();
        self.clone().run(&Record::default()).describe(&mut keys);
        keys
    }
}

/// What a report answers, to be put to someone else's program.
pub trait Question {
    /// Puts the board or script in its plainest form, unless it is malformed, and says whether it did.
    fn ask(&self, fields: &mut impl Fields) -> bool;
}

/// Refuses a record that its reader found fault with.
#[inline(always)]
fn readable(record: &Record<'_>) -> Result<(), Error> {
    record
        .fault
        .as_ref()
        .map_or(Ok(()), |fault| Err(fault.clone()))
}

fn no_board(game: Game) -> Error {
    ErrorKind::InvalidRecord.because(format!(
        "the record has no {}; --board NAME says which field holds the board",
        game.board_key()
    ))
}

/// Adds the mend that only the command line has.
fn with_symbols_hint(error: Error) -> Error {
    match (error.unknown_cell(), error.detail()) {
        (Some(_), Some(detail)) => error.kind().because(format!("{detail}{SYMBOLS_HINT}")),
        _ => error,
    }
}
