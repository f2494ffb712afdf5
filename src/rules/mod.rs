//! The rules of the games, with no I/O and no threads.

pub mod garden;
pub mod minefield;
pub mod puzzle;
pub mod tictactoe;

mod bits;
mod dice;
mod error;
mod grid;
mod text;

pub use dice::Dice;
pub use error::{Error, ErrorKind};
pub use grid::{Move, Position, Size};
pub(crate) use text::split_rows;
