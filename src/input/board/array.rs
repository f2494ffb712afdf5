//! Boards that are lists: of rows, of lists of cells, or of all their cells.

use bumpalo::collections::Vec as ArenaVec;

use super::axes::label_bytes;
use crate::input::{Parser, SYMBOLS_HINT, invalid};
use crate::record::json::{Items, scan};
use crate::record::masks::{BLOCK, Positions, find_any, find_between};
use crate::record::{Record, Value, excerpt};
use crate::rules::{Error, Position};

/// Room for a row of most boards.
const USUAL_WIDTH: usize = 32;

impl<'a> Parser<'a> {
    /// Whether a string in a list is a row as it stands.
    pub fn takes_rows_as_they_stand(self) -> bool {
        !self.options.has_axes
            && self.options.cells.symbols().is_empty()
            && !self.syntax().has_number_cells()
    }

    /// Takes the JSON at `start` as the board and gives its end, if it is a list of rows without escapes
    /// or labels. The parser must [take such rows](Self::takes_rows_as_they_stand).
    #[inline(always)]
    pub fn read_plain_rows<const LINES: bool>(
        self,
        bytes: &'a [u8],
        start: usize,
        record: &mut Record<'a>,
    ) -> Option<usize> {
        let syntax = self.syntax();
        let may_be_labels = if syntax.has_digits() { 0 } else { u64::MAX };
        let stops_from = |at| {
            Positions::new(
                bytes,
                at,
                #[inline(always)]
                move |block| string_stops(block) | label_bytes(block) & may_be_labels,
            )
        };
        let mut quotes = stops_from(start + 1);
        let end = scan::items::<LINES>(
            bytes,
            start,
            #[inline(always)]
            |row| {
                if LINES {
                    quotes = stops_from(row);
                }
                let [opening, closing] = [quotes.next()?, quotes.next()?];
                let is_a_string = opening == row && [bytes[opening], bytes[closing]] == [b'"'; 2];
                record
                    .rows
                    .push(bytes.get(row + 1..closing).filter(|_| is_a_string)?);
                Some(closing + 1)
            },
        );
        // As many strings as cells are the cells.
        record.has_board = end.is_some() && !syntax.is_flat_board(record.rows.len());
        if !record.has_board {
            record.rows.clear();
        }
        end
    }

    pub(super) fn read_array(self, all: Items<'a>, rows: &mut Vec<&'a [u8]>) -> Result<(), Error> {
        let syntax = self.syntax();
        if let Some(size) = syntax.size
            && count_unless_nested(all.clone()) == Some(size.cells())
        {
            rows.push(self.join_cells(all.map(Value::Json), |index| size.position(index))?);
            return Ok(());
        }
        let mut items = all.clone();
        loop {
            let row = rows.len();
            if !syntax.has_number_cells() && items.enter_array() {
                let cells = items.by_ref().map(Value::Json);
                rows.push(self.join_cells(cells, |column| Position::new(row, column))?);
                continue;
            }
            let Some(item) = items.next() else {
                return Ok(());
            };
            match item {
                [b'"', ..] => rows.push(self.plain_row(self.hold_bytes(Value::Json(item)))),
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

    /// The rules read a list of numbers as it stands, so strings in it only lose their quotes.
    fn list_of_numbers(self, list: &'a [u8]) -> &'a [u8] {
        if !list.contains(&b'"') {
            return self.without_fractions(list);
        }
        let with_dots = String::from_utf8_lossy(list)
            .replace("\"\"", ".")
            .replace("\" \"", ".");
        let unquoted = self.arena.alloc_str(&with_dots.replace('"', ""));
        self.plain_row(unquoted.as_bytes())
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
}

fn count_unless_nested(mut items: Items<'_>) -> Option<usize> {
    let mut count = 0;
    while !items.enter_array() {
        if items.next().is_none() {
            return Some(count);
        }
        count += 1;
    }
    None
}

fn unknown_cell(at: Position, cell: Value<'_>) -> Error {
    let row = at.row + 1;
    let column = at.column + 1;
    let found = excerpt(&cell.text());
    invalid(format!(
        "row {row}, cell {column} is {found}, an unknown cell{SYMBOLS_HINT}"
    ))
}

/// A mask of the quotes, backslashes and control characters in a block.
#[inline(always)]
fn string_stops(block: &[u8; BLOCK]) -> u64 {
    find_any(block, *b"\"\\") | find_between(block, 0, b' ' - 1)
}
