//! Every shape of board to the rows that the library reads.

use std::borrow::Cow;

use gridbatch::tictactoe::Mark;
use gridbatch::{Error, ErrorKind, Position};
use memchr::{memchr2_iter, memchr3};
use serde_json::value::RawValue;

use super::{Context, Reading};
use crate::model::notation::{SYMBOLS_HINT, excerpt};
use crate::model::{Game, Record, Value};

impl<'a> Context<'a> {
    /// Reads a board that is a JSON value or one string.
    #[inline(always)]
    pub fn read_board(self, value: Value<'a>, record: &mut Record<'a>) {
        record.rows.clear();
        record.has_board = true;
        if let (Game::Tictactoe(size), Value::Text(cells) | Value::Json([b'"', cells @ .., b'"'])) =
            (self.reading.game, value)
            && cells.len() == size.cells()
            && self.reading.symbols.is_empty()
            && !cells.iter().fold(false, |special, byte| {
                special | matches!(byte, b'/' | b'\\' | b'[' | b'\n')
            })
        {
            record.rows.push(cells);
        } else if let Err(error) = self.read_any_board(value, record) {
            record.fail(error);
        }
    }

    fn read_any_board(self, value: Value<'a>, record: &mut Record<'a>) -> Result<(), Error> {
        match value {
            Value::Json(b"null") => record.has_board = false,
            Value::Json(json)
                if self.reading.game == Game::Minefield && split_lists(json, &mut record.rows) => {}
            _ if let Some(items) = items(value.bytes()) => {
                self.read_array(&items, &mut record.rows)?
            }
            Value::Json([b'"', ..]) => self.split_rows(self.hold(value), &mut record.rows),
            Value::Json(_) => {
                return Err(invalid(format!(
                    "the board is {}, not an array or a string",
                    excerpt(&value.text())
                )));
            }
            Value::Text(text) => {
                self.split_rows(text, &mut record.rows);
                if text.trim_ascii().len() != text.len() {
                    self.drop_margins(&mut record.rows);
                }
            }
        }
        Ok(())
    }

    /// Whether row strings from an array need no more work.
    #[inline(always)]
    pub fn are_rows(self, strings: &[&[u8]]) -> bool {
        let may_be_cells =
            matches!(self.reading.game, Game::Tictactoe(size) if strings.len() == size.cells());
        self.reading.symbols.is_empty() && !may_be_cells
    }

    fn read_array(self, items: &[Value<'a>], rows: &mut Vec<&'a [u8]>) -> Result<(), Error> {
        let is_array = |item: &Value<'_>| item.bytes().starts_with(b"[");
        if let Game::Tictactoe(size) = self.reading.game
            && items.len() == size.cells()
            && !items.iter().any(is_array)
        {
            rows.push(self.join_cells(items.iter().copied(), |index| {
                Position::new(index / size.columns, index % size.columns)
            })?);
            return Ok(());
        }
        for (row, &item) in items.iter().enumerate() {
            rows.push(match (item.bytes(), self.reading.game) {
                ([b'"', ..], _) => self.map_symbols(self.hold(item)),
                // The library reads a list of numbers as it stands, and strings in it lose their quotes.
                (list @ [b'[', ..], Game::Minefield) if !list.contains(&b'"') => list,
                (list @ [b'[', ..], Game::Minefield) => self.map_symbols(self.unquote(list)),
                (list, _) if let Some(cells) = self::items(list) => {
                    self.join_cells(cells, |column| Position::new(row, column))?
                }
                _ => return Err(self.not_a_row(row, item, items.len())),
            });
        }
        Ok(())
    }

    fn not_a_row(self, row: usize, item: Value<'_>, length: usize) -> Error {
        let flat = match self.reading.game {
            Game::Tictactoe(size) => {
                format!("; a flat array has {} cells, not {length}", size.cells())
            }
            _ => String::new(),
        };
        invalid(format!(
            "row {} is {}, not a string or an array{flat}",
            row + 1,
            excerpt(&item.text())
        ))
    }

    fn unquote(self, list: &[u8]) -> &'a [u8] {
        let text = String::from_utf8_lossy(list)
            .replace("\"\"", ".")
            .replace("\" \"", ".")
            .replace('"', "");
        self.arena.alloc_slice_copy(text.as_bytes())
    }

