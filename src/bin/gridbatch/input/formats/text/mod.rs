//! `text`: rows and `key: value` lines, with blank lines between records.

mod ends;
mod line;
mod reader;

pub use ends::Ends;
pub use line::{has_board_of_spaces, split_field};
pub use reader::Reader;
