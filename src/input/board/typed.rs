//! Rows as people type them: with spaces between cells, or trimmed by an editor.

use bumpalo::Bump;
use memchr::memchr2;

use super::drawing;
use crate::input::{Parser, invalid, width};
use crate::record::{CellKind, Syntax};
use crate::rules::Error;

impl<'a> Parser<'a> {
    /// Decides which spaces are cells.
    pub(super) fn settle_spaces(self, rows: &mut Vec<&'a [u8]>) -> Result<(), Error> {
        let syntax = self.syntax();
        if let Some(size) = syntax.size
            && rows.iter().any(|row| drawing::has_bars(row))
        {
            *rows = vec![drawing::read(rows, size, self)?];
            return Ok(());
        }
        for row in rows.iter_mut() {
            *row = self.plain_row(row);
        }
        // Between numbers, spaces matter.
        if syntax.has_number_cells() {
            return Ok(());
        }
        let are_spaces_gaps = if syntax.cells == CellKind::Count {
            are_spaced(rows)
        } else {
            rows.iter()
                .any(|row| self.options.cells.has_visible_empty(row))
        };
        if let Some(size) = syntax.size
            && !are_spaces_gaps
            && rows.len() == size.rows
            && rows.iter().any(|row| row.len() > size.columns)
        {
            self.align(rows, size.columns)?;
        }
        let is_one_row = rows.len() == 1;
        for row in rows {
            *row = match syntax.size {
                _ if are_spaces_gaps => without_spaces(row, self.arena),
                None => row,
                Some(size) if is_one_row && size.rows > 1 => {
                    without_spaces_past(row, size.cells(), self.arena)
                }
                Some(size) => fit(row, size.columns, self.arena),
            };
        }
        Ok(())
    }

    /// Takes the cells of rows that are spaced or indented, and whose empty cells are spaces too.
    /// A full row shows where the cells stand.
    fn align(self, rows: &mut [&'a [u8]], columns: usize) -> Result<(), Error> {
        let marks: Vec<Vec<usize>> = rows
            .iter()
            .map(|row| places_of_marks(row, columns))
            .collect();
        let mut places_of_all = marks.iter().flatten();
        if let Some(places) = marks.iter().find(|places| places.len() == columns) {
            if places_of_all.all(|place| places.contains(place))
                && rows.iter().all(|row| row.is_ascii())
            {
                for row in rows {
                    let cells = places
                        .iter()
                        .map(|&place| row.get(place).copied().unwrap_or(b' '));
                    *row = self.arena.alloc_slice_fill_iter(cells);
                }
            }
            return Ok(());
        }
        let is_as_wide_as_spaced = rows.iter().all(|row| row.len() == 2 * columns - 1);
        if is_as_wide_as_spaced
            && places_of_all.clone().all(|place| place % 2 == 0)
            && places_of_all.any(|&place| place > 0)
        {
            return Err(invalid(
                "the spaces may be cells or stand between them; write . for empty cells".into(),
            ));
        }
        Ok(())
    }
}

/// Where the marks of a row are, up to one more than it has room for.
fn places_of_marks(row: &[u8], columns: usize) -> Vec<usize> {
    let places = (0..row.len()).filter(|&place| !row[place].is_ascii_whitespace());
    places.take(columns + 1).collect()
}

/// Whether each row is several cells with one space between each two.
fn are_spaced(rows: &[&[u8]]) -> bool {
    rows.iter().all(|row| {
        let cells = row.trim_ascii_end();
        cells.contains(&b' ')
            && cells
                .split(|&byte| byte == b' ')
                .all(|cell| width(cell) == 1)
    })
}

/// Whether a row is all the cells of a board, with one space between each two.
pub fn is_spaced_board(row: &[u8], syntax: &Syntax) -> bool {
    let row = row.trim_ascii();
    syntax.is_flat_board(width(row).div_ceil(2)) && are_spaced(&[row])
}

pub fn without_spaces<'a>(row: &'a [u8], arena: &'a Bump) -> &'a [u8] {
    if memchr2(b' ', b'\t', row).is_none() {
        return row;
    }
    let mut cells = bumpalo::collections::Vec::with_capacity_in(row.len(), arena);
    cells.extend(row.iter().filter(|byte| !byte.is_ascii_whitespace()));
    cells.into_bump_slice()
}

/// Drops the spaces that a row of this width has no room for: all of them if the marks fill it, and
/// else those at the end.
fn without_spaces_past<'a>(row: &'a [u8], cells: usize, arena: &'a Bump) -> &'a [u8] {
    let marks = without_spaces(row, arena);
    if width(marks) >= cells {
        return marks;
    }
    let length = row.trim_ascii_end().len().max(cells.min(row.len()));
    &row[..length]
}

/// Makes a row whose empty cells are spaces as wide as the board, as far as spaces can.
fn fit<'a>(row: &'a [u8], columns: usize, arena: &'a Bump) -> &'a [u8] {
    let row = if row.len() == columns {
        row
    } else {
        without_spaces_past(row, columns, arena)
    };
    let missing = columns.saturating_sub(width(row));
    if missing == 0 {
        return row;
    }
    let padded = arena.alloc_slice_fill_copy(row.len() + missing, b' ');
    padded[..row.len()].copy_from_slice(row);
    padded
}
