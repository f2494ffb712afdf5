//! Rows as people type them: with spaces between cells, or trimmed by an editor.

use bumpalo::Bump;
use gridbatch::Error;
use memchr::memchr2;

use super::drawing;
use crate::input::cells::width;
use crate::input::context::Context;
use crate::model::Content;

impl<'a> Context<'a> {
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
        if syntax.is_script() {
            return Ok(());
        }
        let are_spaces_gaps = if syntax.content == Content::Counts {
            are_spaced(rows)
        } else {
            rows.iter()
                .any(|row| self.options.cells.has_visible_empty(row))
        };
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

fn without_spaces<'a>(row: &'a [u8], arena: &'a Bump) -> &'a [u8] {
    if memchr2(b' ', b'\t', row).is_none() {
        return row;
    }
    let mut cells = bumpalo::collections::Vec::with_capacity_in(row.len(), arena);
    cells.extend(row.iter().filter(|byte| !byte.is_ascii_whitespace()));
    cells.into_bump_slice()
}

/// Drops the spaces that cannot be among so many cells: all if the marks fill them, else those at the end.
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
