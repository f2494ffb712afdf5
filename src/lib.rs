//! The rules of three grid games, with no I/O and no threads.
//!
//! - [`tictactoe`] classifies and solves boards of any m,n,k game.
//! - [`garden`] counts the flowers around each cell of a Flower Field (Minesweeper) garden.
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

mod dice;
mod error;
pub mod garden;
mod grid;
pub mod minefield;
pub mod tictactoe;

pub use error::{Error, ErrorKind};
pub use grid::{Position, Size};
