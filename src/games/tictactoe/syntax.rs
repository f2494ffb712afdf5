//! How boards are written.

use super::starter::Starter;
use crate::games::Subject;
use crate::games::grid::Flaws;
use crate::record::{CellKind, Datum, Fields, Key, MoveUse, Notation, Syntax, TextGrid};
use crate::rules::tictactoe::{Board, Mark};
use crate::rules::{Dice, Position, Size};

pub const BOARD_NAME: &str = "board";

pub fn syntax(size: Size, notation: Notation) -> Syntax {
    Syntax {
        board_name: BOARD_NAME,
        board_aliases: &[&["garden", "minefield"]],
        keys: &[("moves", Key::MOVES)],
        resembles_a_key: |_| false,
        keep_settles_doubt: false,
        marks: "XxOo",
        visible_empties: ".·_-b",
        size: Some(size),
        cells: CellKind::Mark,
        moves: MoveUse::InPlaceOfBoard,
        is_board_optional: false,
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
    fn grid(&self) -> Option<&TextGrid> {
        Some(&self.rows)
    }

    fn describe(&self, fields: &mut impl Fields) {
        fields.put(BOARD_NAME, Some(Datum::Rows(&self.rows)));
        if self.starter == Starter::O {
            fields.put("first", Some(Datum::Word(Mark::O.name())));
        }
    }

    fn corrupt(&mut self, turn: u64, dice: &mut Dice) {
        let flaws = Flaws {
            has_fixed_size: true,
            unknown_cell: b'?',
        };
        self.rows = flaws.corrupt(&self.rows, turn, dice);
    }
}
