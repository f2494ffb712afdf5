//! Where a table starts, and with which delimiter.

use std::collections::HashSet;

use anyhow::{bail, ensure};

use super::fields::{has_several_rows, split_top_row};
use super::quotes::Quotes;
use super::table::{Table, listed};
use crate::console::Notice;
use crate::input::formats::top::Top;
use crate::input::lines::{is_comment, line_at};
use crate::input::options::{ReadOptions, SLACK};
use crate::model::Key;

/// A table must start within this many lines, blank ones and comments aside.
const LEADING_LINES: usize = 20;
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// A table that may start on a line.
struct Candidate {
    table: Table,
    /// The bytes of that line that are the header, and so no record.
    header_length: usize,
    /// The header is one of the comments above.
    is_commented: bool,
}

enum Probe {
    NeedsMore,
    /// The row is past the limit, when it is read with this delimiter.
    Oversize(u8),
    Table(Candidate),
    /// The row is neither a header nor data. These are its fields.
    Other(Vec<String>),
}

/// The table, and where its first row of data starts. `None` asks for more lines.
pub fn find_table(
    top: Top<'_>,
    options: &ReadOptions,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Option<(Table, usize)>> {
    let mut at = 0;
    let mut titles = 0;
    let mut widest = Vec::new();
    // A line of tabs can be a row of empty cells. Probing is slow, and blank lines can be many.
    let mut probed_blanks = HashSet::new();
    for line in top.first_line.. {
        if at == top.bytes.len() || titles == LEADING_LINES {
            break;
        }
        let start = at;
        let (text, next) = line_at(top.bytes, start);
        at = next;
        let is_blank = text.trim_ascii().is_empty();
        let is_known_blank = is_blank && !probed_blanks.insert(text);
        if text.is_empty() || is_known_blank || is_comment(text, options) {
            continue;
        }
        match probe(&top.bytes[start..], top, options)? {
            Probe::NeedsMore => return Ok(None),
            Probe::Oversize(delimiter) => return Ok(Some((Table::placeholder(delimiter), start))),
            Probe::Table(found) => {
                if titles > 0 || top.comments.len() > usize::from(found.is_commented) {
                    let note =
                        format!("the table starts on line {line}; what is above it was skipped");
                    notices.push(Notice::Note(note));
                }
                found.table.check_names(options, notices)?;
                return Ok(Some((found.table, start + found.header_length)));
            }
            Probe::Other(fields) if fields.len() > widest.len() => widest = fields,
            Probe::Other(_) => {}
        }
        titles += usize::from(!is_blank);
    }
    if titles == 0 || titles < LEADING_LINES && !top.is_all {
        return Ok(None);
    }
    let wanted = options.names.of(Key::BOARD).unwrap_or_default();
    bail!(
        "no column is called {wanted:?}; the columns are {}, and --board NAME picks one",
        listed(&widest)
    )
}

/// Reads the first row of `rest` with each delimiter. The one that gives the most columns wins.
fn probe(rest: &[u8], top: Top<'_>, options: &ReadOptions) -> anyhow::Result<Probe> {
    let mut best: Option<Candidate> = None;
    let mut widest = Vec::new();
    for &delimiter in delimiters(options) {
        let mut quotes = Quotes::new(delimiter);
        let end = quotes.row_end(rest);
        let row = &rest[..end.unwrap_or(rest.len())];
        if row.len() > options.limit.max(SLACK) {
            return Ok(Probe::Oversize(delimiter));
        }
        if end.is_none() && !top.is_all {
            return Ok(Probe::NeedsMore);
        }
        let fields = split_top_row(row, delimiter);
        let candidate = match Table::starting_with(&fields, delimiter, options) {
            Some(table) if table.has_header => {
                // A header whose quote takes the rows below goes to the reader, which reports that.
                let header_length = if quotes.has_strayed(row) {
                    0
                } else {
                    row.len()
                };
                ensure!(
                    !has_several_rows(&row[..header_length], table.delimiter),
                    "the header ends in CR, but a line above it ends in LF; save the file with one kind of line end"
                );
                Some(Candidate {
                    table,
                    header_length,
                    is_commented: false,
                })
            }
            data => {
                let headless = data.map(|table| Candidate {
                    table,
                    header_length: 0,
                    is_commented: false,
                });
                commented_header(top.comments, fields.len(), delimiter, options).or(headless)
            }
        };
        let rank = |candidate: &Candidate| (!candidate.is_commented, candidate.table.names.len());
        if candidate.as_ref().map(rank) > best.as_ref().map(rank) {
            best = candidate;
        }
        if fields.len() > widest.len() {
            widest = fields;
        }
    }
    Ok(best.map_or(Probe::Other(widest), Probe::Table))
}

/// numpy writes its header as a comment. It must have a name for each field of the row below.
fn commented_header(
    comments: &[Vec<u8>],
    width: usize,
    delimiter: u8,
    options: &ReadOptions,
) -> Option<Candidate> {
    let mut tables = comments.iter().filter_map(|line| {
        Table::starting_with(&split_top_row(line, delimiter), delimiter, options)
    });
    let table = tables.find(|table| table.has_header && table.names.len() == width)?;
    Some(Candidate {
        table,
        header_length: 0,
        is_commented: true,
    })
}

/// Whether a line can start a table.
pub fn is_header(line: &[u8], options: &ReadOptions) -> bool {
    DELIMITERS.iter().any(|&delimiter| {
        Table::starting_with(&split_top_row(line, delimiter), delimiter, options).is_some()
    })
}

fn delimiters(options: &ReadOptions) -> &[u8] {
    options
        .delimiter
        .as_ref()
        .map_or(&DELIMITERS, std::slice::from_ref)
}
