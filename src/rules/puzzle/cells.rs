//! What can be seen of a garden.

use crate::rules::{Error, ErrorKind, Position, Size};

/// A cell as a player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// An open cell with this many flowers around it, from 0 to 8.
    Open(u8),
    /// A hidden cell, which may hold a flower.
    Hidden,
    /// A cell that is known to hold a flower.
    Flower,
}

impl Cell {
    pub(crate) fn symbol(self) -> u8 {
        match self {
            Self::Open(count) => b'0' + count,
            Self::Hidden => b'?',
            Self::Flower => b'F',
        }
    }
}

/// A rectangle of cells, of up to 256x256. Its counts need not fit any garden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) size: Size,
    /// The cells in reading order.
    pub(super) cells: Vec<Cell>,
}

impl Puzzle {
    /// The most rows and columns of a puzzle, and of a garden that is played.
    pub const MAX_SIZE: Size = Size::new(256, 256);

    /// Reads rows of counts (`0` to `8`), hidden cells (`?`) and known flowers (`F`, `f` or `*`).
    ///
    /// A space, `.` or `·` is 0, as in an annotated garden. Beside a `0` it is refused, since it
    /// then most likely stands for a hidden cell.
    ///
    /// ```
    /// use gridbatch::puzzle::Puzzle;
    ///
    /// assert_eq!(Puzzle::from_rows(&["*1."])?, Puzzle::from_rows(&["F10"])?);
    /// assert!(Puzzle::from_rows(&["01."]).is_err());
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let width = |row: &[u8]| String::from_utf8_lossy(row).chars().count();
        let size = Size::new(
            rows.len(),
            rows.first().map_or(0, |row| width(row.as_ref())),
        );
        check_size(size)?;
        let has_zero = rows.iter().any(|row| row.as_ref().contains(&b'0'));
        let mut cells = Vec::with_capacity(size.cells());
        for (row, text) in rows.iter().enumerate() {
            let start = cells.len();
            let text = String::from_utf8_lossy(text.as_ref());
            for (column, written) in text.chars().enumerate() {
                let at = Position::new(row, column);
                let unknown = |known| Error::cell(at, &written.to_string(), known);
                cells.push(read_cell(written, has_zero).map_err(unknown)?);
            }
            if cells.len() - start != size.columns {
                return Err(Error::row_width(row, cells.len() - start, size.columns));
            }
        }
        Ok(Self { size, cells })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows that have cells.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.size.columns.max(1))
    }

    /// The cell at a position, if that is in the puzzle.
    #[inline]
    pub fn get(&self, at: Position) -> Option<Cell> {
        let index = || at.row * self.size.columns + at.column;
        self.size.contains(at).then(|| self.cells[index()])
    }
}

/// Reads one cell. The error lists the characters that may stand there.
fn read_cell(written: char, has_zero: bool) -> Result<Cell, &'static str> {
    match written {
        '0'..='8' => Ok(Cell::Open(written as u8 - b'0')),
        '?' => Ok(Cell::Hidden),
        'F' | 'f' | '*' => Ok(Cell::Flower),
        ' ' | '.' | '·' if has_zero => Err("0, which other cells of the puzzle are written as"),
        ' ' | '.' | '·' => Ok(Cell::Open(0)),
        _ => Err("a count from 0 to 8, ? or F"),
    }
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    let largest = Puzzle::MAX_SIZE;
    if size.rows > largest.rows || size.columns > largest.columns {
        let detail = format!("deduction takes at most {largest}, not {size}");
        return Err(ErrorKind::TooLarge.because(detail));
    }
    Ok(())
}
