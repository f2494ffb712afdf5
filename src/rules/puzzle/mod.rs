//! Gardens that are partly opened: which hidden cells are certain, and the chances of the others.
//!
//! A *layout* is a choice of flowers among the hidden cells that fits every count, and the total
//! if that is known. Every answer is exact about all the layouts.
//!
//! ```
//! use gridbatch::Position;
//! use gridbatch::puzzle::{Puzzle, Solver, State};
//!
//! let puzzle = Puzzle::from_rows(&["???", "121"])?;
//! let deduction = Solver::new().deduce(&puzzle, None)?;
//! assert_eq!(deduction.state(), State::Safe);
//! assert_eq!(deduction.safe(), [Position::new(0, 1)]);
//! # Ok::<(), gridbatch::Error>(())
//! ```

mod autoplay;
mod budget;
mod cells;
mod census;
mod deduction;
mod frontier;
mod graph;
mod knowledge;
mod order;
mod play;
mod player;
#[cfg(feature = "cli")]
mod repair;
mod solver;
mod toss;
mod weight;

pub use autoplay::Round;
pub use cells::{Cell, Puzzle};
pub use deduction::{Deduction, State};
pub use play::Play;
pub use player::Player;
#[cfg(feature = "cli")]
pub(crate) use repair::repair;
pub use solver::Solver;
#[cfg(feature = "cli")]
pub(crate) use toss::has_coin_toss;
