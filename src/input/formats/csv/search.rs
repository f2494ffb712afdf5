//! Where a table starts, and with which delimiter.

use std::collections::HashSet;

use anyhow::{bail, ensure};

use super::cell_columns;
use super::fields::{has_several_rows, split_top_row};
use super::header::{
    headless_table, no_table, review_columns, rule_out_a_game, table_starting_with,
};
use super::quotes::Quotes;
use super::table::Table;
use super::title::{holds_a_cell, is_title, is_unused_header};
use crate::input::lines::{FENCE, count_lines, is_comment, line_at, skipped_length, without_end};
use crate::input::{Notice, ReadOptions, SLACK, Top};
use crate::record::Key;

/// A table must start within this many lines, blank ones and comments aside.
const LEADING_LINES: usize = 20;
pub const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The number of tabs between the nine cells of an empty board. Such a line is a row, and not
/// indentation.
const TABS_OF_AN_EMPTY_BOARD: usize = 8;

/// A table that may start on a line, and the bytes of that line that are its header. A header
/// that is a comment above the line takes none.
type Candidate = (Table, usize);

enum Probe {
    NeedsMore,
    /// The row is past the limit, when it is read with this delimiter.
    Oversize(u8),
    Table(Box<Candidate>),
    /// The row starts no table. These are its fields, with the delimiter that gives the most.
    Other(Vec<String>, u8),
}

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a [u8],
    start: usize,
    number: u64,
}

