//! Small boards by their text.
//!
//! A file spells each of the 19,683 boards of nine cells in one way, however elaborate that is. So
//! the format's reader need read each spelling only once, and cannot disagree with what is kept here.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::input::lines::count_lines;
use crate::model::{SmallBoard, Syntax, TextGrid};

pub const MAX_TEXT_LENGTH: usize = 512;
const MAX_BOARDS: usize = 28_000;
const MAX_TOTAL_LENGTH: usize = 6 << 20;

/// It is compact, so that it stays in a core's cache.
#[derive(Clone, Default)]
pub struct BoardCache {
    /// Indices into `boards`, by the hash of their text.
    table: HashTable<u16>,
    hasher: RandomState,
    boards: Vec<KnownBoard>,
    /// The texts of the boards, one after another.
    texts: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct KnownBoard {
    text_start: u32,
    text_length: u16,
    pub cells: [u8; SmallBoard::CELLS],
    pub line_breaks: u8,
}

impl KnownBoard {
    #[inline]
    fn text(&self) -> Range<usize> {
        let start = self.text_start as usize;
        start..start + usize::from(self.text_length)
    }
}

impl BoardCache {
    pub fn clear(&mut self) {
        self.table.clear();
        self.boards.clear();
        self.texts.clear();
    }

    pub fn is_full(&self) -> bool {
        self.boards.len() >= MAX_BOARDS || self.texts.len() >= MAX_TOTAL_LENGTH
    }

    /// Whether boards like this one are worth keeping.
    pub fn suits(text: &[u8], syntax: &Syntax) -> bool {
        text.len() <= MAX_TEXT_LENGTH && syntax.is_flat_board(SmallBoard::CELLS)
    }

    #[inline(always)]
    pub fn get(&self, text: &[u8]) -> Option<&KnownBoard> {
        let board = |index: &u16| &self.boards[usize::from(*index)];
        let has_the_text = |index: &u16| self.texts[board(index).text()] == *text;
        self.table
            .find(self.hasher.hash_one(text), has_the_text)
            .map(board)
    }

    /// Keeps the rows that were read from `text`, if they are a well-formed board. Says whether
    /// that was new.
    pub fn insert(&mut self, text: &[u8], rows: &[&[u8]], syntax: &Syntax) -> bool {
        if !Self::suits(text, syntax) || self.is_full() || self.get(text).is_some() {
            return false;
        }
        let (Some(cells), Ok(line_breaks)) =
            (flat_cells(rows, syntax), count_lines(text).try_into())
        else {
            return false;
        };
        let index = self.boards.len() as u16;
        self.boards.push(KnownBoard {
            text_start: self.texts.len() as u32,
            text_length: text.len() as u16,
            cells,
            line_breaks,
        });
        self.texts.extend_from_slice(text);
        let hash = |index: &u16| {
            self.hasher
                .hash_one(&self.texts[self.boards[usize::from(*index)].text()])
        };
        self.table.insert_unique(hash(&index), index, hash);
        true
    }
}

/// A byte for each cell, if the rows are a well-formed board.
fn flat_cells(rows: &[&[u8]], syntax: &Syntax) -> Option<[u8; SmallBoard::CELLS]> {
    let size = syntax.size?;
    let width = match rows.len() {
        1 => size.cells(),
        count if count == size.rows => size.columns,
        _ => return None,
    };
    let mut cells = [0; SmallBoard::CELLS];
    for (row, cells) in rows.iter().zip(cells.chunks_mut(width)) {
        let mut written = str::from_utf8(row).ok()?.chars();
        for cell in cells {
            let symbol = written.next().filter(|&symbol| syntax.is_cell(symbol))?;
            *cell = if syntax.marks.contains(symbol) {
                symbol as u8
            } else {
                TextGrid::EMPTY
            };
        }
        if written.next().is_some() {
            return None;
        }
    }
    Some(cells)
}
