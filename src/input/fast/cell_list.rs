//! The gap of a template that a list of cells fills, for boards that are too large to cache.
//!
//! Whether a cell is `0`, `null` or `""*""`, a file has only a few of them. So their spellings, and
//! the punctuation between them, are learned from the sample.

use std::hint::select_unpredictable;
use std::ops::Range;

use bumpalo::Bump;

use super::pattern::{ShortText, WORD};
use crate::rules::Size;

const MAX_SPELLINGS: usize = 4;

pub struct CellListSlot<'a> {
    size: Size,
    /// How a cell is written, and the cell. A longer spelling comes later, and wins.
    spellings: Vec<(ShortText, u8)>,
    opening: &'a [u8],
    between_cells: ShortText,
    between_rows: &'a [u8],
    closing: &'a [u8],
}

impl<'a> CellListSlot<'a> {
    /// Learns the spellings and the punctuation of a list. `rows` is what the format's reader made
    /// of `text`.
    pub fn learn(text: &'a [u8], rows: &[&[u8]]) -> Option<Self> {
        let size = Size::new(rows.len(), rows.first()?.len());
        let cells = rows.concat();
        let items = items(text)?;
        if size.columns < 2
            || items.len() != size.cells()
            || cells.len() != size.cells()
            || !cells.is_ascii()
        {
            return None;
        }
        let mut spellings: Vec<(&[u8], u8)> = Vec::new();
        for (item, &cell) in items.iter().zip(&cells) {
            let spelling = &text[item.clone()];
            if !spellings.contains(&(spelling, cell)) {
                spellings.push((spelling, cell));
            }
            if spellings.len() > MAX_SPELLINGS || spelling.contains(&b'\n') {
                return None;
            }
        }
        spellings.sort_by_key(|(spelling, _)| spelling.len());
        let after = |index: usize| {
            &text[items[index].end..items.get(index + 1).map_or(text.len(), |next| next.start)]
        };
        let slot = Self {
            size,
            spellings: spellings
                .into_iter()
                .map(|(text, cell)| Some((ShortText::new(text)?, cell)))
                .collect::<Option<_>>()?,
            opening: &text[..items[0].start],
            between_cells: ShortText::new(after(0))?,
            between_rows: after(size.columns - 1),
            closing: after(size.cells() - 1),
        };

        let arena = Bump::new();
        let mut found = Vec::new();
        let length = slot.read(&[text, &[0; WORD]].concat(), &arena, &mut found);
        (length == Some(text.len()) && found == rows).then_some(slot)
    }

    /// Appends the rows of the board that `bytes` start with, and gives its length.
    pub fn read<'r>(
        &self,
        bytes: &[u8],
        arena: &'r Bump,
        rows: &mut Vec<&'r [u8]>,
    ) -> Option<usize> {
        let mut rest = bytes.strip_prefix(self.opening)?;
        for index in 0..self.size.rows {
            if index > 0 {
                rest = rest.strip_prefix(self.between_rows)?;
            }
            let row = arena.alloc_slice_fill_copy(self.size.columns, 0);
            for (column, cell) in row.iter_mut().enumerate() {
                if column > 0 {
                    rest = self.between_cells.skip(rest)?;
                }
                rest = self.read_cell(rest, cell)?;
            }
            rows.push(row);
        }
        Some(bytes.len() - rest.strip_prefix(self.closing)?.len())
    }

    /// Cells come in no order that the CPU could guess, so this has no branch on them.
    #[inline]
    fn read_cell<'b>(&self, bytes: &'b [u8], cell: &mut u8) -> Option<&'b [u8]> {
        let word = bytes.first_chunk()?;
        let mut length = usize::MAX;
        let mut found = 0;
        for (spelling, its_cell) in &self.spellings {
            let is_it = spelling.starts(word);
            length = select_unpredictable(is_it, spelling.length, length);
            found = select_unpredictable(is_it, *its_cell, found);
        }
        *cell = found;
        bytes.get(length..)
    }
}

/// Where the items are in a list, or in a list of lists. There may be quotes around the whole.
fn items(text: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut start = text
        .iter()
        .position(|&byte| byte != b'"')
        .filter(|&first| text[first] == b'[')?;
    let end = text.iter().rposition(|&byte| byte == b']')?;
    let is_in_item = |byte: &u8| !matches!(byte, b'[' | b']') && !byte.is_ascii_whitespace();
    // numpy prints no commas.
    let separator = if text.contains(&b',') { b',' } else { b' ' };
    let mut items = Vec::new();
    for piece in text.get(start..end)?.split(|&byte| byte == separator) {
        let first = piece.iter().position(is_in_item);
        let last = piece.iter().rposition(is_in_item);
        if let Some((first, last)) = first.zip(last) {
            items.push(start + first..start + last + 1);
        }
        start += piece.len() + 1;
    }
    Some(items)
}
