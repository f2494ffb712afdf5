//! Grids as numbers: a digit in base 3 for each cell, the last cell lowest.

use crate::rules::tictactoe::{Board, Mark};
use crate::rules::{Position, Size};
#[cfg(feature = "cli")]
use {super::starter::Starter, super::syntax::BoardText, crate::record::TextGrid};

/// The most cells of a board that is listed by number.
#[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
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
