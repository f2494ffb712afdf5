//! Where a game stands, and the moves that take it there.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::rules::Mark;
use crate::rules::{Error, ErrorKind, Move, Position};

/// Where a legal game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// This player has the turn.
    Ongoing(Mark),
    /// The board is full, and nobody has a line.
    Draw,
    /// This player has a line.
    Win(Mark),
}

impl Board {
    /// The state of the game, or why no game reaches this board.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Rules};
    ///
    /// let board = Board::from_rows(Rules::CLASSIC, &["OOX", "...", "..."])?;
    /// assert_eq!(board.state().unwrap_err().to_string(), "Wrong turn order: O started");
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn state(&self) -> Result<State, Error> {
        let first = self.rules.first;
        let second = first.other();
        let (second_started, first_went_twice) = match first {
            Mark::X => (ErrorKind::OStarted, ErrorKind::XWentTwice),
            Mark::O => (ErrorKind::XStarted, ErrorKind::OWentTwice),
        };
        let first_marks = self.count(first);
        let second_marks = self.count(second);
        let turn = match first_marks.checked_sub(second_marks) {
            None => return Err(second_started.into()),
            Some(0) => first,
            Some(1) => second,
            Some(_) => return Err(first_went_twice.into()),
        };
        let last = turn.other();
        let have_lines = self.have_lines(0..self.rows.len());
        if have_lines[turn as usize] {
            Err(ErrorKind::PlayedAfterWin.into())
        } else if !have_lines[last as usize] {
            Ok(self.state_without_a_line(first_marks + second_marks, turn))
        } else if self.one_cell_completes_every_line(last) {
            Ok(State::Win(last))
        } else {
            Err(ErrorKind::PlayedAfterWin.into())
        }
    }

    /// Who must have moved first, whatever the rules say: the player with more marks, or else the
    /// opponent of one who has a line. If the marks do not tell, either may have.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Mark, Rules};
    ///
    /// let first = |cells| Board::from_rows(Rules::CLASSIC, &[cells]).unwrap().infer_first();
    /// assert_eq!(first("XXXOO.O.."), Some(Mark::O));
    /// assert_eq!(first("XO......."), None);
    /// ```
    pub fn infer_first(&self) -> Option<Mark> {
        match self.count(Mark::X).cmp(&self.count(Mark::O)) {
            Ordering::Greater => Some(Mark::X),
            Ordering::Less => Some(Mark::O),
            Ordering::Equal => [Mark::X, Mark::O]
                .into_iter()
                .find(|mark| self.has_line(mark.other())),
        }
    }

    /// Makes the move of whoever has the turn. A refused move changes nothing.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Mark, Rules};
    /// use gridbatch::{ErrorKind, Position};
    ///
    /// let mut board = Board::new(Rules::CLASSIC);
    /// let centre = Position::new(1, 1);
    /// board.play(centre)?;
    /// assert_eq!(board.get(centre), Some(Mark::X));
    /// assert_eq!(board.play(centre).unwrap_err().kind(), ErrorKind::InvalidMove);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn play(&mut self, at: Position) -> Result<(), Error> {
        self.place(self.state()?, at).map(drop)
    }

    /// Clears the board and plays a whole game on it, faster than [`Board::play`] would.
    /// An error leaves the moves before the one that was refused.
    ///
    /// ```
    /// use gridbatch::Position;
    /// use gridbatch::tictactoe::{Board, Mark, Rules, State};
    ///
    /// let moves = [Position::new(1, 1), Position::new(0, 0)];
    /// assert_eq!(Board::new(Rules::CLASSIC).replay(moves)?, State::Ongoing(Mark::X));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn replay(&mut self, moves: impl IntoIterator<Item = Position>) -> Result<State, Error> {
        let moves: Vec<Move> = moves.into_iter().map(Move::from).collect();
        self.replay_moves(&moves)
    }

    /// [`Board::replay`] for a slice of moves. A line stays a line, so in a legal game it is enough
    /// to look for one before the last move and after it.
    pub(crate) fn replay_moves(&mut self, moves: &[Move]) -> Result<State, Error> {
        let mut played = moves.len().saturating_sub(1);
        if !self.set_up(&moves[..played]) {
            self.clear();
            played = 0;
        }
        let (first, win) = (self.rules.first, self.rules.win);
        let turn = if played.is_multiple_of(2) {
            first
        } else {
            first.other()
        };
        let mut state = self.state_without_a_line(played, turn);
        for &to in &moves[played..] {
            let at = Position::from(to);
            let mover = self.place(state, at)?;
            played += 1;
            // A new line passes through the move.
            let near = at.row.saturating_sub(win - 1)..self.rows.len().min(at.row + win);
            state = if played >= 2 * win - 1 && self.have_lines(near)[mover as usize] {
                State::Win(mover)
            } else {
                self.state_without_a_line(played, mover.other())
            };
        }
        Ok(state)
    }

    /// Puts the marks of these moves alone on the board, and says whether they are legal and make no line.
    fn set_up(&mut self, moves: &[Move]) -> bool {
        self.clear();
        let mut mark = self.rules.first as usize;
        for at in moves.iter().copied().map(Position::from) {
            if !self.rules.size.contains(at) {
                return false;
            }
            let (row, cell) = (&mut self.rows[at.row], 1 << at.column);
            if (row[0] | row[1]) & cell != 0 {
                return false;
            }
            row[mark] |= cell;
            mark ^= 1;
        }
        moves.len() < 2 * self.rules.win - 1 || self.have_lines(0..self.rows.len()) == [false; 2]
    }

    /// Places the next mark of a game in this state, and returns whose mark it is.
    #[inline(always)]
    fn place(&mut self, state: State, at: Position) -> Result<Mark, Error> {
        let size = self.rules.size;
        match state {
            State::Win(_) => Err(ErrorKind::PlayedAfterWin.into()),
            _ if !size.contains(at) => {
                Err(ErrorKind::InvalidMove.because(format!("the cell is off the {size} board")))
            }
            State::Ongoing(turn) if self.get(at).is_none() => {
                self.set(at, Some(turn));
                Ok(turn)
            }
            _ => Err(ErrorKind::InvalidMove.because("the cell is taken")),
        }
    }

    #[inline]
    fn state_without_a_line(&self, marks: usize, turn: Mark) -> State {
        if marks == self.rules.size.cells() {
            State::Draw
        } else {
            State::Ongoing(turn)
        }
    }
}
