//! Perfect play on boards of up to 64 cells.

mod bitboard;
mod blocking;
mod moves;
mod node;
mod scores;
mod search;
mod transpositions;

use serde::{Deserialize, Serialize};

use self::bitboard::{Bitboard, Geometry};
use self::scores::Scores;
use self::search::{Search, TooHard};
use super::board::Board;
use super::rules::{Mark, Rules};
use super::state::State;
use crate::rules::bits::{WORD_BITS, set_bits};
use crate::rules::{Error, ErrorKind, Position};

/// What perfect play makes of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// The winner, or `None` for a draw.
    pub value: Option<Mark>,
    /// Every move that keeps that value, in reading order.
    pub best: Vec<Position>,
}

/// A move that changed the value of a game under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blunder {
    /// Which move of the game it was, counting from 1.
    pub number: usize,
    /// The player who made the move.
    pub player: Mark,
    /// Who would have won before the move, or `None` for a draw.
    pub before: Option<Mark>,
    /// Who wins after the move, or `None` for a draw.
    pub after: Option<Mark>,
}

/// Solves the boards of one game exactly. Threads can share it.
///
/// ```
/// use gridbatch::tictactoe::{Board, Rules, Solver};
/// use gridbatch::Position;
///
/// let solver = Solver::new(Rules::CLASSIC)?;
/// let solution = solver.solve(&Board::from_rows(Rules::CLASSIC, &["X..", "...", "..."])?).unwrap();
/// assert_eq!((solution.value, solution.best), (None, vec![Position::new(1, 1)]));
/// # Ok::<(), gridbatch::Error>(())
/// ```
pub struct Solver {
    rules: Rules,
    geometry: Geometry,
    /// The scores of all positions, for a small board only. Such a board never meets the limit on
    /// the work, so what earlier boards have left here changes no result.
    scores: Option<Scores>,
}

impl Solver {
    /// The work for one board or game, which takes some seconds and at most 27 MiB.
    pub(crate) const LIMIT: u64 = 1_400_000_000;

    /// A solver for boards of up to 64 cells. On up to 16 it remembers what it finds, in at most 11 MB.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        let size = rules.size;
        if size.cells() > WORD_BITS {
            let detail = format!(
                "only boards of up to {WORD_BITS} cells, such as 8x8, can be solved, not {size}"
            );
            return Err(ErrorKind::TooLarge.because(detail));
        }
        let geometry = Geometry::new(rules);
        Ok(Self {
            rules,
            scores: Scores::new(&geometry),
            geometry,
        })
    }

    /// The solution, if [`Self::try_solve`] finds one.
    pub fn solve(&self, board: &Board) -> Option<Solution> {
        self.try_solve(board).ok()?
    }

    /// The solution, if the board is an ongoing game under this solver's rules, whoever started it.
    ///
    /// Fails with [`ErrorKind::TooLarge`] past a limit on the work. That depends on nothing but the
    /// board, and never happens on up to 16 cells.
    pub fn try_solve(&self, board: &Board) -> Result<Option<Solution>, Error> {
        match board.state() {
            Ok(State::Ongoing(turn)) if board.rules == self.rules.with_first(board.rules.first) => {
                self.solve_within(board, turn, Self::LIMIT).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The blunders of a game, up to its first move that the rules refuse. The whole game has the
    /// limit of one board in [`Self::try_solve`].
    ///
    /// ```
    /// use gridbatch::tictactoe::{Mark, Rules, Solver};
    /// use gridbatch::Position;
    ///
    /// let moves = [Position::new(1, 1), Position::new(0, 1)];
    /// let blunders = Solver::new(Rules::CLASSIC)?.blunders(Mark::X, &moves)?;
    /// assert_eq!((blunders[0].number, blunders[0].after), (2, Some(Mark::X)));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn blunders(&self, first: Mark, moves: &[Position]) -> Result<Vec<Blunder>, Error> {
        self.blunders_within(first, moves, Self::LIMIT)
    }

    /// Solves a board within a limit on the work. It must be an ongoing game under this solver's
    /// rules.
    pub(crate) fn solve_within(
        &self,
        board: &Board,
        turn: Mark,
        limit: u64,
    ) -> Result<Solution, Error> {
        let position = Bitboard::of(board, turn);
        let mut search = Search::new(&self.geometry, limit);
        let (score, best) = match &self.scores {
            Some(scores) => scores.solve(position, &mut search)?,
            None => search.solve(position)?,
        };
        let best = set_bits(best).map(|cell| self.rules.size.position(cell));
        Ok(Solution {
            value: score.winner(turn),
            best: best.collect(),
        })
    }

    pub(crate) fn blunders_within(
        &self,
        first: Mark,
        moves: &[Position],
        limit: u64,
    ) -> Result<Vec<Blunder>, Error> {
        let mut board = Board::new(self.rules.with_first(first));
        let mut search = Search::new(&self.geometry, limit);
        let mut blunders = Vec::new();
        let mut player = first;
        let mut before = self.value(&board, &mut search)?;
        for (number, &at) in (1..).zip(moves) {
            if board.play(at).is_err() {
                break;
            }
            let after = self.value(&board, &mut search)?;
            if after != before {
                blunders.push(Blunder {
                    number,
                    player,
                    before,
                    after,
                });
            }
            before = after;
            player = player.other();
        }
        Ok(blunders)
    }

    /// Who wins a legal board.
    fn value(&self, board: &Board, search: &mut Search<'_>) -> Result<Option<Mark>, Error> {
        let turn = match board.state()? {
            State::Ongoing(turn) => turn,
            State::Draw => return Ok(None),
            State::Win(winner) => return Ok(Some(winner)),
        };
        let position = Bitboard::of(board, turn);
        let score = match &self.scores {
            Some(scores) => scores.score(position, search)?,
            None => search.score(position)?,
        };
        Ok(score.winner(turn))
    }
}

impl From<TooHard> for Error {
    fn from(_: TooHard) -> Self {
        ErrorKind::TooLarge.because("the game is too hard to solve exactly")
    }
}
