//! Boards, gardens, puzzles and fields as text. Each parses from rows that are joined by `/` or by
//! line breaks, and displays with a row on each line.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use memchr::memchr2_iter;

use super::garden::Garden;
use super::minefield::Field;
use super::puzzle::{Cell, Puzzle};
use super::tictactoe::{Board, Mark, Rules};
use super::{Error, Position, Size};

/// Splits rows that are joined by `/` or ended by line breaks.
#[inline]
pub fn split_rows<'a>(text: &'a [u8], rows: &mut Vec<&'a [u8]>) {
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

fn rows_of(text: &str) -> Vec<&[u8]> {
    let mut rows = Vec::new();
    split_rows(text.as_bytes(), &mut rows);
    rows
}

fn write_grid(f: &mut Formatter<'_>, size: Size, cell: impl Fn(Position) -> char) -> fmt::Result {
    let row = |row| {
        (0..size.columns)
            .map(|column| cell(Position::new(row, column)))
            .collect()
    };
    let mut rows: Vec<String> = (0..size.rows).map(row).collect();
    // A last row without cells shows only by its line break.
    if size.columns == 0 {
        rows.push(String::new());
    }
    f.write_str(&rows.join("\n"))
}

/// A board of the [classic](Rules::CLASSIC) game. [`Board::from_rows`] takes other rules.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_rows(Rules::CLASSIC, &rows_of(text))
    }
}

macro_rules! parse_from_rows {
    ($($grid:ty),*) => {$(
        impl FromStr for $grid {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Self::from_rows(&rows_of(text))
            }
        }
    )*};
}

parse_from_rows!(Garden, Puzzle, Field);

impl Display for Board {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_grid(f, self.rules().size(), |at| {
            Mark::symbol(self.get(at)).into()
        })
    }
}

impl Display for Garden {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_grid(f, self.size(), |at| {
            if self.is_flower(at) {
                '*'
            } else {
                self.empty_cell()
            }
        })
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_grid(f, self.size(), |at| {
            self.get(at).unwrap_or(Cell::Hidden).symbol().into()
        })
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let as_lists = || {
            self.rows()
                .map(|row| format!("{row:?}").into_bytes())
                .collect()
        };
        let rows = self.plain_rows().unwrap_or_else(as_lists);
        f.write_str(&String::from_utf8_lossy(&rows.join(&b'\n')))
    }
}
