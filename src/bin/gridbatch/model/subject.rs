//! A board or script of our own making: what `generate` writes and what `check` sends to a program.

use gridbatch::garden::Garden;
use gridbatch::minefield::Field;
use gridbatch::tictactoe::{Board, Mark};
use gridbatch::{Position, Size};

use super::notation::Move;
use super::{Datum, Fields};

#[derive(Clone, Debug)]
pub enum Subject {
    Board(Sketch),
    Garden(Sketch),
    Script(Script),
}

impl Subject {
    pub fn describe(&self, fields: &mut impl Fields) {
        match self {
            Self::Board(rows) => fields.put("board", Some(Datum::Rows(rows))),
            Self::Garden(rows) => fields.put("garden", Some(Datum::Rows(rows))),
            Self::Script(script) => script.describe(fields),
        }
    }
}

/// A minefield game with nothing left to a seed.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub field: Field,
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Script {
    pub fn describe(&self, fields: &mut impl Fields) {
        fields.put("field", Some(Datum::Field(&self.field)));
        fields.put("start", Some(Datum::Position(self.start)));
        fields.put("moves", Some(Datum::Moves(&self.moves)));
    }
}

/// Rows of cells, with `.` for an empty one. They may be malformed, but never need escaping.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    text: Vec<u8>,
}

impl Sketch {
    #[inline]
    pub fn from_fn(size: Size, mut cell: impl FnMut(Position) -> u8) -> Self {
        let mut text = Vec::with_capacity(size.cells() + size.rows);
        for row in 0..size.rows {
            text.extend((0..size.columns).map(|column| cell(Position::new(row, column))));
            text.push(b'\n');
        }
        Self { text }
    }

    #[inline]
    pub fn from_cells(columns: usize, cells: &[u8]) -> Self {
        Self::from_fn(Size::new(cells.len() / columns, columns), |at| {
            cells[at.row * columns + at.column]
        })
    }

    #[inline]
    pub fn cell(mark: Option<Mark>) -> u8 {
        b".XO"[mark.map_or(0, |mark| mark as usize + 1)]
    }

    /// Each row, ended by a line break.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn from_rows(rows: &[Vec<u8>]) -> Self {
        Self {
            text: rows
                .iter()
                .flat_map(|row| row.iter().chain(b"\n"))
                .copied()
                .collect(),
        }
    }

    pub fn of_board(board: &Board) -> Self {
        Self::from_fn(board.rules().size(), |at| Self::cell(board.get(at)))
    }

    pub fn of_garden(garden: &Garden) -> Self {
        Self::from_fn(garden.size(), |at| {
            if garden.is_flower(at) { b'*' } else { b'.' }
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.text
            .split_inclusive(|&byte| byte == b'\n')
            .map(|row| &row[..row.len() - 1])
    }

    pub fn to_rows(&self) -> Vec<Vec<u8>> {
        self.rows().map(<[u8]>::to_vec).collect()
    }
}
