//! `csv`: a table with a board column, or with a column for each cell.

mod rows;
mod search;
mod table;

use std::sync::Arc;

use gridbatch::{Error, ErrorKind, Position};
use memchr::{memchr, memrchr};

pub use search::{find_table, names_a_script_key};
pub use table::Table;

use super::{Reader, Which};
use crate::console::Notice;
use crate::input::cursor::{Cursor, Stops, check_utf8, count_lines, without_end};
use crate::input::fast::template::{Extent, Variables};
use crate::input::{Context, Reading};
use crate::model::{Game, Key, Record, Value};
use rows::{Quotes, Splitter};

/// Finds the ends of rows.
pub struct Ends {
    pub table: Arc<Table>,
    quotes: Quotes,
    has_seen_a_row: bool,
}

impl Ends {
    pub fn new(table: Table) -> Self {
        Self {
            quotes: Quotes::new(table.delimiter),
            table: Arc::new(table),
            has_seen_a_row: false,
        }
    }

    pub fn find(&mut self, bytes: &[u8], from: usize, which: Which) -> Option<usize> {
        let (mut at, mut end) = (from, None);
        if which == Which::Last && !self.quotes.is_open() && memchr(b'"', &bytes[from..]).is_none()
        {
            at += memrchr(b'\n', &bytes[from..]).unwrap_or(0);
        }
        while let Some(length) = self.quotes.row_end(&bytes[at..]) {
            at += length;
            end = Some(at);
            if which == Which::First {
                break;
            }
        }
        end
    }

    pub fn pass(&mut self, bytes: &[u8], reading: &Reading, notices: &mut Vec<Notice>) {
        if !self.has_seen_a_row
            && let Some(row) = super::lines::lines(bytes).find(|line| !line.is_empty())
        {
            self.has_seen_a_row = true;
            notices.extend(self.table.doubt(row, reading).map(Notice::Note));
        }
    }
}

pub struct Records<'a> {
    cursor: Cursor<'a>,
    table: &'a Table,
    splitter: Splitter,
    fields: Vec<&'a [u8]>,
}

impl<'a> Records<'a> {
    pub fn new(cursor: Cursor<'a>, table: &'a Table) -> Self {
        Self {
            cursor,
            table,
            splitter: Splitter::new(table.delimiter),
            fields: Vec::new(),
        }
    }

    #[inline(always)]
    fn is_at_oversize_row(&self) -> bool {
        self.cursor.may_exceed_limit && {
            let rest = &self.cursor.text()[self.cursor.at..];
            let length = Quotes::new(self.table.delimiter)
                .row_end(rest)
                .unwrap_or(rest.len());
            self.cursor.check_size(&rest[..length]).is_err()
        }
    }

    /// Splits the next row if it has quotes only around whole fields, and no line break in them.
    #[inline(always)]
    fn split_quickly(&mut self) -> Option<()> {
        let stops = unquoted_stops(self.table.delimiter);
        let (bytes, mut start) = (self.cursor.bytes, self.cursor.at);
        loop {
            let mut stop = stops.find(bytes, start);
            if stop == start && bytes[stop] == b'"' {
                stop = Stops {
                    others: [b'"'; 2],
                    ..stops
                }
                .find(bytes, start + 1);
                self.fields.push(&bytes[start + 1..stop]);
                stop = (bytes[stop] == b'"').then_some(stop + 1)?;
            } else {
                self.fields.push(&bytes[start..stop]);
            }
            start = stop + 1;
            self.cursor.at = match bytes[stop..] {
                [b'\n', ..] => stop + 1,
                [b'\r', b'\n', ..] => stop + 2,
                [byte, ..] if byte == self.table.delimiter => continue,
                _ => return None,
            };
            self.cursor.line += 1;
            return Some(());
        }
    }

    #[inline(never)]
    fn split_plainly(&mut self, record: &mut Record<'a>) {
        let cursor = &mut self.cursor;
        let (rest, mut quotes) = (
            &cursor.text()[cursor.at..],
            Quotes::new(self.table.delimiter),
        );
        let row = &rest[..quotes.row_end(rest).unwrap_or(rest.len())];
        let (lines, opening) = (
            count_lines(row),
            cursor.line + count_lines(&row[..quotes.opened_at]),
        );
        (cursor.at, cursor.line) = (cursor.at + row.len(), cursor.line + lines);
        self.fields.clear();
        if cursor.check_size(row).is_err() {
            return;
        }
        self.splitter
            .split(without_end(row), cursor.context.arena, &mut self.fields);
        if quotes.is_open() {
            record.line = opening;
            self.fields.pop();
            record.fail(unreadable(format!(
                "the quote on line {opening} never closes, so it took the rest of the file"
            )));
        } else if quotes.has_strayed(row) {
            let (first, last) = (record.line, cursor.line - 1);
            record.fail(unreadable(format!(
                "a stray quote took lines {first} to {last} as one row"
            )));
        }
    }

