//! The line of two numbers that programming contests put above a board.

use crate::input::{ReadOptions, invalid, width};
use crate::record::CellKind;
use crate::rules::{Error, Size};

/// The two numbers, of which either may be the height.
#[derive(Clone, Copy, PartialEq)]
pub struct StatedSize(pub [usize; 2]);

impl StatedSize {
    pub fn parse(line: &[u8]) -> Option<Self> {
        // This spares the rows of a puzzle the rest.
        if !is_numbers(line) {
            return None;
        }
        let mut words = str::from_utf8(line).ok()?.split_ascii_whitespace();
        let numbers = [words.next()?.parse().ok()?, words.next()?.parse().ok()?];
        Some(Self(numbers))
    }

    /// `0 0` ends a contest's file.
    pub fn has_cells(self) -> bool {
        !self.0.contains(&0)
    }

    fn fits(self, Size { rows, columns }: Size) -> bool {
        self.0 == [rows, columns] || self.0 == [columns, rows]
    }

    /// Fails unless the rows of a board that has been read have this size.
    pub fn check(self, rows: &[&[u8]], options: &ReadOptions) -> Result<(), Error> {
        let size = options
            .syntax
            .size
            .filter(|_| !rows.is_empty())
            .unwrap_or(shape(rows));
        if self.fits(size) {
            return Ok(());
        }
        let [first, second] = self.0;
        Err(invalid(format!(
            "the size line says {first} {second}, but the rows below it make {size}"
        )))
    }
}

fn shape(rows: &[&[u8]]) -> Size {
    Size::new(rows.len(), rows.first().map_or(0, |row| width(row)))
}

/// Under `--axes`, two numbers are the labels of two columns.
#[inline]
pub fn may_head_a_puzzle(options: &ReadOptions) -> bool {
    options.syntax.cells == CellKind::Count && !options.has_axes
}

/// The size that the first row of a puzzle states, if it is no row after all. Fails if it can be both.
pub fn find_above_puzzle(
    rows: &[&[u8]],
    options: &ReadOptions,
) -> Result<Option<StatedSize>, Error> {
    let [first, second, ..] = *rows else {
        return Ok(None);
    };
    let Some(size) = StatedSize::parse(first) else {
        return Ok(None);
    };
    let below = &rows[1..];
    if are_two_cells_each(first, second, options) && size.fits(Size::new(below.len(), 2)) {
        return Err(invalid(
            "the first line may be the size of the puzzle or a row of it; --skip-lines 1 drops a \
             size, and rows need no spaces between their cells"
                .into(),
        ));
    }
    let is_size = size.fits(shape(below)) || !can_be_row_beside(first, second, options);
    Ok(is_size.then_some(size))
}

/// Finds the end of a puzzle under its size line, if the next size line follows without a gap.
#[derive(Default)]
pub struct PuzzleEnds<'a> {
    /// The rows so far, the size line among them.
    first: Option<&'a [u8]>,
    last: Option<&'a [u8]>,
}

impl<'a> PuzzleEnds<'a> {
    /// Takes the next row, and gives the size that it states if it is none.
    #[inline]
    pub fn find(&mut self, row: &'a [u8], options: &ReadOptions) -> Option<StatedSize> {
        if !may_head_a_puzzle(options) {
            return None;
        }
        let Some(first) = self.first else {
            self.first = Some(row);
            return None;
        };
        let above = self.last.replace(row)?;
        let size_beside_row =
            |line| StatedSize::parse(line).filter(|_| !can_be_row_beside(line, above, options));
        size_beside_row(first).and(size_beside_row(row))
    }
}

/// Whether a line of two numbers can be a row of the puzzle that has this other row.
fn can_be_row_beside(numbers: &[u8], row: &[u8], options: &ReadOptions) -> bool {
    // In `2 3` the space would be a count of 0, beside which the corner cannot touch a flower.
    const SHORTEST: usize = "2 3".len();
    let symbols = options.cells.symbols();
    let own_width = width(&symbols.map_row(numbers));
    are_two_cells_each(numbers, row, options)
        || own_width > SHORTEST && own_width == width(&symbols.map_row(row))
}

/// Whether both lines are two cells with a space between them.
fn are_two_cells_each(numbers: &[u8], row: &[u8], options: &ReadOptions) -> bool {
    let cells = &options.cells;
    let is_two_cells = |line: &[u8]| {
        let line = cells.symbols().map_row(line);
        let widths = line.trim_ascii_end().split(|&byte| byte == b' ').map(width);
        widths.eq([1, 1])
    };
    is_two_cells(numbers)
        && is_two_cells(row)
        && cells.has_only_cells(&cells.symbols().map_row(numbers))
}

/// Whether a line holds only one or two whole numbers.
pub fn is_numbers(line: &[u8]) -> bool {
    let words = line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    line.iter()
        .all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
        && matches!(words.count(), 1 | 2)
}
