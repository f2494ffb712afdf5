//! All that is particular to a game, in a folder for each, and what the commands ask of every game.

pub mod garden;
#[cfg(feature = "cli")]
pub mod garden_spec;
pub mod minefield;
#[cfg(feature = "cli")]
pub mod parsers;
pub mod puzzle;
pub mod tictactoe;

#[cfg(feature = "cli")]
mod convention;
#[cfg(feature = "cli")]
mod corpus;
mod deducer;
mod errors;
#[cfg(feature = "cli")]
mod exercise;
mod grid;
mod job;
mod judge;
mod options;

use deducer::Deducer;
pub use errors::usage_error;
use errors::{no_board, require_board, with_hint, with_symbols_hint};
use job::SLOW_READ_SIZE;
pub use job::{Job, Subject};
pub use judge::{ContestForm, Context, Judge, KeyRole, Reduction};
pub use options::TaskOptions;
use options::{start_cell, with_extras};
#[cfg(feature = "cli")]
pub use {
    convention::{Convention, Conventions},
    corpus::{Corpus, Numbers, Seed},
    exercise::{Case, Exercise, Flaw, Illustration, Kind, OpenFunction, OpenKind, Rule, Suite},
    judge::{Function, PLAIN_CALL},
};
#[cfg(feature = "cli")]
use {
    exercise::{mix_into, sort_into_kinds},
    judge::call_with_rows,
};
