//! How records are to be read, and what the reading has to say.

use super::cells::CellTable;
use super::names::{Keep, Names};
use super::symbols::Symbols;
use crate::record::{Key, Syntax};

/// Room in the buffer besides a record: for line ends, and for lines that may yet prove blank.
pub const SLACK: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub syntax: Syntax,
    pub names: Names,
    pub cells: CellTable,
    pub from: Option<InputFormat>,
    pub delimiter: Option<u8>,
    /// The number of lines that `--skip-lines` drops from each file.
    pub skipped_lines: u32,
    /// Each board is drawn with labels for its rows and columns.
    pub has_axes: bool,
    /// The most bytes in a record.
    pub limit: usize,
    /// The bytes that one read asks for, if that is not left to the format.
    pub read_size: Option<usize>,
    pub fast_path: FastPathMode,
}

impl ReadOptions {
    /// `chosen` are the fields that have other names than usual.
    pub fn new(syntax: Syntax, chosen: Vec<(Key, String)>, keep: Keep, symbols: Symbols) -> Self {
        Self {
            syntax,
            names: Names::new(&syntax, chosen, keep),
            cells: CellTable::new(&syntax, symbols),
            from: None,
            delimiter: None,
            skipped_lines: 0,
            has_axes: false,
            limit: 128 << 20,
            read_size: None,
            fast_path: FastPathMode::On,
        }
    }
}

/// How records are written in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum InputFormat {
    /// An object or a bare board on each line
    Jsonl,
    /// JSON values in any layout, a list of objects, or Exercism's canonical data
    Json,
    /// A table with a board column, or a column for each cell
    Csv,
    /// Weka's format: a table whose header is its @attribute lines
    Arff,
    /// Rows and `key: value` lines, with blank lines between records
    Text,
    /// A board on each line, as one string
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum FastPathMode {
    On,
    Off,
    /// Off, and serde_json reads every record of JSON
    Plainest,
    /// On, and standard error says how many records of each chunk took it
    Trace,
}

impl FastPathMode {
    pub fn is_on(self) -> bool {
        matches!(self, Self::On | Self::Trace)
    }
}

/// Something to say about a file. It travels with the records, so that it comes out in order.
#[derive(Clone, Debug)]
pub enum Notice {
    Note(String),
    /// The file could not be read to its end.
    Failure(String),
}

impl Notice {
    pub fn failure(&self) -> Option<&str> {
        match self {
            Self::Note(_) => None,
            Self::Failure(cause) => Some(cause),
        }
    }
}
