//! How records are to be written.

use crate::record::palette::Palette;

/// How results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum OutputFormat {
    /// A JSON object on each line
    Jsonl,
    /// A table with a fixed header
    Csv,
    /// For people
    Text,
}

/// What is the same for every record of a run.
#[derive(Clone, Default)]
pub struct EncodeOptions {
    pub with_file: bool,
    /// The names under `input`, if it is written. With none, they are all that the record has.
    pub kept: Option<Vec<String>>,
    pub palette: Palette,
    /// Results are pictures, which text sets apart by empty lines.
    pub has_pictures: bool,
    /// Bytes that were encoded once may be copied after that.
    pub uses_memos: bool,
}
