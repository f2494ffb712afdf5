//! How boards are written.

use super::starter::Starter;
use crate::games::job::Subject;
use crate::record::{Content, Datum, Fields, Key, Notation, Syntax, TextGrid};
use crate::rules::tictactoe::{Board, Mark};
use crate::rules::{Position, Size};

pub const BOARD_NAME: &str = "board";

/// The field that `--first-from` names.
pub const FIRST: Key = Key::own(0);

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

/// Whether data sets use a name for the player who moves first. gridbatch itself writes `first`.
pub fn names_the_starter(name: &str) -> bool {
    const NAMES: [&str; 5] = [
        "first",
        "first_player",
        "opener",
        "starter",
        "starting_player",
    ];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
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
}
