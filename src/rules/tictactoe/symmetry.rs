//! One name for all the rotations and reflections of a board.

use super::board::Board;
use super::rules::Mark;
use crate::rules::{Position, Size};

// A symmetry is a set of these bits.
const FLIP_ROWS: u8 = 1;
const FLIP_COLUMNS: u8 = 2;
const TRANSPOSE: u8 = 4;

impl Board {
    /// The least flat string of `.`, `O` and `X` among the board's rotations and reflections of
    /// the same shape: eight for a square, four otherwise.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Rules};
    ///
    /// assert_eq!(Board::from_rows(Rules::CLASSIC, &["XO.", "...", "..."])?.canonical(), ".......OX");
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn canonical(&self) -> String {
        let mut least = 0;
        for symmetry in symmetries(self.rules.size) {
            if self.image(symmetry).lt(self.image(least)) {
                least = symmetry;
            }
        }
        self.image(least).collect()
    }

    fn image(&self, symmetry: u8) -> impl Iterator<Item = &'static str> {
        let size = self.rules.size;
        let cell = move |at| self.get(image_of(at, symmetry, size));
        size.positions()
            .map(cell)
            .map(|cell| cell.map_or(".", Mark::name))
    }
}

/// The rotations and reflections that keep a board's shape, without the identity.
pub fn symmetries(size: Size) -> impl Iterator<Item = u8> {
    let mut last = FLIP_ROWS | FLIP_COLUMNS;
    if size.rows == size.columns {
        last |= TRANSPOSE;
    }
    1..=last
}

pub fn image_of(mut at: Position, symmetry: u8, size: Size) -> Position {
    if symmetry & FLIP_ROWS != 0 {
        at.row = size.rows - 1 - at.row;
    }
    if symmetry & FLIP_COLUMNS != 0 {
        at.column = size.columns - 1 - at.column;
    }
    if symmetry & TRANSPOSE != 0 {
        at = Position::new(at.column, at.row);
    }
    at
}
