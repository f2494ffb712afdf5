//! The rules of four grid games, with no I/O and no threads.
//!
//! - [`tictactoe`] classifies and solves boards of any m,n,k game.
//! - [`garden`] counts the flowers around each cell of a Flower Field (Minesweeper) garden.
//! - [`puzzle`] finds the safe cells of a garden that is partly opened.
//! - [`minefield`] places mines and plays the minefield game.
//!
//! Unchecked input becomes a validated type once, or an [`Error`] that says why it cannot.
//!
//! ```
//! use gridbatch::tictactoe::{Board, Mark, Rules, State};
//!
//! let board = Board::from_rows(Rules::CLASSIC, &["XXX", "OO.", "..."])?;
//! assert_eq!(board.state()?, State::Win(Mark::X));
//! # Ok::<(), gridbatch::Error>(())
//! ```

#![deny(missing_docs)]
// Corpora, suites and some options have no user but the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each of these uses only the ones above it.
mod rules;

mod record;

mod pipeline;

mod input;
mod output;

mod games;

mod judge;

#[cfg(feature = "cli")]
mod sys;

#[cfg(feature = "cli")]
mod runner;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
pub use rules::*;
