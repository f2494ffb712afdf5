//! `csv`: a table with a board column, or with a column for each cell or move. `arff` is
//! such a table too, with another header and other quotes.

mod arff;
mod cell_columns;
mod fields;
mod header;
mod places;
mod quotes;
mod reader;
mod search;
mod table;
mod title;

pub use arff::{find_arff_table, starts_as_arff};
pub use quotes::Ends;
pub use reader::{Reader, other_header};
#[cfg(feature = "cli")]
pub use search::DELIMITERS;
pub use search::{declared_delimiter, find_table, has_fields, is_header};
pub use table::Table;
