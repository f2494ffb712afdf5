//! A grid of numbered mine cells.

use fearless_simd::{Level, dispatch};

use crate::{Error, ErrorKind, Position, Size};

/// A field of 1x1 to 256x256. Each cell holds the number of its mine, or 0.
///
/// The default field has no cells, and is there to be [loaded](Field::load).
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Field {
    size: Size,
    /// The rows inside a border of empty cells, so that a sweep needs no test for an edge.
    pub(super) cells: Vec<u32>,
    pub(super) cells_left: usize,
}

const MAX_SIDE: usize = 256;

impl Clone for Field {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        (self.size, self.cells_left) = (source.size, source.cells_left);
    }
}

impl Field {
    /// Reads rows with a character for each cell (`..444.`), with spaces between cells
    /// (`. 12 12 12`), or written as lists (`[0, 12, 12, 12]`). `0` and `.` are empty.
    ///
    /// ```
    /// use gridbatch::minefield::Field;
    ///
    /// let field = Field::from_rows(&[". 12 12 12", "333."])?;
    /// assert_eq!((field.cells_left(), field.mines_left()), (6, 2));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let mut field = Self::default();
        field.load(rows)?;
        Ok(field)
    }

    /// [`Field::from_rows`] in place, reusing the memory. An error leaves a field without cells.
    pub fn load(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        dispatch!(Level::new(), _ => self.fill(rows)).inspect_err(|_| *self = Self::default())
    }

    #[inline(always)]
    fn fill(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        let first = rows.first().map_or(&[][..], AsRef::as_ref);
        let columns = if first.iter().copied().all(is_digit_cell) {
            first.len()
        } else {
            written_cells(first).count()
        };
        self.reset(Size::new(rows.len(), columns))?;
        for (index, row) in rows.iter().enumerate() {
            let (row, start) = (row.as_ref(), self.index(Position::new(index, 0)));
            let cells = &mut self.cells[start..][..columns];
            if !(row.len() == columns && read_digits(row, cells)) {
                read_written(row, index, cells)?;
            }
        }
        self.cells_left = self
            .cells
            .iter()
            .map(|&mine| u32::from(mine != 0))
            .sum::<u32>() as usize;
        Ok(())
    }

    pub(super) fn reset(&mut self, size: Size) -> Result<(), Error> {
        if size.rows.max(size.columns) > MAX_SIDE {
            return Err(ErrorKind::TooLarge.because(format!(
                "a field is at most {MAX_SIDE}x{MAX_SIDE}, not {size}"
            )));
        }
        if size.cells() == 0 {
            return Err(ErrorKind::InvalidBoard.because("the field has no cells in row 1"));
        }
        self.cells.clear();
        self.cells.resize((size.rows + 2) * (size.columns + 2), 0);
        (self.size, self.cells_left) = (size, 0);
        Ok(())
    }

    #[inline]
    pub(super) fn index(&self, at: Position) -> usize {
        (at.row + 1) * (self.size.columns + 2) + at.column + 1
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of the mine on a cell, if it is in the field and holds one.
    #[inline]
    pub fn mine(&self, at: Position) -> Option<u32> {
        self.size
            .contains(at)
            .then(|| self.cells[self.index(at)])
            .filter(|&mine| mine != 0)
    }

    /// Each row's cells: the number of a mine, or 0.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.size.rows)
            .map(|row| &self.cells[self.index(Position::new(row, 0))..][..self.size.columns])
    }

    /// The cells that hold a mine.
    #[inline]
    pub fn cells_left(&self) -> usize {
        self.cells_left
    }

    /// The distinct mine numbers.
    pub fn mines_left(&self) -> usize {
        let add =
            |(all, seen): (u32, u32), &mine: &u32| (all | mine, seen | 1 << (mine % u32::BITS));
        let (all, seen) = dispatch!(Level::new(), _ => self.cells.iter().fold((0, 0), add));
        if all < u32::BITS {
            return (seen >> 1).count_ones() as usize;
        }
        let mut mines: Vec<u32> = self
            .cells
            .iter()
            .copied()
            .filter(|&mine| mine != 0)
            .collect();
        mines.sort_unstable();
        mines.dedup();
        mines.len()
    }
}

#[inline(always)]
fn is_digit_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

/// Reads a row with one byte for each cell, and says whether it was one.
#[inline(always)]
fn read_digits(row: &[u8], cells: &mut [u32]) -> bool {
    const BLOCK: usize = 8;
    let read = |bytes: &[u8], cells: &mut [u32]| {
        cells
            .iter_mut()
            .zip(bytes)
            .for_each(|(cell, byte)| *cell = byte.saturating_sub(b'0').into());
        bytes
            .iter()
            .fold(true, |readable, &byte| readable & is_digit_cell(byte))
    };
    // Blocks of one length become vector code. The last overlaps the one before.
    let Some(last) = row.len().checked_sub(BLOCK) else {
        return read(row, cells);
    };
    (0..row.len().div_ceil(BLOCK)).all(|block| {
        let at = last.min(block * BLOCK);
        read(&row[at..][..BLOCK], &mut cells[at..][..BLOCK])
    })
}

/// Reads the row at `index` in any spelling.
fn read_written(row: &[u8], index: usize, cells: &mut [u32]) -> Result<(), Error> {
    if let [b'[', items @ ..] = row
        && let (pairs, []) = items.as_chunks::<2>()
        && pairs.len() == cells.len()
        && pairs.iter().rev().enumerate().all(|(back, &[digit, end])| {
            digit.is_ascii_digit() && end == if back == 0 { b']' } else { b',' }
        })
    {
        cells
            .iter_mut()
            .zip(pairs)
            .for_each(|(cell, [digit, _])| *cell = (digit - b'0').into());
        return Ok(());
    }
    let mut width = 0;
    for cell in written_cells(row) {
        let unknown = || {
            Error::cell(
                Position::new(index, width),
                &String::from_utf8_lossy(cell),
                "a mine's number or .",
            )
        };
        let mine = read_cell(cell).ok_or_else(unknown)?;
        if let Some(slot) = cells.get_mut(width) {
            *slot = mine;
        }
        width += 1;
    }
    if width == cells.len() {
        Ok(())
    } else {
        Err(Error::row_width(index, width, cells.len()))
    }
}

/// The items of a list, the words of a row that has spaces in it, or else its characters.
fn written_cells(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    let (row, listed) = match row.trim_ascii() {
        [b'[', items @ .., b']'] => (items, true),
        row => (row, false),
    };
    let is_gap = move |byte: &u8| byte.is_ascii_whitespace() || listed && *byte == b',';
    let spaced = listed || row.iter().any(is_gap);
    let continues = move |before: &u8, byte: &u8| match spaced {
        true => !is_gap(before) && !is_gap(byte),
        false => byte & 0xc0 == 0x80,
    };
    row.chunk_by(continues)
        .filter(move |cell| !is_gap(&cell[0]))
}

fn read_cell(cell: &[u8]) -> Option<u32> {
    match cell {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        b"." | b"\xc2\xb7" => Some(0),
        number => str::from_utf8(number).ok()?.parse().ok(),
    }
}
