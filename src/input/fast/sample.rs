//! A record that the format's reader has read, as something to learn from.

use std::ops::Range;

use super::cache::BoardCache;
use crate::input::{Boundary, ReadOptions, RecordLayout};
use crate::record::Record;

/// A record without a fault.
pub struct Sample<'a, 'r> {
    /// All that the reader stepped over.
    pub text: &'a [u8],
    pub record: &'r Record<'a>,
    pub layout: RecordLayout<'a>,
    /// The lines of the text that are above the record.
    pub lines_before: u64,
    pub boundary: Boundary,
    pub options: &'a ReadOptions,
}

impl Sample<'_, '_> {
    /// Puts the board in the cache, and says whether it was new there.
    pub fn cache_board(&self, cache: &mut BoardCache) -> bool {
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
        rows.iter().all(is_row) && syntax.allows_shape(rows.len(), width)
    }
}
