//! Every shape of board to the rows that the library reads.

use bumpalo::collections::Vec as ArenaVec;
use gridbatch::{Error, ErrorKind, Position};
use memchr::memchr2_iter;
use serde_json::value::RawValue;

use super::cells::{SYMBOLS_HINT, width};
use super::context::Context;
use crate::json::Items;
use crate::model::{Record, Value};
use crate::quote::excerpt;

/// Room for a row of most boards.
const USUAL_WIDTH: usize = 32;

impl<'a> Context<'a> {
    /// Reads a board that is a JSON value or one string.
    pub fn read_board(self, value: Value<'a>, record: &mut Record<'a>) {
        record.has_board = !value.is_null();
        if record.has_board
            && let Err(error) = self.read_rows(value, &mut record.rows)
        {
            record.fail(error);
        }
    }

    fn read_rows(self, value: Value<'a>, rows: &mut Vec<&'a [u8]>) -> Result<(), Error> {
        if let Some(items) = valid_array(value) {
            return self.read_array(items, rows);
        }
        match value {
            Value::Json([b'"', ..]) => self.split_rows(self.hold_bytes(value), rows),
            Value::Json(_) => {
                let found = excerpt(&value.text());
                return Err(invalid(format!(
                    "the board is {found}, not an array or a string"
                )));
            }
            Value::Text(text) => {
                self.split_rows(text, rows);
                if text.trim_ascii().len() != text.len() {
                    self.drop_margins(rows);
                }
            }
        }
        Ok(())
    }

    fn read_array(self, all: Items<'a>, rows: &mut Vec<&'a [u8]>) -> Result<(), Error> {
        let syntax = self.syntax();
        if let Some(size) = syntax.size
            && !all.clone().any(|item| item.starts_with(b"["))
            && all.clone().count() == size.cells()
        {
            rows.push(self.join_cells(all.map(Value::Json), |index| size.position(index))?);
            return Ok(());
        }
        let mut items = all.clone();
        loop {
            let row = rows.len();
            if !syntax.is_script() && items.enter_array() {
                let cells = items.by_ref().map(Value::Json);
                rows.push(self.join_cells(cells, |column| Position::new(row, column))?);
                continue;
            }
            let Some(item) = items.next() else {
                return Ok(());
            };
            match item {
                [b'"', ..] => rows.push(self.map_symbols(self.hold_bytes(Value::Json(item)))),
                [b'[', ..] => rows.push(self.list_of_numbers(item)),
                _ => return Err(self.not_a_row(row, item, all.count())),
            }
        }
    }

    fn not_a_row(self, row: usize, item: &[u8], items: usize) -> Error {
        let found = excerpt(&Value::Json(item).text());
        let mut detail = format!("row {} is {found}, not a string or an array", row + 1);
        if let Some(size) = self.syntax().size {
            detail += &format!("; a flat array has {} cells, not {items}", size.cells());
        }
        invalid(detail)
    }

    /// The library reads a list of numbers as it stands, so strings in it only lose their quotes.
    fn list_of_numbers(self, list: &'a [u8]) -> &'a [u8] {
        if !list.contains(&b'"') {
            return list;
        }
        let with_dots = String::from_utf8_lossy(list)
            .replace("\"\"", ".")
            .replace("\" \"", ".");
        let unquoted = self.arena.alloc_str(&with_dots.replace('"', ""));
        self.map_symbols(unquoted.as_bytes())
    }

    /// Makes a row of cells that stand alone, in an array or in columns. `place` says where the
    /// cell with an index is on the board.
    pub fn join_cells<'v>(
        self,
        cells: impl IntoIterator<Item = Value<'v>>,
        place: impl Fn(usize) -> Position,
    ) -> Result<&'a [u8], Error> {
        let mut row = ArenaVec::with_capacity_in(USUAL_WIDTH, self.arena);
        for (index, cell) in cells.into_iter().enumerate() {
            match self.options.cells.read(cell) {
                Some(symbol) if symbol.is_ascii() => row.push(symbol as u8),
                Some(symbol) => row.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
                None => return Err(unknown_cell(place(index), cell)),
            }
        }
        Ok(row.into_bump_slice())
    }

    /// Splits rows that are joined by `/` or ended by line breaks.
    fn split_rows(self, text: &'a [u8], rows: &mut Vec<&'a [u8]>) {
        let text = self.map_symbols(text);
        let mut start = 0;
        for end in memchr2_iter(b'/', b'\n', text) {
            let row = &text[start..end];
            rows.push(row.strip_suffix(b"\r").unwrap_or(row));
            start = end + 1;
        }
        if start < text.len() || text.ends_with(b"/") {
            rows.push(&text[start..]);
        }
    }

    /// Drops the spaces before the first row and after the last, unless they can be cells.
    fn drop_margins(self, rows: &mut [&'a [u8]]) {
        let syntax = self.syntax();
        let has_visible_empty = rows
            .iter()
            .any(|row| self.options.cells.has_visible_empty(row));
        match rows {
            [] => {}
            [only] => {
                let may_be_cells = syntax.is_flat_board(width(only))
                    || syntax.takes_any_shape() && !has_visible_empty;
                if !may_be_cells {
                    *only = only.trim_ascii();
                }
            }
            [first, middle @ .., last] => {
                let first_filled = width(first.trim_ascii_start());
                let last_filled = width(last.trim_ascii_end());
                let wanted = match (syntax.size, middle.first()) {
                    (Some(size), _) => size.columns,
                    (None, Some(second)) => width(second),
                    (None, None) if has_visible_empty => first_filled.max(last_filled),
                    (None, None) => width(first).min(width(last)),
                };
                let leading = width(first).saturating_sub(wanted.max(first_filled));
                let trailing = width(last).saturating_sub(wanted.max(last_filled));
                *first = &first[leading..];
                *last = &last[..last.len() - trailing];
            }
        }
    }
}

/// The items of a value that is a JSON array, or text that is one.
pub fn valid_array(value: Value<'_>) -> Option<Items<'_>> {
    let items = Items::new(value.bytes())?;
    match value {
        Value::Json(_) => Some(items),
        Value::Text(text) => serde_json::from_slice::<&RawValue>(text)
            .is_ok()
            .then_some(items),
    }
}

pub fn invalid(detail: String) -> Error {
    ErrorKind::InvalidBoard.because(detail)
}

fn unknown_cell(at: Position, cell: Value<'_>) -> Error {
    let row = at.row + 1;
    let column = at.column + 1;
    let found = excerpt(&cell.text());
    invalid(format!(
        "row {row}, cell {column} is {found}, an unknown cell{SYMBOLS_HINT}"
    ))
}
