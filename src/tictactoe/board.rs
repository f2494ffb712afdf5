//! The marks on a board, and the ways to put them there.

use super::{Mark, Rules, State};
use crate::{Error, ErrorKind, Position};

/// A grid of the right shape. [`Board::state`] says whether a game can reach it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) rules: Rules,
    /// For each row, a word for each mark, with a bit for each column.
    pub(super) rows: Vec<[u64; 2]>,
}

impl Board {
    /// The empty board.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            rows: vec![[0; 2]; rules.size.rows],
        }
    }

    /// Reads rows of the cells that [`Mark::read`] knows, or all the cells as one row.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Rules};
    ///
    /// let board = Board::from_rows(Rules::CLASSIC, &["x..", ".o.", "..."])?;
    /// assert_eq!(board, Board::from_rows(Rules::CLASSIC, &["X   O    "])?);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn from_rows(rules: Rules, rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let mut board = Self::new(rules);
        board.load(rows)?;
        Ok(board)
    }

    /// [`Board::from_rows`] in place, without allocating. An error leaves the board empty.
    pub fn load(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        self.clear();
        self.fill(rows).inspect_err(|_| self.clear())
    }

    /// Takes every mark off the board.
    pub fn clear(&mut self) {
        self.rows.fill([0; 2]);
    }

    fn fill(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        let size = self.rules.size;
        let flat = rows.len() == 1 && size.rows > 1;
        if rows.len() != size.rows && !flat {
            let detail = format!("the board has {} rows, not {}", rows.len(), size.rows);
            return Err(ErrorKind::InvalidBoard.because(detail));
        }
        for (index, row) in rows.iter().enumerate() {
            let row = row.as_ref();
            if !flat
                && row.len() == size.columns
                && let Some(words) = ascii_row(row)
            {
                self.rows[index] = words;
                continue;
            }
            let mut cells = 0;
            for cell in String::from_utf8_lossy(row).chars() {
                let at = match flat {
                    true => Position::new(cells / size.columns, cells % size.columns),
                    false => Position::new(index, cells),
                };
                let unknown = || Error::cell(at, &cell.to_string(), "X, O or an empty cell");
                let mark = Mark::read(cell).ok_or_else(unknown)?;
                if size.contains(at) {
                    self.set(at, mark);
                }
                cells += 1;
            }
            if flat && cells != size.cells() {
                let detail = format!(
                    "the board has one row of {cells}, not the {} cells of {size}",
                    size.cells()
                );
                return Err(ErrorKind::InvalidBoard.because(detail));
            }
            if !flat && cells != size.columns {
                return Err(Error::row_width(index, cells, size.columns));
            }
        }
        Ok(())
    }

    /// The rules that the board is judged by.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The mark on a cell, if it is on the board and taken.
    #[inline]
    pub fn get(&self, at: Position) -> Option<Mark> {
        let words = self.rules.size.contains(at).then(|| self.rows[at.row])?;
        [Mark::X, Mark::O]
            .into_iter()
            .find(|&mark| words[mark as usize] >> at.column & 1 == 1)
    }

    /// Overwrites a cell, whatever the rules say.
    ///
    /// # Panics
    ///
    /// If the cell is not on the board.
    #[inline]
    pub fn set(&mut self, at: Position, mark: Option<Mark>) {
        assert!(self.rules.size.contains(at), "{at} is not on the board");
        for owner in [Mark::X, Mark::O] {
            let word = &mut self.rows[at.row][owner as usize];
            *word = *word & !(1 << at.column) | u64::from(mark == Some(owner)) << at.column;
        }
    }

    /// Makes the move of whoever has the turn. A refused move changes nothing.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Mark, Rules};
    /// use gridbatch::{ErrorKind, Position};
    ///
    /// let (mut board, centre) = (Board::new(Rules::CLASSIC), Position::new(1, 1));
    /// board.play(centre)?;
    /// assert_eq!(board.get(centre), Some(Mark::X));
    /// assert_eq!(board.play(centre).unwrap_err().kind(), ErrorKind::InvalidMove);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn play(&mut self, at: Position) -> Result<(), Error> {
        let size = self.rules.size;
        match self.state()? {
            State::Win(_) => Err(ErrorKind::PlayedAfterWin.into()),
            _ if !size.contains(at) => {
                Err(ErrorKind::InvalidMove.because(format!("the cell is off the {size} board")))
            }
            State::Ongoing(turn) if self.get(at).is_none() => {
                self.set(at, Some(turn));
                Ok(())
            }
            _ => Err(ErrorKind::InvalidMove.because("the cell is taken")),
        }
    }
}

/// The words of a row that has one byte for each cell, found without a branch on any cell.
#[inline]
fn ascii_row(row: &[u8]) -> Option<[u64; 2]> {
    const UNKNOWN: u8 = 4;
    static FLAGS: [u8; 256] = {
        let mut flags = [UNKNOWN; 256];
        let mut byte = 0u8;
        while byte.is_ascii() {
            flags[byte as usize] = match Mark::read(byte as char) {
                Some(Some(mark)) => 1 << mark as u8,
                Some(None) => 0,
                None => UNKNOWN,
            };
            byte += 1;
        }
        flags
    };
    let (mut x, mut o, mut seen) = (0, 0, 0);
    for &byte in row.iter().rev() {
        let flags = FLAGS[usize::from(byte)];
        x = x << 1 | u64::from(flags & 1);
        o = o << 1 | u64::from(flags >> 1);
        seen |= flags;
    }
    (seen < UNKNOWN).then_some([x, o])
}
