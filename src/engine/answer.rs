//! A record's result as typed values.

use serde::{Deserialize, Serialize};

use crate::games::tictactoe::players::Player;
use crate::rules::garden::Metrics;
use crate::rules::tictactoe::{Blunder, Solution};
use crate::rules::{Error, Position};

/// The result for one record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer<O> {
    /// The line on which the record starts, from 1.
    pub line: u64,
    /// The record's id as text, if it has one.
    pub id: Option<String>,
    /// The result, or why the record has none.
    pub result: Result<O, Error>,
    /// What the option `with` has added.
    #[serde(default)]
    pub extras: Extras,
}

/// What the option `with` adds to a result. A field is `None` unless it was asked for and applies
/// to the record. The chances of a puzzle and the guesses of a game are in the result itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extras {
    /// The rows of the board, the garden or the puzzle. In the first two, `.` is an empty cell.
    pub board: Option<Vec<String>>,
    /// The cells of each winning line.
    pub lines: Option<Vec<Vec<Position>>>,
    /// The value of an ongoing board under perfect play, and the best moves.
    pub solution: Option<Solution>,
    /// One name for all the rotations and reflections of a board.
    pub canonical: Option<String>,
    /// The moves that changed the value of the game.
    pub blunders: Option<Vec<Blunder>>,
    /// The counts of X, and of O.
    pub players: Option<[Player; 2]>,
    /// The measures of a garden.
    pub metrics: Option<Metrics>,
    /// Whether a garden can be cleared from its start without a guess.
    pub no_guess: Option<bool>,
    /// The total of flowers that a puzzle was deduced with, if `board` was asked for.
    pub flowers: Option<usize>,
    /// The cell of a puzzle to open next.
    pub next_move: Option<Position>,
    /// Each move that a script played.
    pub trace: Option<Vec<PlayedMove>>,
    /// The mine in each cell at the end of a script, or 0.
    pub field: Option<Vec<Vec<u32>>>,
}

/// One move of a minefield script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayedMove {
    /// Where the player went.
    pub to: Position,
    /// The points that the move gained or cost.
    pub points: i64,
    /// The cells that the move destroyed.
    pub destroyed: Vec<Position>,
}
