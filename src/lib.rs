//! Exact answers for grid games, one board at a time or millions.
//!
//! An [`Engine`](engine::Engine) reads records as the `gridbatch` command does, in any of its formats, and
//! answers them in parallel and in order. A bad record spoils only itself.
//!
//! ```
//! use gridbatch::engine::{Classify, Engine, OutputFormat};
//! use gridbatch::tictactoe::{Mark, State};
//!
//! // Any reader will do, such as a `File`.
//! let boards = "id,board\nfirst,XXX/OO./...\nsecond,OO./.../...\n".as_bytes();
//! let mut engine = Engine::new(Classify::default());
//!
//! let answers = engine.answers(boards).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(answers[0].result, Ok(State::Win(Mark::X)));
//! assert!(answers[1].result.is_err());
//!
//! let mut sheet = Vec::new();
//! let totals = engine.write(boards, OutputFormat::Csv, &mut sheet)?;
//! assert_eq!((totals.records, totals.errors), (2, 1));
//!
//! // One record takes no threads.
//! assert_eq!(engine.answer("X../.../...")?, State::Ongoing(Mark::O));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The rules are there by themselves too, with no I/O and no threads:
//!
//! - [`tictactoe`] classifies and solves boards of any m,n,k game.
//! - [`garden`] counts the flowers around each cell of a Flower Field (Minesweeper) garden.
//! - [`puzzle`] finds the safe cells of a garden that is partly opened.
//! - [`minefield`] places mines and plays the minefield game.
//!
//! Unchecked input becomes a validated type once, or an [`Error`] that says why it cannot.
//!
//! ```
//! use gridbatch::garden::Garden;
//!
//! let garden: Garden = "*../...".parse()?;
//! assert_eq!(garden.annotate(), ["*1.", "11."]);
//! # Ok::<(), gridbatch::Error>(())
//! ```
//!
//! The default feature `cli` is the command. A program does without it, by `default-features = false`.

#![deny(missing_docs)]

// Each of these uses only the ones above it.
mod rules;

mod phrases;
mod record;

mod pipeline;

mod input;
mod output;

mod games;

mod judge;

pub mod engine;

#[cfg(feature = "cli")]
mod sys;

#[cfg(feature = "cli")]
mod runner;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "python")]
mod python;

#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
pub use rules::*;

/// Runs the examples of the manual's page on Rust as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;
