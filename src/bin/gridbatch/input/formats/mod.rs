//! The input formats: where each one's records end, and how they are read.

mod csv;
mod drain;
mod json;
mod jsonl;
mod lines;
mod sniff;
mod text;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use gridbatch::Error;
use memchr::{memchr_iter, memrchr_iter};

pub(super) use jsonl::read_line as read_json_line;
pub use sniff::FormatName;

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
    pub(super) fn read<'a>(&'a self, cursor: Cursor<'a>, taker: &mut impl Taker) -> ControlFlow<()> {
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

/// Picks the format from the top of a file, and says how many bytes precede its records.
/// `None` asks for more, unless the bytes are all that there will be.
pub fn begin(
    top: &[u8],
    is_all: bool,
    path: &Path,
    reading: &Reading,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Option<(Ends, usize)>> {
    let top = if is_all { top } else { &top[..memchr::memrchr(b'\n', top).map_or(0, |end| end + 1)] };
    Ok(match sniff::format(top, is_all, path, reading) {
        None => None,
        Some(FormatName::Jsonl) => Some((Ends::Lines(Format::Jsonl), 0)),
        Some(FormatName::Lines) => Some((Ends::Lines(Format::Lines), 0)),
        Some(FormatName::Json) => Some((Ends::Json(json::Ends::default()), lines::skipped_length(top, reading))),
        Some(FormatName::Text) => text::Ends::new(top, is_all, reading).map(|ends| (Ends::Text(ends), 0)),
        Some(FormatName::Csv) => csv::Table::find(top, is_all, reading, notices)?
            .map(|(table, start)| (Ends::Csv(csv::Ends::new(table)), start)),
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
    fn among_lines(self, bytes: &[u8], from: usize, mut cut: impl FnMut(usize) -> Option<usize>) -> Option<usize> {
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
            Self::Text(ends) => Format::Text { contest: ends.is_contest() },
            Self::Csv(ends) => Format::Csv(Arc::clone(&ends.table)),
        }
    }

    /// The end of a record in `bytes`, of which those before `from` have been searched.
    pub fn find(&mut self, bytes: &[u8], from: usize, which: Which, reading: &Reading) -> Option<usize> {
        match self {
            Self::Lines(_) => which.among_lines(bytes, from, Some),
            Self::Json(ends) => ends.find(bytes, from, reading.limit),
            Self::Text(ends) => which.among_lines(bytes, from, |end| ends.cut(&bytes[..end], reading)),
            Self::Csv(ends) => ends.find(bytes, from, which),
        }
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
    pub fn refusal(&mut self, rest: &[u8], line: u64, at_end: bool, reading: &Reading) -> Option<(u64, Error)> {
        match self {
            Self::Json(ends) => ends.refusal(rest, reading.limit).map(|error| (line, error)),
            Self::Text(ends) if at_end => ends.refusal(rest, reading),
            _ => None,
        }
    }
}
