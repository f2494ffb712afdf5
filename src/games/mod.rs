//! All that is particular to a game, in a folder for each, and what the commands ask of every game.

pub mod garden;
pub mod minefield;
pub mod plot;
pub mod puzzle;
pub mod tictactoe;

mod convention;
mod corpus;
mod deducer;
mod errors;
mod exercise;
mod grid;
mod job;
mod judge;

pub use convention::{Convention, Conventions};
pub use corpus::{Corpus, Numbers, Seed};
use deducer::Deducer;
pub use errors::usage_error;
use errors::{no_board, require_board, with_hint, with_symbols_hint};
pub use exercise::{Case, Exercise, Flaw, Illustration, Kind, OpenFunction, OpenKind, Rule, Suite};
use exercise::{mix_into, sort_into_kinds};
pub use job::{Job, Subject, Task};
use judge::call_with_rows;
pub use judge::{ContestForm, Context, Function, Judge, KeyRole, PLAIN_CALL, Reduction};
