//! The input formats: where each one's records end, and how they are read.

mod csv;
mod format;
mod json;
mod lines;
mod next_lines;
mod sniff;
mod text;

#[cfg(feature = "cli")]
pub use csv::DELIMITERS;
pub use format::{ChunkFormat, RecordEnds, Start};
#[cfg(feature = "python")]
pub use json::read_value;
pub use sniff::{has_empty_boards, sniff, starts_as_json};
pub use text::beyond_headings;
