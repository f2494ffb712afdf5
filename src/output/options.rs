//! What an encoder gets besides the reports.

use super::csv::Csv;
use crate::record::{Key, Palette, Record, Value};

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
    /// The table of csv, with tabs between its fields
    Tsv,
}

impl OutputFormat {
    pub(crate) fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }

    /// How the rows are written, for a format that [is a table](Self::is_table).
    #[inline]
    pub(crate) fn table(self) -> Csv {
        match self {
            Self::Tsv => Csv::TABS,
            _ => Csv::COMMAS,
        }
    }
}

/// What is the same for every record of a run.
#[derive(Clone, Default)]
pub struct EncodeOptions {
    pub with_file: bool,
    /// The names to write under `input`, if that key is written. An empty list means all the
    /// record's fields.
    pub kept: Option<Vec<String>>,
    pub palette: Palette,
    /// Results are pictures, which text sets apart by empty lines.
    pub has_pictures: bool,
    /// Bytes that were encoded once may be copied after that.
    pub uses_memos: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Head<'a> {
    pub line: u64,
    pub id: Option<Value<'a>>,
    pub kept: &'a [(&'a str, Value<'a>)],
}

impl<'a> Head<'a> {
    #[inline]
    pub fn of(record: &'a Record<'a>) -> Self {
        Self {
            line: record.line,
            id: record.get(Key::ID),
            kept: &record.kept,
        }
    }

    /// The kept fields with these names, in their order, or all of them if there are no names.
    pub(super) fn kept_fields(
        self,
        names: &'a [String],
    ) -> impl Iterator<Item = (&'a str, Option<Value<'a>>)> {
        let value_of = move |wanted: &str| {
            self.kept
                .iter()
                .find(|(name, _)| *name == wanted)
                .map(|&(_, value)| value)
        };
        let named = names
            .iter()
            .map(move |name| (name.as_str(), value_of(name)));
        let all = if names.is_empty() { self.kept } else { &[] };
        named.chain(all.iter().map(|&(name, value)| (name, Some(value))))
    }
}
