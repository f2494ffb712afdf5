//! The input formats: where each one's records end, and how they are read.

mod csv;
mod drain;
mod exercism;
mod json;
mod jsonl;
mod lines;
pub mod parts;
mod sniff;
mod text;

use std::ops::ControlFlow;
use std::sync::Arc;

use gridbatch::Error;
use memchr::{memchr_iter, memrchr_iter};

pub(super) use jsonl::read_line as read_json_line;
pub(super) use lines::is_comment;
pub use sniff::FormatName;
pub(super) use sniff::{has_empty_boards, sniff};

use super::cursor::Cursor;
use super::fast::template::Variables;
use super::{Reading, Taker};
use crate::console::Notice;
use crate::model::Record;
use drain::drain;

/// A format, with what the top of the file said about it.
#[derive(Clone)]
pub enum Format {
    Jsonl,
    Json,
    Lines,
    Text { contest: bool },
    Csv(Arc<csv::Table>),
}

/// Reads the records of a chunk.
trait Reader<'a> {
    /// Fills `record` with the next one, and says whether there was one.
    fn next(&mut self, record: &mut Record<'a>) -> bool;

    fn cursor(&mut self) -> &mut Cursor<'a>;

    /// What can vary in `text`, the lines of the last record, without changing how it is read.
    fn variables(&self, text: &'a [u8], record: &Record<'a>) -> Option<Variables<'a>>;
}

impl Format {
    pub(super) fn read<'a>(
        &'a self,
        cursor: Cursor<'a>,
        taker: &mut impl Taker,
    ) -> ControlFlow<()> {
        // The commonest formats get a loop of their own.
        match self {
            Self::Jsonl => drain(&mut jsonl::Records::new(cursor), taker),
            Self::Text { contest } => drain(&mut text::Records::new(cursor, *contest), taker),
            Self::Csv(table) => drain(&mut csv::Records::new(cursor, table), taker),
            Self::Json => drain::<dyn Reader<'a>>(&mut json::Records::new(cursor), taker),
            Self::Lines => drain::<dyn Reader<'a>>(&mut lines::Records(cursor), taker),
        }
    }
}

/// The first lines of a file, from which its format and its header are told.
#[derive(Clone, Copy)]
pub struct Top<'a> {
    pub bytes: &'a [u8],
    /// No more lines will be shown, and the last one may lack its end.
    pub is_all: bool,
    pub first_line: u64,
    /// The first comments of the file, which may have been dropped from `bytes`.
    pub comments: &'a [Vec<u8>],
}

/// How the records of a file are found, and where in its top the first one starts.
pub struct Start {
    pub ends: Ends,
    pub offset: usize,
}

/// Reads what stands above the records. `None` asks for more lines.
pub fn begin(
    format: FormatName,
    top: Top<'_>,
    reading: &Reading,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Option<Start>> {
    let start = |ends: Ends, offset: usize| Start { ends, offset };
    let skipped = lines::skipped_length(top.bytes, reading);
    let has_content = top.is_all || skipped < top.bytes.len();
    Ok(match format {
        FormatName::Lines if top.bytes.is_empty() && !top.is_all => None,
        FormatName::Lines => Some(start(Ends::Lines(Format::Lines), 0)),
        _ if !has_content => None,
        FormatName::Jsonl => Some(start(Ends::Lines(Format::Jsonl), skipped)),
        FormatName::Json => Some(start(Ends::Json(json::Ends::default()), skipped)),
        FormatName::Text => Some(start(Ends::Text(text::Ends::new(top, reading)), 0)),
        FormatName::Csv => csv::find_table(top, reading, notices)?
            .map(|(table, offset)| start(Ends::Csv(csv::Ends::new(table)), offset)),
    })
}

/// Which end of a record to find.
#[derive(Clone, Copy, PartialEq)]
pub enum Which {
    First,
    Last,
}

impl Which {
    /// Tries the ends of the lines from `from` on, in this order, until one gives a place to cut.
    fn among_lines(
        self,
        bytes: &[u8],
        from: usize,
        mut cut: impl FnMut(usize) -> Option<usize>,
    ) -> Option<usize> {
        let after = |at: usize| cut(from + at + 1);
        match self {
            Self::First => memchr_iter(b'\n', &bytes[from..]).find_map(after),
            Self::Last => memrchr_iter(b'\n', &bytes[from..]).find_map(after),
        }
    }
}

/// Finds the ends of records in one file, remembering what it must between reads.
pub enum Ends {
    Lines(Format),
    Json(json::Ends),
    Text(text::Ends),
    Csv(csv::Ends),
}

impl Ends {
    pub fn format(&self) -> Format {
        match self {
            Self::Lines(format) => format.clone(),
            Self::Json(_) => Format::Json,
            Self::Text(ends) => Format::Text {
                contest: ends.is_contest(),
            },
            Self::Csv(ends) => Format::Csv(Arc::clone(&ends.table)),
        }
    }

    /// The end of a record in `bytes`, of which those before `from` have been searched.
    pub fn find(
        &mut self,
        bytes: &[u8],
        from: usize,
        which: Which,
        reading: &Reading,
    ) -> Option<usize> {
        match self {
            Self::Lines(_) => which.among_lines(bytes, from, Some),
            Self::Json(ends) => ends.find(bytes, from, reading.limit),
            Self::Text(ends) => ends.find(bytes, from, which, reading),
            Self::Csv(ends) => ends.find(bytes, from, which),
        }
    }

    /// The end of a record that only the start of the next line shows.
    pub fn find_before_unfinished_line(&self, bytes: &[u8], reading: &Reading) -> Option<usize> {
        let Self::Text(ends) = self else { return None };
        ends.cut_below_spaces(bytes, reading).map(|cut| cut.at)
    }

    /// Whether the first row is past the limit, so that the table must be looked for after it.
    pub fn lacks_a_header(&self) -> bool {
        matches!(self, Self::Csv(ends) if ends.table.is_placeholder())
    }

    /// Notes the bytes of a chunk, and says whether the file goes on after them.
    pub fn pass(&mut self, bytes: &[u8], reading: &Reading, notices: &mut Vec<Notice>) -> bool {
        match self {
            Self::Lines(_) => {}
            Self::Json(ends) => return ends.pass(bytes),
            Self::Text(ends) => ends.pass(bytes, reading),
            Self::Csv(ends) => ends.pass(bytes, reading, notices),
        }
        true
    }

    /// A fault of the file as a whole, and its line. `rest` starts on `line` and holds no end of a record.
    pub fn refusal(
        &mut self,
        rest: &[u8],
        line: u64,
        at_end: bool,
        reading: &Reading,
    ) -> Option<(u64, Error)> {
        match self {
            Self::Json(ends) => ends.refusal(rest, reading.limit).map(|error| (line, error)),
            Self::Text(ends) if at_end => ends.refusal(rest, reading),
            _ => None,
        }
    }
}
