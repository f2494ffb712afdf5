//! Sizes, coordinates and neighbours.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The shape of a grid. It displays as `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

/// A cell, counted from 0 and ordered as text is read. It displays as `row,column`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "Move", into = "Move")]
pub struct Position {
    /// The distance from the top.
    pub row: usize,
    /// The distance from the left.
    pub column: usize,
}

/// A row and a column as they were written, so possibly outside any grid.
pub type Move = [i64; 2];

impl Size {
    /// A grid of `rows` by `columns`.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of cells, or `usize::MAX` if there are more.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// Whether the cell is inside the grid.
    #[inline]
    pub const fn contains(self, at: Position) -> bool {
        at.row < self.rows && at.column < self.columns
    }

    /// The cell at `index` in reading order.
    ///
    /// # Panics
    ///
    /// If the grid has no columns.
    #[inline]
    pub const fn position(self, index: usize) -> Position {
        Position::new(index / self.columns, index % self.columns)
    }

    /// Every cell, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Position::new(row, column)))
    }

    /// The cells around `at`, in reading order. Nothing wraps around an edge.
    ///
    /// ```
    /// use gridbatch::{Position, Size};
    ///
    /// assert_eq!(Size::new(3, 3).neighbours(Position::new(0, 0)).count(), 3);
    /// assert_eq!(Size::new(3, 3).neighbours(Position::new(1, 1)).count(), 8);
    /// ```
    pub fn neighbours(self, at: Position) -> impl Iterator<Item = Position> {
        let around = move |offset: Position| {
            let row = at.row.checked_add(offset.row)?.checked_sub(1)?;
            let column = at.column.checked_add(offset.column)?.checked_sub(1)?;
            Some(Position::new(row, column)).filter(|&near| near != at && self.contains(near))
        };
        Self::new(3, 3).positions().filter_map(around)
    }
}

impl Position {
    /// The cell at `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

/// A negative coordinate becomes one that is outside every grid.
impl From<Move> for Position {
    #[inline]
    fn from([row, column]: Move) -> Self {
        let index = |number: i64| usize::try_from(number.cast_unsigned()).unwrap_or(usize::MAX);
        Self::new(index(row), index(column))
    }
}

impl From<Position> for Move {
    #[inline]
    fn from(at: Position) -> Self {
        [at.row as i64, at.column as i64]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}
