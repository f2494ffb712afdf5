//! Lines, and whether a game can reach a board.

use super::{Board, Mark};
use crate::grid::set_bits;
use crate::{Error, ErrorKind, Position};

/// Where a legal game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// This player has the turn.
    Ongoing(Mark),
    /// The board is full, and nobody has a line.
    Draw,
    /// This player has a line.
    Win(Mark),
}

/// The step in rows and columns from each cell of a line to the next.
type Direction = (usize, isize);

const DIRECTIONS: [Direction; 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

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
        let count = |mark: Mark| {
            self.rows
                .iter()
                .map(|row| row[mark as usize].count_ones())
                .sum::<u32>()
        };
        let (x, o) = (count(Mark::X), count(Mark::O));
        let turn = match x.checked_sub(o) {
            None => return Err(ErrorKind::OStarted.into()),
            Some(0) => Mark::X,
            Some(1) => Mark::O,
            Some(_) => return Err(ErrorKind::XWentTwice.into()),
        };
        let last = turn.other();
        if self.has_line(turn) {
            Err(ErrorKind::PlayedAfterWin.into())
        } else if !self.has_line(last) {
            let full = (x + o) as usize == self.rules.size.cells();
            Ok(if full {
                State::Draw
            } else {
                State::Ongoing(turn)
            })
        } else if self.one_cell_completes_every_line(last) {
            Ok(State::Win(last))
        } else {
            Err(ErrorKind::PlayedAfterWin.into())
        }
    }

    /// Whether the player has a winning line.
    pub fn has_line(&self, mark: Mark) -> bool {
        DIRECTIONS
            .iter()
            .any(|&step| (0..self.rows.len()).any(|row| self.line_starts(mark, step, row) != 0))
    }

    /// Each run of exactly the winning length, as its cells in reading order. The runs are sorted.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Mark, Rules};
    ///
    /// let board = Board::from_rows(Rules::CLASSIC, &["XOX", "OXO", "XOX"])?;
    /// assert_eq!(board.lines(Mark::X).len(), 2);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn lines(&self, mark: Mark) -> Vec<Vec<Position>> {
        let mut lines: Vec<Vec<Position>> = self.runs(mark).map(Iterator::collect).collect();
        lines.sort();
        // A line of one cell runs in all four directions.
        lines.dedup();
        lines
    }

    /// Taking that cell back leaves no line, so any order of the other moves is a real game.
    fn one_cell_completes_every_line(&self, mark: Mark) -> bool {
        let on_every_line = |cell: Position| {
            self.runs(mark)
                .all(|mut run| run.any(|other| other == cell))
        };
        self.runs(mark)
            .next()
            .is_some_and(|mut first| first.any(on_every_line))
    }

    fn runs(&self, mark: Mark) -> impl Iterator<Item = impl Iterator<Item = Position>> {
        let run = move |(down, across): Direction, row: usize, column: usize| {
            (0..self.rules.win).map(move |i| {
                Position::new(
                    row + i * down,
                    column.wrapping_add_signed(i as isize * across),
                )
            })
        };
        DIRECTIONS.into_iter().flat_map(move |step| {
            (0..self.rows.len()).flat_map(move |row| {
                set_bits(self.line_starts(mark, step, row))
                    .map(move |column| run(step, row, column))
            })
        })
    }

    /// The columns of `row` at which a line starts.
    #[inline]
    fn line_starts(&self, mark: Mark, (down, across): Direction, row: usize) -> u64 {
        let win = self.rules.win;
        if row + (win - 1) * down >= self.rows.len() {
            return 0;
        }
        (0..win).fold(u64::MAX, |starts, i| {
            let word = self.rows[row + i * down][mark as usize];
            starts
                & if across < 0 {
                    word << i
                } else {
                    word >> (i * across as usize)
                }
        })
    }
}
