//! The marks on a board.

use super::rules::{Mark, Rules};
use crate::rules::{Error, ErrorKind, Position};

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
        if rows.len() == 1 && size.rows > 1 {
            return self.fill_flat(rows[0].as_ref());
        }
        if rows.len() != size.rows {
            let detail = format!("the board has {} rows, not {}", rows.len(), size.rows);
            return Err(ErrorKind::InvalidBoard.because(detail));
        }
        for (index, row) in rows.iter().enumerate() {
            let row = row.as_ref();
            if row.len() == size.columns
                && let Some(words) = ascii_row(row)
            {
                self.rows[index] = words;
                continue;
            }
            let width = self.put_cells(row, |column| Position::new(index, column))?;
            if width != size.columns {
                return Err(Error::row_width(index, width, size.columns));
            }
        }
        Ok(())
    }

    fn fill_flat(&mut self, cells: &[u8]) -> Result<(), Error> {
        let size = self.rules.size;
        let count = self.put_cells(cells, |index| size.position(index))?;
        if count != size.cells() {
            let wanted = size.cells();
            let detail =
                format!("the board has one row of {count}, not the {wanted} cells of {size}");
            return Err(ErrorKind::InvalidBoard.because(detail));
        }
        Ok(())
    }

    /// Puts each character where `place` says, if that is on the board, and counts them.
    fn put_cells(
        &mut self,
        cells: &[u8],
        place: impl Fn(usize) -> Position,
    ) -> Result<usize, Error> {
        let mut count = 0;
        for cell in String::from_utf8_lossy(cells).chars() {
            let at = place(count);
            let Some(mark) = Mark::read(cell) else {
                return Err(Error::cell(at, &cell.to_string(), "X, O or an empty cell"));
            };
            if self.rules.size.contains(at) {
                self.set(at, mark);
            }
            count += 1;
        }
        Ok(count)
    }

    /// The rules that the board is judged by.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Keeps the marks, and judges them from now on as a game that this player started.
    #[inline]
    pub fn set_first(&mut self, first: Mark) {
        self.rules.first = first;
    }

    /// The mark on a cell, if it is on the board and taken.
    #[inline]
    pub fn get(&self, at: Position) -> Option<Mark> {
        if !self.rules.size.contains(at) {
            return None;
        }
        let holds = |mark: &Mark| self.rows[at.row][*mark as usize] >> at.column & 1 == 1;
        [Mark::X, Mark::O].into_iter().find(holds)
    }

    /// How many cells a player has taken.
    pub fn count(&self, mark: Mark) -> usize {
        self.rows
            .iter()
            .map(|row| row[mark as usize].count_ones() as usize)
            .sum()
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
            *word &= !(1 << at.column);
            *word |= u64::from(mark == Some(owner)) << at.column;
        }
    }
}

/// The words of a row that has one byte for each cell, found without a branch on any cell.
#[inline]
fn ascii_row(row: &[u8]) -> Option<[u64; 2]> {
    // The two bits below this one stand for X and O.
    const UNKNOWN: u8 = 1 << 2;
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
    let mut x = 0;
    let mut o = 0;
    let mut seen = 0;
    for &byte in row.iter().rev() {
        let flags = FLAGS[usize::from(byte)];
        x = x << 1 | u64::from(flags & 1);
        o = o << 1 | u64::from(flags >> 1);
        seen |= flags;
    }
    (seen < UNKNOWN).then_some([x, o])
}