    /// Makes a row of cells that stand alone, in an array or in columns.
    pub fn join_cells<'v>(
        self,
        cells: impl IntoIterator<Item = Value<'v>>,
        place: impl Fn(usize) -> Position,
    ) -> Result<&'a [u8], Error> {
        let mut row = bumpalo::collections::String::with_capacity_in(16, self.arena);
        for (index, cell) in cells.into_iter().enumerate() {
            let Some(symbol) = self.cell(cell) else {
                let (Position { row, column }, found) = (place(index), excerpt(&cell.text()));
                return Err(invalid(format!(
                    "row {}, cell {} is {found}, an unknown cell{SYMBOLS_HINT}",
                    row + 1,
                    column + 1
                )));
            };
            row.push(symbol);
        }
        Ok(row.into_bump_str().as_bytes())
    }

    /// The character for a cell that stands alone, if the game knows it.
    #[inline]
    pub fn cell(self, cell: Value<'_>) -> Option<char> {
        let symbol = match cell {
            Value::Text(&[byte]) | Value::Json(&[b'"', byte, b'"'])
                if self.reading.symbols.is_empty() =>
            {
                char::from(byte)
            }
            _ => match cell.text() {
                text if let Some(mapped) = self.reading.symbols.cell(&text) => mapped,
                text if text.is_empty() || cell == Value::Json(b"null") => ' ',
                text => text.parse().ok()?,
            },
        };
        let known = if self.reading.game == Game::Garden {
            "* .·".contains(symbol)
        } else {
            Mark::read(symbol).is_some()
        };
        known.then_some(symbol)
    }

    /// Splits rows that are joined by `/` or ended by line breaks.
    pub fn split_rows(self, text: &'a [u8], rows: &mut Vec<&'a [u8]>) {
        let (text, mut start) = (self.map_symbols(text), 0);
        for end in memchr2_iter(b'/', b'\n', text) {
            rows.push(
                text[start..end]
                    .strip_suffix(b"\r")
                    .unwrap_or(&text[start..end]),
            );
            start = end + 1;
        }
        if start < text.len() || text.ends_with(b"/") {
            rows.push(&text[start..]);
        }
    }

    /// Drops the spaces before the first row and after the last, unless they can be cells.
    fn drop_margins(self, rows: &mut [&'a [u8]]) {
        let Some(last) = rows.len().checked_sub(1) else {
            return;
        };
        let (first_width, last_width) = (
            width(rows[0].trim_ascii_start()),
            width(rows[last].trim_ascii_end()),
        );
        let visible = rows.iter().any(|row| self.reading.has_visible_empty(row));
        let wanted = match (self.reading.game, &*rows) {
            (Game::Tictactoe(size), [only]) if width(only) == size.cells() => return,
            (Game::Garden, [_]) if !visible => return,
            (_, [only]) => return rows[0] = only.trim_ascii(),
            (Game::Tictactoe(size), _) => size.columns,
            (_, [_, _]) if visible => first_width.max(last_width),
            (_, [first, last]) => width(first).min(width(last)),
            (_, rows) => width(rows[1]),
        };
        rows[0] = &rows[0][width(rows[0]).saturating_sub(wanted.max(first_width))..];
        rows[last] = &rows[last]
            [..rows[last].len() - width(rows[last]).saturating_sub(wanted.max(last_width))];
    }

    pub fn map_symbols(self, row: &'a [u8]) -> &'a [u8] {
        match self.reading.symbols.row(row) {
            Cow::Borrowed(row) => row,
            Cow::Owned(row) => self.arena.alloc_slice_copy(&row),
        }
    }

    /// The text of a value, for as long as the chunk lives.
    pub fn hold_text(self, value: Value<'a>) -> &'a str {
        match value.text() {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }

    fn hold(self, value: Value<'a>) -> &'a [u8] {
        self.hold_text(value).as_bytes()
    }
}

impl Reading {
    /// Whether a row shows an empty cell as something other than a space.
    pub(super) fn has_visible_empty(&self, row: &[u8]) -> bool {
        let dotted = memchr2_iter(b'.', 0xb7, row)
            .any(|at| row[at] == b'.' || row[..=at].ends_with("·".as_bytes()));
        dotted || self.game != Game::Garden && memchr3(b'_', b'-', b'b', row).is_some()
    }
}

/// The characters in a row.
pub fn width(row: &[u8]) -> usize {
    row.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

pub fn invalid(detail: String) -> Error {
    ErrorKind::InvalidBoard.because(detail)
}

/// Splits valid JSON of the form `[[1,0],[0,0]]` into its lists, and says whether it had that form.
fn split_lists<'a>(json: &'a [u8], lists: &mut Vec<&'a [u8]>) -> bool {
    let [b'[', inside @ .., b']'] = json else {
        return false;
    };
    let mut start = 0;
    lists.extend(memchr::memchr_iter(b']', inside).map(|end| {
        inside[std::mem::replace(&mut start, end + 2).min(end)..=end].trim_ascii_start()
    }));
    let is_flat =
        |list: &&[u8]| list.starts_with(b"[") && memchr3(b'[', b'{', b'"', &list[1..]).is_none();
    let has_the_form = start == inside.len() + 1 && lists.iter().all(is_flat);
    lists.truncate(if has_the_form { lists.len() } else { 0 });
    has_the_form
}

/// The items of a JSON array.
fn items(json: &[u8]) -> Option<Vec<Value<'_>>> {
    let items: Vec<&RawValue> = json
        .trim_ascii_start()
        .starts_with(b"[")
        .then(|| serde_json::from_slice(json).ok())??;
    Some(
        items
            .into_iter()
            .map(|item| Value::Json(item.get().as_bytes()))
            .collect(),
    )
}
