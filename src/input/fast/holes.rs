//! The gaps of a template that single cells fill, for boards that have a byte for each cell.

use std::ops::Range;

use bumpalo::Bump;

use super::pattern::{CellSet, LANES};
use super::sample::Sample;
use crate::input::RowCells;
use crate::record::SmallBoard;

/// One of these is between two cells of a list, or of a table's row.
const SEPARATORS: &[u8] = b",;\t";
/// The other bytes that may stand between two cells.
const PUNCTUATION: &[u8] = b"[]\" \r\n";

pub struct Holes {
    /// Where each cell is, in reading order. There is at least one.
    offsets: Vec<usize>,
    rows: Rows,
}

enum Rows {
    /// The reader took the rows as they stood.
    InPlace(RowSpans),
    /// The reader joined the cells into rows of this width.
    Joined { width: usize },
}

impl Holes {
    /// The holes of the sample's board, and what they may hold.
    pub fn find(sample: &Sample<'_, '_>) -> Option<(Self, CellSet)> {
        if sample.layout.row_cells == RowCells::None {
            return None;
        }
        Self::side_by_side(sample).or_else(|| Self::separated(sample))
    }

    /// Finds holes for cells that stand side by side, as in `X.O`.
    fn side_by_side(sample: &Sample<'_, '_>) -> Option<(Self, CellSet)> {
        let rows = RowSpans::of(sample)?;
        let cells = possible_cells(sample)?;
        let offsets: Vec<usize> = rows.iter().flatten().collect();
        let has_only_cells = offsets.iter().all(|&at| cells.contains(sample.text[at]));
        // Whether a space beside a row is dropped can depend on the cells.
        let has_margin = |span: Range<usize>| {
            sample.text[..span.start].ends_with(b" ") || sample.text[span.end..].starts_with(b" ")
        };
        if !has_only_cells || !sample.has_well_formed_grid() || rows.iter().any(has_margin) {
            return None;
        }
        let rows = Rows::InPlace(rows);
        Some((Self { offsets, rows }, cells))
    }

    /// Finds holes for cells with separators, as in `x,b,o` or `["*","."]`. A hole takes only the
    /// cells that the sample has, since the reader has shown that those can be written this way.
    fn separated(sample: &Sample<'_, '_>) -> Option<(Self, CellSet)> {
        let text = sample.text;
        let is_cell = |byte: &u8| *byte != b' ' && sample.options.cells.is_plain_cell(*byte);
        let board = sample.span(sample.layout.board_text?)?;
        let offsets: Vec<usize> = board.filter(|&at| is_cell(&text[at])).collect();
        if !are_listed_alike(text, &offsets) {
            return None;
        }
        let written: Vec<u8> = offsets.iter().map(|&at| text[at]).collect();
        let read = &sample.record.rows;
        let rows = match RowSpans::of(sample) {
            // A minefield's lists are left for the rules to read.
            Some(spans) if read.iter().all(|row| row.starts_with(b"[")) => Rows::InPlace(spans),
            _ if read.concat() == written && sample.has_well_formed_grid() => Rows::Joined {
                width: read[0].len(),
            },
            _ => return None,
        };
        Some((Self { offsets, rows }, CellSet::new(written.into_iter())))
    }

    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    pub fn start(&self) -> usize {
        self.offsets[0]
    }

    /// The same holes, in a text that starts `distance` bytes later.
    pub fn moved_back(mut self, distance: usize) -> Self {
        for offset in &mut self.offsets {
            *offset -= distance;
        }
        if let Rows::InPlace(rows) = &mut self.rows {
            rows.start -= distance;
        }
        self
    }

    /// Appends the rows of a padded text that matches the template.
    #[inline]
    pub fn append_rows<'a>(
        &self,
        text: &'a [u8],
        arena: &'a Bump,
        rows: &mut Vec<&'a [u8]>,
    ) -> Option<()> {
        match self.rows {
            Rows::InPlace(spans) => {
                let text = text.get(spans.start..)?.get(..spans.count * spans.stride)?;
                let row = |index: usize| &text[index * spans.stride..][..spans.width];
                rows.extend((0..spans.count).map(row));
            }
            Rows::Joined { width } => {
                let cells = arena.alloc_slice_fill_iter(self.offsets.iter().map(|&at| text[at]));
                rows.extend(cells.chunks(width));
            }
        }
        Some(())
    }

    /// Where each cell is after the first, if they are those of a small board and within one vector.
    pub fn small_offsets(&self) -> Option<[u8; LANES]> {
        let span = self.offsets.last()? - self.start();
        if self.offsets.len() != SmallBoard::CELLS || span >= LANES {
            return None;
        }
        let mut offsets = [0; LANES];
        for (offset, at) in offsets.iter_mut().zip(&self.offsets) {
            *offset = (at - self.start()) as u8;
        }
        Some(offsets)
    }
}

/// Rows of one width, at equal distances in some text.
#[derive(Clone, Copy)]
struct RowSpans {
    start: usize,
    count: usize,
    width: usize,
    /// The distance from the start of one row to the start of the next.
    stride: usize,
}

impl RowSpans {
    /// Where the sample's rows are, if they are slices of its text.
    fn of(sample: &Sample<'_, '_>) -> Option<Self> {
        let spans = sample.record.rows.iter().map(|row| sample.span(row));
        let spans: Vec<Range<usize>> = spans.collect::<Option<_>>()?;
        let first = spans.first().filter(|first| !first.is_empty())?;
        let stride = spans
            .get(1)
            .map_or(first.len(), |second| second.start - first.start);
        let rows = Self {
            start: first.start,
            count: spans.len(),
            width: first.len(),
            stride,
        };
        rows.iter().eq(spans).then_some(rows)
    }

    fn iter(self) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..self.count).map(move |row| self.start + row * self.stride);
        starts.map(move |start| start..start + self.width)
    }
}

/// Whether each of the cells is a whole item, and either all have quotes or none has.
fn are_listed_alike(text: &[u8], offsets: &[usize]) -> bool {
    let is_separator = |byte: &u8| SEPARATORS.contains(byte);
    let is_quoted = |at: usize| text[..at].ends_with(b"\"") && text[at + 1..].starts_with(b"\"");
    let are_neighbours = |&[before, after]: &[usize; 2]| {
        let gap = &text[before + 1..after];
        gap.iter().filter(|byte| is_separator(byte)).count() == 1
            && gap
                .iter()
                .all(|byte| is_separator(byte) || PUNCTUATION.contains(byte))
            && is_quoted(before) == is_quoted(after)
    };
    let (Some(&first), Some(&last)) = (offsets.first(), offsets.last()) else {
        return false;
    };
    let ends_item = |byte: &u8| is_separator(byte) || PUNCTUATION.contains(byte);
    // In a script, two numbers on a line would be a move.
    offsets.len() > 2
        && text[..first].last().is_none_or(ends_item)
        && text.get(last + 1).is_none_or(ends_item)
        && offsets.array_windows().all(are_neighbours)
}

/// What can take the place of cells that are side by side.
fn possible_cells(sample: &Sample<'_, '_>) -> Option<CellSet> {
    let syntax = &sample.options.syntax;
    let rows = &sample.record.rows;
    let has_spaces = rows.iter().any(|row| row.contains(&b' '));
    let empties: &[&str] = match sample.layout.row_cells {
        RowCells::Any => &[syntax.visible_empties, " "],
        RowCells::Alike if !has_spaces => &[syntax.visible_empties],
        // One row of spaces alone is a blank line, and `1 2` may be two cells or a move.
        RowCells::Alike if rows.len() > 1 && !syntax.has_digits() => &[" "],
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
