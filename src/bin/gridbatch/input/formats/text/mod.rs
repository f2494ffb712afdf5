//! `text`: rows and `key: value` lines, with blank lines between records.

mod drawing;
mod ends;
mod line;
mod reader;
mod rows;

pub use drawing::{has_bars, is_rule};
pub use ends::Ends;
pub use line::{has_board_of_spaces, split_field};
pub use reader::Reader;
