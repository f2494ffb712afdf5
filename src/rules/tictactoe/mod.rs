//! Tic-tac-toe and its larger relatives, the m,n,k games.
//!
//! X starts, unless [`Rules::with_first`] says otherwise.
//!
//! ```
//! use gridbatch::tictactoe::{Board, Mark, Rules, State};
//! use gridbatch::ErrorKind;
//!
//! let state = |rows: &[&str]| Board::from_rows(Rules::CLASSIC, rows)?.state();
//! assert_eq!(state(&["X  ", " XO", "OX "]), Ok(State::Ongoing(Mark::O)));
//! assert_eq!(state(&["XX.", "...", "..."]), Err(ErrorKind::XWentTwice.into()));
//! ```

mod board;
mod lines;
mod rules;
mod solver;
mod state;
mod symmetry;

pub use board::Board;
pub use rules::{Mark, Rules};
pub use solver::{Blunder, Solution, Solver};
pub use state::State;
