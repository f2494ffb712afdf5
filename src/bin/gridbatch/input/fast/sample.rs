//! A record that the format's reader has read, as something to learn from.

use std::ops::Range;

use gridbatch::Size;

use super::cache::BoardCache;
use super::pattern::{CellSet, LANES};
use crate::input::layout::{Boundary, Layout, RowCells};
use crate::input::options::ReadOptions;
use crate::model::{Record, SmallBoard};

/// A record without a fault.
pub struct Sample<'a, 'r> {
    /// All that the reader stepped over.
    pub text: &'a [u8],
    pub record: &'r Record<'a>,
    pub layout: Layout<'a>,
    /// The lines of the text that are above the record.
    pub lines_before: u64,
    pub boundary: Boundary,
    pub options: &'a ReadOptions,
}

/// Rows of one width, at equal distances in some text.
#[derive(Clone, Copy)]
pub struct Rows {
    pub start: usize,
    pub count: usize,
    width: usize,
    /// From the start of one to the start of the next.
    stride: usize,
}

impl Rows {
    pub fn spans(self) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..self.count).map(move |row| self.start + row * self.stride);
        starts.map(move |start| start..start + self.width)
    }

    /// Appends the rows of a text, which goes on for at least a stride after the start of the last.
    #[inline]
    pub fn append_to<'a>(self, rows: &mut Vec<&'a [u8]>, text: &'a [u8]) -> Option<()> {
        let text = text.get(self.start..)?.get(..self.count * self.stride)?;
        rows.extend((0..self.count).map(|row| &text[row * self.stride..][..self.width]));
        Some(())
    }

    /// Where each cell is after `start`, if they are those of a small board and within one vector.
    pub fn small_offsets(self) -> Option<[u8; LANES]> {
        let mut offsets = [0; LANES];
        for (offset, at) in offsets.iter_mut().zip(self.spans().flatten()) {
            *offset = u8::try_from(at - self.start)
                .ok()
                .filter(|&offset| usize::from(offset) < LANES)?;
        }
        (self.count * self.width == SmallBoard::CELLS).then_some(offsets)
    }
}

impl Sample<'_, '_> {
    /// Puts the board in the cache, and says whether it was new there.
    pub fn teach(&self, cache: &mut BoardCache) -> bool {
        let insert = |text| cache.insert(text, &self.record.rows, &self.options.syntax);
        self.layout.board_text.is_some_and(insert)
    }

    /// Where `part` is in the text, if it is a slice of it.
    pub fn span(&self, part: &[u8]) -> Option<Range<usize>> {
        let start = part
            .as_ptr()
            .addr()
            .checked_sub(self.text.as_ptr().addr())?;
        let end = start + part.len();
        (end <= self.text.len()).then_some(start..end)
    }

    /// Where the rows are and which cells they may hold, if the reader took them as they stood.
    pub fn rows_in_place(&self) -> Option<(Rows, CellSet)> {
        let read = &self.record.rows;
        let spans: Vec<Range<usize>> = read
            .iter()
            .map(|row| self.span(row))
            .collect::<Option<_>>()?;
        let first = spans.first().filter(|first| !first.is_empty())?;
        let stride = spans
            .get(1)
            .map_or(first.len(), |second| second.start - first.start);
        let rows = Rows {
            start: first.start,
            count: spans.len(),
            width: first.len(),
            stride,
        };
        let cells = self.possible_cells()?;

        let is_regular = rows.spans().eq(spans.iter().cloned());
        let has_only_cells = read
            .iter()
            .copied()
            .flatten()
            .all(|&byte| cells.contains(byte));
        // Whether a space beside a row is dropped can depend on the cells.
        let has_margin = |span: Range<usize>| {
            self.text[..span.start].ends_with(b" ") || self.text[span.end..].starts_with(b" ")
        };
        let fits = is_regular
            && has_only_cells
            && self.has_well_formed_grid()
            && !rows.spans().any(has_margin);
        fits.then_some((rows, cells))
    }

    /// Whether the rows are a board of the right size, with a byte for each cell.
    pub fn has_well_formed_grid(&self) -> bool {
        let syntax = &self.options.syntax;
        let rows = &self.record.rows;
        let width = rows.first().map_or(0, |row| row.len());
        let is_row = |row: &&[u8]| {
            row.len() == width
                && row
                    .iter()
                    .all(|&byte| self.options.cells.is_plain_cell(byte))
        };
        let has_size = |size: Size| {
            size.cells() == rows.len() * width && (rows.len() == size.rows || rows.len() == 1)
        };
        rows.iter().all(is_row) && syntax.size.is_none_or(has_size)
    }

    fn possible_cells(&self) -> Option<CellSet> {
        let syntax = &self.options.syntax;
        let rows = &self.record.rows;
        let has_spaces = rows.iter().any(|row| row.contains(&b' '));
        let empties: &[&str] = match self.layout.row_cells {
            RowCells::Any => &[syntax.visible_empties, " "],
            RowCells::Alike if !has_spaces => &[syntax.visible_empties],
            // One row of spaces alone is a blank line, and in a script `1 2` is a move.
            RowCells::Alike if rows.len() > 1 && !syntax.is_script() => &[" "],
            RowCells::Alike | RowCells::None => return None,
        };
        let allowed = [syntax.marks, &empties.concat()].concat();
        let allowed = allowed.bytes().filter(u8::is_ascii);
        // The set may not have room for all, so the cells that the file uses come first.
        let used = allowed
            .clone()
            .filter(|cell| rows.iter().any(|row| row.contains(cell)));
        Some(CellSet::new(used.chain(allowed)))
    }
}
