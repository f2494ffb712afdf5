//! `text`: rows and `key: value` lines, with blank lines between records.

mod comments;
mod draft;
mod ends;
mod headings;
mod layout;
mod line;
mod paragraphs;
mod reader;
mod size_line;

pub use comments::is_board_behind_comment_mark;
pub use ends::Ends;
pub use headings::beyond_headings;
pub use line::{has_board_of_spaces, split_field};
pub use reader::Reader;
pub use size_line::is_numbers;
