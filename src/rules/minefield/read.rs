//! Reads rows of text as a field.

use fearless_simd::{Level, dispatch};

use super::field::Field;
use crate::rules::{Error, Position, Size};

/// The cells that are read as one vector.
const BLOCK_WIDTH: usize = 8;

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

    /// Inlined, so that it is compiled for the CPU that `dispatch!` chose.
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
            let row = row.as_ref();
            let cells = self.row_mut(index);
            if !read_digits(row, cells) && !read_digit_list(row, cells) {
                read_written(row, index, cells)?;
            }
        }
        self.count_cells();
        Ok(())
    }
}

#[inline]
fn is_digit_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

/// Reads a row with one byte for each cell, and says whether it was one.
#[inline(always)]
fn read_digits(row: &[u8], cells: &mut [u32]) -> bool {
    if row.len() != cells.len() {
        return false;
    }
    let Some(last_start) = row.len().checked_sub(BLOCK_WIDTH) else {
        return read_block(row, cells);
    };
    // Blocks of one length become vector code. The last overlaps the one before.
    let mut is_read = true;
    for block in 0..row.len().div_ceil(BLOCK_WIDTH) {
        let start = last_start.min(block * BLOCK_WIDTH);
        is_read &= read_block(
            &row[start..][..BLOCK_WIDTH],
            &mut cells[start..][..BLOCK_WIDTH],
        );
    }
    is_read
}

#[inline(always)]
fn read_block(bytes: &[u8], cells: &mut [u32]) -> bool {
    for (cell, byte) in cells.iter_mut().zip(bytes) {
        // `.` comes before `0`, so both become 0.
        *cell = byte.saturating_sub(b'0').into();
    }
    bytes
        .iter()
        .fold(true, |all, &byte| all & is_digit_cell(byte))
}

/// Reads a row such as `[0,4,4]`, as `generate` writes it, and says whether it was one.
fn read_digit_list(row: &[u8], cells: &mut [u32]) -> bool {
    let [b'[', items @ .., last, b']'] = row else {
        return false;
    };
    let (pairs, rest) = items.as_chunks::<2>();
    let is_list = rest.is_empty()
        && pairs.len() + 1 == cells.len()
        && last.is_ascii_digit()
        && pairs.iter().all(|pair| matches!(pair, [b'0'..=b'9', b',']));
    if is_list {
        let digits = pairs.iter().map(|[digit, _]| digit).chain([last]);
        for (cell, digit) in cells.iter_mut().zip(digits) {
            *cell = (digit - b'0').into();
        }
    }
    is_list
}

/// Reads the row at `index` in any spelling.
fn read_written(row: &[u8], index: usize, cells: &mut [u32]) -> Result<(), Error> {
    let mut width = 0;
    for cell in written_cells(row) {
        let Some(mine) = read_cell(cell) else {
            let at = Position::new(index, width);
            return Err(Error::cell(
                at,
                &String::from_utf8_lossy(cell),
                "a mine's number or .",
            ));
        };
        if let Some(slot) = cells.get_mut(width) {
            *slot = mine;
        }
        width += 1;
    }
    if width != cells.len() {
        return Err(Error::row_width(index, width, cells.len()));
    }
    Ok(())
}

/// The items of a list, the words of a row that has spaces in it, or else its characters.
fn written_cells(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    let (row, is_list) = match row.trim_ascii() {
        [b'[', items @ .., b']'] => (items, true),
        row => (row, false),
    };
    let is_gap = move |byte: &u8| byte.is_ascii_whitespace() || is_list && *byte == b',';
    let has_gaps = is_list || row.iter().any(is_gap);
    let same_cell = move |before: &u8, byte: &u8| {
        if has_gaps {
            !is_gap(before) && !is_gap(byte)
        } else {
            is_continuation(*byte)
        }
    };
    row.chunk_by(same_cell)
        .filter(move |cell| !is_gap(&cell[0]))
}

/// Whether a byte of UTF-8 belongs to the character before it.
fn is_continuation(byte: u8) -> bool {
    byte.leading_ones() == 1
}

fn read_cell(cell: &[u8]) -> Option<u32> {
    match cell {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ if cell == b"." || cell == "·".as_bytes() => Some(0),
        number => str::from_utf8(number).ok()?.parse().ok(),
    }
}
