//! `csv`: a table with a board column, or with a column for each cell.

mod ends;
mod fields;
mod quotes;
mod reader;
mod search;
mod table;

pub use ends::Ends;
pub use reader::Reader;
pub use search::{find_table, is_header};
pub use table::Table;
