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

pub mod garden;
pub mod minefield;
pub mod puzzle;
pub mod tictactoe;

mod bits;
mod dice;
mod error;
mod grid;

pub use dice::Dice;
pub use error::{Error, ErrorKind};
pub use grid::{Position, Size};
