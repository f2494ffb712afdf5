//! The values that a report can have.

use std::ops::Range;

use anstyle::Style;

use super::display::Palette;
use super::text_grid::TextGrid;
use super::value::Value;
use crate::rules::{Move, Position, Size};

/// The value of a key. Each format has its own way to write each kind.
#[derive(Clone, Copy)]
pub enum Datum<'a> {
    /// Text of our own, which needs no escaping.
    Word(&'a str),
    Number(i64),
    /// Anything that may hold text from the input.
    Input(Value<'a>),
    Position(Position),
    Positions(&'a [Position]),
    Lines(&'a [Vec<Position>]),
    Moves(&'a [Move]),
    Rows(&'a TextGrid),
    Picture(&'a dyn Picture),
    Figure(&'a dyn Figure),
}

impl<'a> Datum<'a> {
    #[inline]
    pub fn count(count: usize) -> Self {
        Self::Number(count as i64)
    }

    pub fn truth(is_true: bool) -> Self {
        Self::Input(Value::Json(if is_true { b"true" } else { b"false" }))
    }

    /// Text that may need escaping.
    pub fn text(text: &'a str) -> Self {
        Self::Input(Value::Text(text.as_bytes()))
    }
}

/// Rows with a character for each cell. They are worked out as they are written, so that a large
/// one is never held whole.
pub trait Picture {
    fn size(&self) -> Size;

    /// What an empty cell is shown as. It is the only cell that may need escaping.
    fn empty_cell(&self) -> char;

    /// Appends some rows, with `separator` between them and the byte `empty` for an empty cell.
    fn append_rows(&self, rows: Range<usize>, empty: u8, separator: &[u8], out: &mut Vec<u8>);

    /// The colour of a cell that is not empty.
    fn style(&self, cell: u8) -> Style;
}

/// A value that only one game has, and that writes itself.
pub trait Figure {
    fn write_json(&self, out: &mut dyn Out);

    /// The value as plain rows, if it has such a form. Otherwise every format holds its JSON.
    fn as_rows(&self) -> Option<TextGrid> {
        None
    }

    /// Shows the value of `key` to people, in blocks of a heading and some lines.
    fn draw(&self, key: &str, palette: Palette, block: &mut dyn FnMut(&str, Vec<String>));
}

pub trait Out {
    /// The buffer to append to.
    fn bytes(&mut self) -> &mut Vec<u8>;

    /// Lets the bytes so far leave, if they are many. A large result calls this as it grows.
    fn spill(&mut self) {}
}

impl Out for Vec<u8> {
    #[inline]
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }
}
