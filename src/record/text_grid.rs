//! A board as rows of characters.

use crate::rules::{Position, Size};

/// The least memory for a grid. With less, the small boards of two workers can share a cache line,
/// which halves the speed of `generate`.
const MIN_CAPACITY: usize = 128;

/// Rows of cells, with `.` for an empty one. They may be ragged or hold unknown cells, but never
/// need escaping.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextGrid {
    /// Each row, ended by a line break.
    text: Vec<u8>,
}

impl TextGrid {
    pub const EMPTY: u8 = b'.';

    #[inline]
    pub fn from_fn(size: Size, mut cell: impl FnMut(Position) -> u8) -> Self {
        let mut text = Vec::with_capacity(MIN_CAPACITY.max(size.cells() + size.rows));
        for row in 0..size.rows {
            text.extend((0..size.columns).map(|column| cell(Position::new(row, column))));
            text.push(b'\n');
        }
        Self { text }
    }

    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Self {
        let mut text = Vec::new();
        for row in rows {
            text.extend_from_slice(row.as_ref());
            text.push(b'\n');
        }
        Self { text }
    }

    /// The rows of a malformed board, unless they hold a character that would need escaping.
    pub fn from_written_rows(rows: &[&[u8]]) -> Option<Self> {
        let with_dots = |row: &&[u8]| String::from_utf8_lossy(row).replace([' ', '·'], ".");
        let rows: Vec<String> = rows.iter().map(with_dots).collect();
        let is_plain = |cell: char| cell.is_ascii_graphic() && cell != '"' && cell != '\\';
        rows.iter()
            .all(|row| row.chars().all(is_plain))
            .then(|| Self::from_rows(&rows))
    }

    /// Each row, ended by a line break.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.text.split_inclusive(|&byte| byte == b'\n');
        lines.map(|line| &line[..line.len() - 1])
    }

    pub fn to_rows(&self) -> Vec<Vec<u8>> {
        self.rows().map(<[u8]>::to_vec).collect()
    }

    /// The size of the grid, or `None` if its rows are ragged.
    pub fn size(&self) -> Option<Size> {
        let columns = self.rows().next().map_or(0, <[u8]>::len);
        let is_rectangle = self.rows().all(|row| row.len() == columns);
        is_rectangle.then(|| Size::new(self.rows().count(), columns))
    }

    pub fn has_no_cells(&self) -> bool {
        self.rows().all(<[u8]>::is_empty)
    }

    /// Where the cells that pass a test are, in reading order.
    pub fn find(&self, test: impl Fn(u8) -> bool) -> Vec<Position> {
        let mut found = Vec::new();
        for (row, cells) in self.rows().enumerate() {
            let columns = (0..cells.len()).filter(|&column| test(cells[column]));
            found.extend(columns.map(|column| Position::new(row, column)));
        }
        found
    }

    /// A copy in which these cells are empty.
    pub fn emptied(&self, cells: &[Position]) -> Self {
        let mut rows = self.to_rows();
        for at in cells {
            rows[at.row][at.column] = Self::EMPTY;
        }
        Self::from_rows(&rows)
    }
}
