//! A grid of numbered mine cells.

use fearless_simd::{Level, dispatch};

use crate::rules::{Error, ErrorKind, Position, Size};

const MAX_SIDE: usize = 256;
/// With spaces between its cells, a narrower row would read as digits or as a move.
const MIN_SPACED_COLUMNS: usize = 3;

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

impl Clone for Field {
    fn clone(&self) -> Self {
        Self {
            cells: self.cells.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.size = source.size;
        self.cells.clone_from(&source.cells);
        self.cells_left = source.cells_left;
    }
}

impl Field {
    /// The field with these rows of mine numbers, in which 0 is an empty cell.
    ///
    /// ```
    /// use gridbatch::minefield::Field;
    ///
    /// assert_eq!(Field::from_numbers(&[[0, 7], [0, 7]])?, Field::from_rows(&[".7", ".7"])?);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn from_numbers(rows: &[impl AsRef<[u32]>]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        let mut field = Self::default();
        field.reset(Size::new(rows.len(), columns))?;
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != columns {
                return Err(Error::row_width(index, row.len(), columns));
            }
            field.row_mut(index).copy_from_slice(row);
        }
        field.count_cells();
        Ok(field)
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of the mine on a cell, if it is in the field and holds one.
    #[inline]
    pub fn mine(&self, at: Position) -> Option<u32> {
        if !self.size.contains(at) {
            return None;
        }
        Some(self.cells[self.index(at)]).filter(|&mine| mine != 0)
    }

    /// Each row's cells: the number of a mine, or 0.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.size.rows).map(|row| {
            let start = self.index(Position::new(row, 0));
            &self.cells[start..][..self.size.columns]
        })
    }

    /// A character for each cell, or spaces between the cells if a number needs more.
    pub(crate) fn plain_rows(&self) -> Option<Vec<Vec<u8>>> {
        let has_gaps = self.rows().flatten().any(|&mine| mine >= 10);
        let write_row = |row: &[u32]| {
            let mut text = Vec::new();
            for &mine in row {
                text.extend((has_gaps && !text.is_empty()).then_some(b' '));
                match mine {
                    0 => text.push(b'.'),
                    _ => text.extend_from_slice(itoa::Buffer::new().format(mine).as_bytes()),
                }
            }
            text
        };
        let is_clear = !has_gaps || self.size.columns >= MIN_SPACED_COLUMNS;
        is_clear.then(|| self.rows().map(write_row).collect())
    }

    /// The cells that hold a mine.
    #[inline]
    pub fn cells_left(&self) -> usize {
        self.cells_left
    }

    /// The distinct mine numbers.
    pub fn mines_left(&self) -> usize {
        if let Some(numbers) = dispatch!(Level::new(), _ => self.small_numbers()) {
            let without_zero = numbers >> 1;
            return without_zero.count_ones() as usize;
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

    /// A bit for each number in the field, if one word has room for them.
    #[inline(always)]
    fn small_numbers(&self) -> Option<u32> {
        let mut numbers = 0;
        let mut upper_bound = 0;
        for &mine in &self.cells {
            numbers |= 1 << (mine % u32::BITS);
            upper_bound |= mine;
        }
        (upper_bound < u32::BITS).then_some(numbers)
    }

    /// Makes this an empty field of that size.
    pub(super) fn reset(&mut self, size: Size) -> Result<(), Error> {
        if size.rows.max(size.columns) > MAX_SIDE {
            let detail = format!("a field is at most {MAX_SIDE}x{MAX_SIDE}, not {size}");
            return Err(ErrorKind::TooLarge.because(detail));
        }
        if size.cells() == 0 {
            return Err(ErrorKind::InvalidBoard.because("the field has no cells in row 1"));
        }
        self.size = size;
        self.cells.clear();
        self.cells.resize((size.rows + 2) * self.stride(), 0);
        self.cells_left = 0;
        Ok(())
    }

    #[inline]
    pub(super) fn count_cells(&mut self) {
        let count: u32 = self.cells.iter().map(|&mine| u32::from(mine != 0)).sum();
        self.cells_left = count as usize;
    }

    #[inline]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [u32] {
        let start = self.index(Position::new(row, 0));
        &mut self.cells[start..][..self.size.columns]
    }

    /// The distance among `cells` from one row to the next.
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.size.columns + 2
    }

    #[inline]
    pub(super) fn index(&self, at: Position) -> usize {
        (at.row + 1) * self.stride() + at.column + 1
    }

    pub(super) fn check_start(&self, start: Position) -> Result<(), Error> {
        let detail = match self.mine(start) {
            Some(mine) => format!("the start {start} is on mine {mine}, not on an empty cell"),
            None if self.size.contains(start) => return Ok(()),
            None => format!("the start is outside the {} field", self.size),
        };
        Err(ErrorKind::InvalidScript.because(detail))
    }
}
