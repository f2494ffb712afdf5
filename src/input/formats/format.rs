//! The one place that lists the formats, and passes each call on to the right one.

use std::sync::Arc;

use super::{csv, json, lines, text};
use crate::input::lines::{WhichEnd, count_lines, skipped_length};
use crate::input::{Cursor, InputFormat, Notice, ReadOptions, RecordReader, Top};
use crate::rules::Error;

/// The format of a chunk, with what the file before it says about how to read it.
#[derive(Clone)]
pub enum ChunkFormat {
    Jsonl,
    Json { starts_in_list: bool },
    Lines,
    Text { is_contest: bool },
    Csv(Arc<csv::Table>),
}

impl ChunkFormat {
    /// `column` says how many bytes of the first line are in earlier chunks.
    pub fn reader<'a>(
        &'a self,
        cursor: Cursor<'a>,
        column: usize,
    ) -> Box<dyn RecordReader<'a> + 'a> {
        match self {
            Self::Jsonl => Box::new(lines::Reader::new(cursor, true)),
            Self::Json { starts_in_list } => {
                Box::new(json::Reader::new(cursor, *starts_in_list, column))
            }
            Self::Lines => Box::new(lines::Reader::new(cursor, false)),
            Self::Text { is_contest } => Box::new(text::Reader::new(cursor, *is_contest)),
            Self::Csv(table) => Box::new(csv::Reader::new(cursor, table)),
        }
    }
}

/// How the records of a file are found, and where in its top the first one starts.
pub struct Start {
    pub ends: RecordEnds,
    pub offset: usize,
}

impl Start {
    /// Reads what stands above the records. `None` asks for more lines.
    pub fn find(
        format: InputFormat,
        top: Top<'_>,
        options: &ReadOptions,
        notices: &mut Vec<Notice>,
    ) -> anyhow::Result<Option<Self>> {
        // In `lines`, a blank line can be a board.
        let skipped = if format == InputFormat::Lines {
            0
        } else {
            skipped_length(top.bytes, options)
        };
        if skipped == top.bytes.len() && !top.is_all {
            return Ok(None);
        }
        let (ends, offset) = match format {
            InputFormat::Lines => (RecordEnds::Lines(ChunkFormat::Lines), 0),
            InputFormat::Jsonl => (RecordEnds::Lines(ChunkFormat::Jsonl), skipped),
            InputFormat::Json => (RecordEnds::json(), skipped),
            InputFormat::Text => (RecordEnds::Text(text::Ends::new(top, options)), 0),
            InputFormat::Csv | InputFormat::Arff => {
                let found = if format == InputFormat::Arff {
                    csv::find_arff_table(top, options, notices)?
                } else {
                    csv::find_table(top, options, notices)?
                };
                let Some((table, offset)) = found else {
                    return Ok(None);
                };
                (RecordEnds::Csv(csv::Ends::new(table)), offset)
            }
        };
        Ok(Some(Self { ends, offset }))
    }
}

/// Finds the ends of records in one file, remembering what it must between reads.
pub enum RecordEnds {
    /// Each line is a record of this format.
    Lines(ChunkFormat),
    Json(json::Ends),
    Text(text::Ends),
    Csv(csv::Ends),
}

impl RecordEnds {
    pub fn json() -> Self {
        Self::Json(json::Ends::default())
    }

    /// The format of what follows the last end that was found.
    pub fn format(&self) -> ChunkFormat {
        match self {
            Self::Lines(format) => format.clone(),
            Self::Json(ends) => ChunkFormat::Json {
                starts_in_list: ends.is_cut_in_list,
            },
            Self::Text(ends) => ChunkFormat::Text {
                is_contest: ends.is_contest(),
            },
            Self::Csv(ends) => ChunkFormat::Csv(Arc::clone(&ends.table)),
        }
    }

    /// The end of a record in `bytes`, of which those before `from` have been searched.
    pub fn find(
        &mut self,
        bytes: &[u8],
        from: usize,
        which: WhichEnd,
        options: &ReadOptions,
    ) -> Option<usize> {
        match self {
            Self::Lines(_) => which.among_lines(bytes, from, Some),
            Self::Json(ends) => ends.find(bytes, from, which),
            Self::Text(ends) => ends.find(bytes, from, which, options),
            Self::Csv(ends) => ends.find(bytes, from, which),
        }
    }

    /// A place to cut bytes that are past the limit without an end, if they are no single record after all.
    pub fn find_in_overfull(&self, bytes: &[u8], options: &ReadOptions) -> Option<usize> {
        match self {
            Self::Json(ends) => ends
                .has_syntax_error(bytes, options.limit)
                .then_some(bytes.len()),
            Self::Text(ends) => ends.cut_below_spaces(bytes, options).map(|cut| cut.at),
            Self::Lines(_) | Self::Csv(_) => None,
        }
    }

    /// Where the first record of `bytes` starts.
    pub fn record_start(&self, bytes: &[u8], options: &ReadOptions) -> usize {
        match self {
            Self::Json(ends) => ends.record_start(bytes),
            Self::Text(ends) => ends.record_start(bytes, options),
            Self::Lines(_) | Self::Csv(_) => 0,
        }
    }

    /// Whether the first row is past the limit, so that the table must be looked for after it.
    pub fn lacks_a_header(&self) -> bool {
        matches!(self, Self::Csv(ends) if ends.table.is_placeholder())
    }

    /// Takes note of the bytes of a chunk, which start on `line`. If the file cannot be read past
    /// some place in them, gives that place and the cause.
    pub fn pass(
        &mut self,
        bytes: &[u8],
        line: u64,
        options: &ReadOptions,
    ) -> Option<(usize, String)> {
        match self {
            Self::Text(ends) => ends.pass(bytes, options),
            Self::Csv(ends) => {
                let at = ends.find_other_header(bytes)?;
                return Some((at, csv::other_header(line + count_lines(&bytes[..at]))));
            }
            Self::Lines(_) | Self::Json(_) => {}
        }
        None
    }

    /// A fault that only the end of the file shows, and its line. `rest` is what is left, from `line` on.
    pub fn fault_at_end(
        &mut self,
        rest: &[u8],
        line: u64,
        options: &ReadOptions,
    ) -> Option<(u64, Error)> {
        match self {
            Self::Json(ends) => ends.fault_at_end(rest).map(|error| (line, error)),
            Self::Text(ends) => ends.fault_at_end(rest, options),
            Self::Lines(_) | Self::Csv(_) => None,
        }
    }
}