    #[inline(always)]
    fn read_fields(&self, record: &mut Record<'a>) {
        let (table, context, fields) = (self.table, self.cursor.context, &self.fields[..]);
        if fields.len() != table.width {
            record.fault = record.fault.take().or_else(|| table.misfit(fields));
        }
        for column in &table.columns {
            let Some(&field) = fields.get(column.index) else {
                break;
            };
            if !self.cursor.is_sound
                && let Err(error) = check_utf8(field)
            {
                record.fail(in_column(column.index, &error));
                continue;
            }
            if let Some(name) = &column.kept {
                record.kept.push((name, Value::Text(field)));
            }
            for &key in &column.keys {
                let text = if matches!(key, Key::Board | Key::Expected) {
                    field
                } else {
                    field.trim_ascii()
                };
                if !text.is_empty() || key == Key::Moves && table.has_only_moves {
                    record.set(key, Value::Text(text));
                }
            }
        }
        if let Some(board) = record.get(Key::Board) {
            context.read_board(board, record);
        } else if let Some(cells) = table.cells.clone().and_then(|cells| fields.get(cells)) {
            read_cells(cells, table, context, record);
        }
    }
}

impl<'a> Reader<'a> for Records<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn variables(&self, _: &'a [u8], record: &Record<'a>) -> Option<Variables<'a>> {
        let (delimiter, board) = (self.table.delimiter, record.get(Key::Board)?.bytes());

        let is_id = |field: &[u8]| {
            record
                .get(Key::Id)
                .is_some_and(|id| std::ptr::eq(id.bytes(), field))
        };
        let extent = |field: &[u8]| {
            if is_id(field) {
                Extent::plain_text(delimiter)
            } else {
                Extent::Until(unquoted_stops(delimiter))
            }
        };
        let values = self
            .fields
            .iter()
            .filter(|&&field| !std::ptr::eq(field, board))
            .map(|&field| (field, extent(field)));
        // An empty id would be absent here, but not in the rows below.
        let lacks_its_id = record.get(Key::Id).is_none() && self.table.has_ids;
        let is_plain = self.fields.len() == self.table.width
            && !lacks_its_id
            && !b" .*_-bxXoO/".contains(&delimiter);
        is_plain.then(|| Variables {
            values: values.collect(),
            spaces_always_count: true,
        })
    }

    #[inline(always)]
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        while !self.cursor.is_done() {
            record.clear(self.cursor.line);
            self.fields.clear();
            let start = self.cursor.at;
            if self.is_at_oversize_row() || self.split_quickly().is_none() {
                self.split_plainly(record);
            }
            if !self.cursor.is_sound
                && let Err(error) = self
                    .cursor
                    .check_size(&self.cursor.bytes[start..self.cursor.at])
            {
                record.fault = Some(error);
                return true;
            }
            let is_filled = |field: &&[u8]| !field.trim_ascii_start().is_empty();
            if self.fields.iter().any(is_filled)
                || record.fault.is_some()
                || self
                    .table
                    .is_empty_board(&self.fields, self.cursor.context.reading)
            {
                self.read_fields(record);
                return true;
            }
        }
        false
    }
}

fn read_cells<'a>(
    cells: &[&'a [u8]],
    table: &Table,
    context: Context<'a>,
    record: &mut Record<'a>,
) {
    let Game::Tictactoe(size) = context.reading.game else {
        return;
    };
    record.has_board = true;
    let values = cells.iter().map(|cell| Value::Text(cell.trim_ascii()));
    match context.join_cells(values, |index| {
        Position::new(index / size.columns, index % size.columns)
    }) {
        Ok(row) => record.rows.push(row),
        Err(error) => {
            record.rows.extend(cells);
            let hint = || {
                error.kind().because(format!(
                    "{}; {}",
                    error.detail().unwrap_or_default(),
                    table.cell_columns()
                ))
            };
            record.fail(
                cells
                    .iter()
                    .find_map(|cell| check_utf8(cell).err())
                    .unwrap_or_else(hint),
            );
        }
    }
}

/// What ends a field, or calls for csv-core.
#[inline(always)]
fn unquoted_stops(delimiter: u8) -> Stops {
    Stops {
        below: b'\r' + 1,
        others: [delimiter, b'"'],
    }
}

fn unreadable(detail: String) -> Error {
    ErrorKind::InvalidRecord.because(detail)
}

fn in_column(column: usize, error: &Error) -> Error {
    unreadable(format!(
        "in column {}, {}",
        column + 1,
        error.detail().unwrap_or_default()
    ))
}
