//! What the rules say of a board.

use super::starter::Starter;
use crate::record::Word;
use crate::rules::Error;
use crate::rules::tictactoe::{Board, Mark, State};

pub const ONGOING: Word = Word::success(0, "ongoing");
pub const WIN_X: Word = Word::success(1, "win_x");
pub const WIN_O: Word = Word::success(2, "win_o");
pub const DRAW: Word = Word::success(3, "draw");

/// A state or an error, with its word.
#[derive(Clone, Debug)]
pub struct Standing {
    pub state: Result<State, Error>,
    pub word: Word,
    /// The player to move, if the game goes on and it is known who started it.
    pub turn: Option<Mark>,
}

impl Standing {
    pub fn new(state: Result<State, Error>) -> Self {
        let (word, turn) = match &state {
            Ok(State::Ongoing(turn)) => (ONGOING, Some(*turn)),
            Ok(State::Win(Mark::X)) => (WIN_X, None),
            Ok(State::Win(Mark::O)) => (WIN_O, None),
            Ok(State::Draw) => (DRAW, None),
            Err(error) => (error.kind().into(), None),
        };
        Self { state, word, turn }
    }

    /// Tells the board who started, and judges it.
    pub fn of(board: &mut Board, starter: Starter) -> Self {
        let first = starter.apply_to(board);
        let mut standing = Self::new(board.state());
        if first.is_none() {
            standing.turn = None;
        }
        standing
    }
}

impl PartialEq for Standing {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.turn == other.turn
    }
}
