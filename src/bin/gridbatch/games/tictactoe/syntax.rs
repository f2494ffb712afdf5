//! How boards are written.

use gridbatch::Size;
use gridbatch::tictactoe::{Board, Mark};

use crate::games::job::Subject;
use crate::model::{Content, Datum, Fields, Key, Syntax, TextGrid};

const BOARD_NAME: &str = "board";

pub fn syntax(size: Size) -> Syntax {
    Syntax {
        board_name: BOARD_NAME,
        board_aliases: Syntax::COMMON_BOARD_ALIASES,
        keys: &[("moves", Key::MOVES)],
        marks: "XxOo",
        visible_empties: ".·_-b",
        size: Some(size),
        content: Content::BoardOrMoves,
    }
}

#[inline]
pub fn cell(mark: Option<Mark>) -> u8 {
    match mark {
        None => TextGrid::EMPTY,
        Some(Mark::X) => b'X',
        Some(Mark::O) => b'O',
    }
}

/// The rows of a board, which may be malformed.
#[derive(Clone)]
pub struct BoardText(pub TextGrid);

impl BoardText {
    pub fn of(board: &Board) -> Self {
        Self(TextGrid::from_fn(board.rules().size(), |at| {
            cell(board.get(at))
        }))
    }
}

impl Subject for BoardText {
    fn describe(&self, fields: &mut impl Fields) {
        fields.put(BOARD_NAME, Some(Datum::Rows(&self.0)));
    }
}
