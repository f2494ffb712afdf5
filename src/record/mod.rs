//! What travels between the stages and the games: records in, reports out.

pub mod json;
pub mod masks;
pub mod notation;

mod axes;
mod datum;
mod display;
mod input_record;
mod move_object;
mod number;
#[cfg(feature = "cli")]
mod owned_value;
mod report;
mod syntax;
mod text_grid;
mod value;
mod word;

pub use axes::{Axes, Axis};
pub use datum::{Datum, Figure, Out, Picture};
pub use display::{BAD, FAINT, GOOD, Palette, STRONG, clipped, excerpt, printable};
pub use input_record::{Mover, Record, Role, SmallBoard, unreadable};
pub use move_object::MoveObject;
pub use notation::Notation;
pub use number::{whole_digits, without_fraction};
pub use report::{Fields, Report};
pub use syntax::{CellKind, Key, KeySet, MoveUse, Syntax, letters_and_digits};
pub use text_grid::TextGrid;
pub use value::{Value, with_line_breaks};
pub use word::{Tally, Word, WordSet, WordSlot};
#[cfg(feature = "cli")]
pub use {display::clipped_to, owned_value::OwnedValue};
