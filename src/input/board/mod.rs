//! Converts every way of writing a board to the rows that the rules read.

mod array;
mod axes;
mod drawing;
mod typed;
mod value;

pub use axes::{AXES_HINT, is_line_of_labels};
pub use drawing::{has_bars, is_rule};
pub use typed::is_spaced_board;