/// The table, and where its first row of data starts. `None` asks for more lines.
pub fn find_table(
    top: Top<'_>,
    options: &ReadOptions,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Option<(Table, usize)>> {
    let (first, next) = line_at(top.bytes, skipped_length(top.bytes, options));
    let Some(delimiter) = declared_delimiter(first) else {
        return search(top, options, notices);
    };
    let options = ReadOptions {
        delimiter: options.delimiter.or(Some(delimiter)),
        ..options.clone()
    };
    let below = Top {
        bytes: &top.bytes[next..],
        first_line: top.first_line + count_lines(&top.bytes[..next]),
        ..top
    };
    let Some((mut table, offset)) = search(below, &options, notices)? else {
        return Ok(None);
    };
    table.header_lines.insert(first.to_vec());
    Ok(Some((table, next + offset)))
}

/// The separator that a line such as `sep=;` declares. A spreadsheet may have saved it with quotes
/// or with more separators.
pub fn declared_delimiter(line: &[u8]) -> Option<u8> {
    let (key, value) = line
        .strip_prefix(b"\"")
        .unwrap_or(line)
        .split_at_checked("sep=".len())?;
    let (&delimiter, rest) = value.split_first()?;
    let is_padding = |&byte: &u8| byte == delimiter || b"\" ".contains(&byte);
    let is_declaration = key.eq_ignore_ascii_case(b"sep=") && rest.iter().all(is_padding);
    (is_declaration && delimiter.is_ascii() && delimiter != b'"').then_some(delimiter)
}

fn search(
    top: Top<'_>,
    options: &ReadOptions,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Option<(Table, usize)>> {
    let mut at = 0;
    let mut above = Vec::new();
    // The table that a row with too few cells would start.
    let mut of_short_row = None;
    let mut widest = Vec::new();
    // A line of tabs can be a row of empty cells. Probing is slow, and blank lines can be many.
    let mut probed_blanks = HashSet::new();
    for number in top.first_line.. {
        if at == top.bytes.len() || above.len() == LEADING_LINES {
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
        let line = Line {
            text,
            start,
            number,
        };
        match probe(&top.bytes[start..], top, options)? {
            Probe::NeedsMore => return Ok(None),
            Probe::Oversize(delimiter) => return Ok(Some((Table::placeholder(delimiter), start))),
            Probe::Table(found) => return settle(*found, line, &above, top, options, notices),
            Probe::Other(fields, delimiter) => {
                if of_short_row.is_none() && fields.len() > 1 && holds_a_cell(&fields, options) {
                    let table = headless_table(&fields, delimiter, options);
                    of_short_row = table.map(|table| (table, line, above.len()));
                }
                if fields.len() > widest.len() {
                    widest = fields;
                }
            }
        }
        if !is_blank {
            above.push(line);
        }
    }
    if above.is_empty() || above.len() < LEADING_LINES && !top.is_all {
        return Ok(None);
    }
    if let Some((table, line, count)) = of_short_row.filter(|_| !options.names.wants_only_moves()) {
        return settle((table, 0), line, &above[..count], top, options, notices);
    }
    if above.iter().all(|line| is_quoted_whole(line.text, options)) {
        bail!(
            "every row is in quotes as a whole, so it is one field; take the outer quotes off, or \
             split the column in the spreadsheet and save it again"
        );
    }
    Err(no_table(&widest, options))
}

/// Chooses the columns of the table that was found on the line `first`, and says where its rows start.
fn settle(
    (mut table, header_length): Candidate,
    first: Line<'_>,
    above: &[Line<'_>],
    top: Top<'_>,
    options: &ReadOptions,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Option<(Table, usize)>> {
    let fields = |line: &Line<'_>| split_top_row(line.text, table.delimiter);
    if let Some(names) = above.last().map(fields)
        && is_unused_header(&names, &fields(&first), &table, options)
    {
        return Err(no_table(&names, options));
    }
    if top.comments.iter().any(|line| line.starts_with(FENCE)) {
        table.header_lines.insert(FENCE.into());
    }
    let below = &top.bytes[first.start + header_length..];
    let delimiter = table.delimiter;
    let rows = || first_rows(below, delimiter, top.is_all, options);
    if !rule_out_a_game(&table, rows(), top.is_all, options)? {
        return Ok(None);
    }
    let notes = review_columns(&table, options)?;
    if !cell_columns::choose(&mut table, rows(), top.is_all, options)? {
        return Ok(None);
    }
    let is_skippable =
        |line: &&Line<'_>| is_title(&split_top_row(line.text, delimiter), &table, options);
    let titles = above.iter().take_while(is_skippable).count();
    let start = *above.get(titles).unwrap_or(&first);
    ensure!(
        titles == above.len() || header_length == 0,
        "line {} holds cells, but the header is on line {}; --skip-lines {} drops what is above it",
        start.number,
        first.number,
        first.number - 1
    );
    let is_commented = table.has_header && header_length == 0;
    if titles > 0 || top.comments.len() > usize::from(is_commented) {
        let note = format!(
            "the table starts on line {}; what is above it was skipped",
            start.number
        );
        notices.push(Notice::Note(note));
    }
    notices.extend(notes);
    Ok(Some((table, start.start + header_length)))
}

/// The fields of the whole rows that hold anything, and are within the limit.
fn first_rows(
    mut rest: &[u8],
    delimiter: u8,
    is_all: bool,
    options: &ReadOptions,
) -> impl Iterator<Item = Vec<String>> {
    let rows = std::iter::from_fn(move || {
        let length = Quotes::new(delimiter)
            .row_end(rest)
            .or(is_all.then_some(rest.len()))?;
        rest.split_off(..length).filter(|row| !row.is_empty())
    });
    rows.filter(|row| row.len() <= options.limit)
        .map(move |row| split_top_row(row, delimiter))
        .filter(|fields| fields.iter().any(|field| !field.is_empty()))
}

/// Whether a line is one quoted field with separators in it.
fn is_quoted_whole(line: &[u8], options: &ReadOptions) -> bool {
    let hides = |&delimiter: &u8| match &split_top_row(line, delimiter)[..] {
        [only] => only.as_bytes().contains(&delimiter),
        _ => false,
    };
    delimiters(options).iter().any(hides)
}

/// Reads the first row of `rest` with each delimiter. The one that gives the most columns wins.
fn probe(rest: &[u8], top: Top<'_>, options: &ReadOptions) -> anyhow::Result<Probe> {
    let mut best: Option<Candidate> = None;
    let mut widest = (Vec::new(), DELIMITERS[0]);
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
        let candidate = match table_starting_with(&fields, delimiter, options) {
            Some(mut table) if table.has_header => {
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
                if header_length > 0 && !(table.moves.is_some() && table.has_only_numbers()) {
                    table.header_lines.insert(without_end(row).to_vec());
                }
                Some((table, header_length))
            }
            data => commented_header(top.comments, fields.len(), delimiter, options)
                .or(data)
                .map(|table| (table, 0)),
        };
        let rank =
            |(table, length): &Candidate| (*length > 0 || !table.has_header, table.names.len());
        if candidate.as_ref().map(rank) > best.as_ref().map(rank) {
            best = candidate;
        }
        if fields.len() > widest.0.len() {
            widest = (fields, delimiter);
        }
    }
    let best = best.map(Box::new);
    Ok(best.map_or(Probe::Other(widest.0, widest.1), Probe::Table))
}

/// numpy writes its header as a comment. It must have a name for each field of the row below.
fn commented_header(
    comments: &[Vec<u8>],
    width: usize,
    delimiter: u8,
    options: &ReadOptions,
) -> Option<Table> {
    let mut tables = comments.iter().filter_map(|line| {
        let mut table = table_starting_with(&split_top_row(line, delimiter), delimiter, options)?;
        table.header_lines.insert(line.clone());
        Some(table)
    });
    tables.find(|table| table.has_header && table.names.len() == width)
}

/// Whether a line can start a table, or has the settings of a script as its names.
pub fn is_header(line: &[u8], options: &ReadOptions) -> bool {
    let is_setting = |name: &String| options.names.keys_for(name).iter().any(Key::is_own);
    DELIMITERS.iter().any(|&delimiter| {
        let fields = split_top_row(line, delimiter);
        table_starting_with(&fields, delimiter, options).is_some()
            || options.syntax.is_board_optional && fields.iter().any(is_setting)
    })
}

fn delimiters(options: &ReadOptions) -> &[u8] {
    options
        .delimiter
        .as_ref()
        .map_or(&DELIMITERS, std::slice::from_ref)
}

/// Whether a separator stands between fields: outside a JSON string, and not as mere indentation.
pub fn has_fields(line: &[u8]) -> bool {
    let tabs = line.iter().filter(|&&byte| byte == b'\t').count();
    let has_separator = line.contains(&b',')
        || line.contains(&b';')
        || line.trim_ascii().contains(&b'\t')
        || tabs >= TABS_OF_AN_EMPTY_BOARD;
    has_separator && serde_json::from_slice::<String>(line).is_err()
}
