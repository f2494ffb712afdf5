//! How boards are written, and numbered: a digit in base 3 for each cell, the last cell lowest.

use super::starter::Starter;
use crate::games::Subject;
use crate::games::grid::Flaws;
use crate::record::{Content, Datum, Fields, Key, Notation, Syntax, TextGrid};
use crate::rules::tictactoe::{Board, Mark};
use crate::rules::{Dice, Position, Size};

pub const BOARD_NAME: &str = "board";

pub fn syntax(size: Size, notation: Notation) -> Syntax {
    Syntax {
        board_name: BOARD_NAME,
        board_aliases: &[&["garden", "minefield"]],
        keys: &[("moves", Key::MOVES)],
        resembles_a_key: |_| false,
        marks: "XxOo",
        visible_empties: ".·_-b",
        size: Some(size),
        content: Content::BoardOrMoves,
        notation,
    }
}

/// The rows of a board, which may be malformed.
#[derive(Clone)]
pub struct BoardText {
    pub rows: TextGrid,
    pub starter: Starter,
}

impl BoardText {
    pub fn of(board: &Board) -> Self {
        Self {
            rows: TextGrid::from_fn(board.rules().size(), |at| Mark::symbol(board.get(at))),
            starter: board.rules().first().into(),
        }
    }

    /// A copy in which these cells are empty.
    pub fn emptied(&self, cells: &[Position]) -> Self {
        Self {
            rows: self.rows.emptied(cells),
            starter: self.starter,
        }
    }
}

impl Subject for BoardText {
    fn describe(&self, fields: &mut impl Fields) {
        fields.put(BOARD_NAME, Some(Datum::Rows(&self.rows)));
        if self.starter == Starter::O {
            fields.put("first", Some(Datum::Word(Mark::O.name())));
        }
    }

    fn spoil(&mut self, turn: u64, dice: &mut Dice) {
        let flaws = Flaws {
            has_fixed_size: true,
            unknown_cell: b'?',
        };
        self.rows = flaws.spoil(&self.rows, turn, dice);
    }
}

/// The most cells of a board that is listed by number.
pub const MAX_CELLS: usize = 16;

const DIGITS: [Option<Mark>; 3] = [None, Some(Mark::X), Some(Mark::O)];
pub const BASE: u64 = DIGITS.len() as u64;

pub fn grid_count(size: Size) -> u64 {
    BASE.saturating_pow(size.cells() as u32)
}

pub fn set_grid(board: &mut Board, mut number: u64) {
    let Size { rows, columns } = board.rules().size();
    for row in (0..rows).rev() {
        for column in (0..columns).rev() {
            board.set(Position::new(row, column), DIGITS[(number % BASE) as usize]);
            number /= BASE;
        }
    }
}

/// Makes the board the grid with the next number, by changing only the digits that differ.
pub fn advance_grid(board: &mut Board) {
    let size = board.rules().size();
    for at in (0..size.cells()).rev().map(|index| size.position(index)) {
        let next = match board.get(at) {
            None => Some(Mark::X),
            Some(Mark::X) => Some(Mark::O),
            Some(Mark::O) => None,
        };
        board.set(at, next);
        if next.is_some() {
            return;
        }
    }
}

/// The rows of the grid with this number, without making the board.
pub fn grid_text(size: Size, mut number: u64) -> BoardText {
    let symbols = DIGITS.map(Mark::symbol);
    let mut cells = [TextGrid::EMPTY; MAX_CELLS];
    for cell in cells[..size.cells()].iter_mut().rev() {
        *cell = symbols[(number % BASE) as usize];
        number /= BASE;
    }
    BoardText {
        rows: TextGrid::from_fn(size, |at| cells[at.row * size.columns + at.column]),
        starter: Starter::X,
    }
}
