//! The minefield game: walk past mines to destroy them, and do not step on one.
//!
//! ```
//! use gridbatch::Position;
//! use gridbatch::minefield::{Field, Game};
//!
//! let mut field = Field::from_rows(&["111.", "....", "222."])?;
//! let mut game = Game::new(&mut field, Position::new(1, 3))?;
//! assert_eq!(game.step(Position::new(1, 2))?.points(), 2);
//! assert_eq!(game.step(Position::new(0, 0))?.points(), -3);
//! assert_eq!((game.score(), game.field().cells_left()), (-1, 3));
//! # Ok::<(), gridbatch::Error>(())
//! ```

mod field;
mod game;
mod placement;
mod read;
mod script;
mod validity;

pub use field::Field;
pub use game::{Game, Step};
pub use placement::{Layout, Orientation};
pub use script::{Ending, Outcome, QUIT, Script};
pub(crate) use validity::Defect;
