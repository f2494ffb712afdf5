//! A cache of small boards by their text.
//!
//! A file spells each of the 19,683 boards of nine cells in one way, however elaborate. So the
//! format's reader reads each spelling only once, and the cache cannot disagree with it.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::input::lines::count_lines;
use crate::record::{SmallBoard, Syntax, TextGrid};

pub const MAX_TEXT_LENGTH: usize = 512;
const MAX_BOARDS: usize = 28_000;
const MAX_SIZE: usize = 6 << 20;

/// Looking a board up is mostly waiting for memory, so all that is known of one lies together.
#[derive(Clone, Default)]
pub struct BoardCache {
    /// Where each entry starts, by the hash of its text.
    starts: HashTable<u32>,
    hasher: RandomState,
    /// One [`KnownBoard`] after another.
    entries: Vec<u8>,
}

pub struct KnownBoard<'c> {
    pub cells: &'c [u8; SmallBoard::CELLS],
    pub line_breaks: u8,
    text: &'c [u8],
}

impl<'c> KnownBoard<'c> {
    fn write(&self, entries: &mut Vec<u8>) {
        entries.extend_from_slice(self.cells);
        entries.push(self.line_breaks);
        entries.extend_from_slice(&(self.text.len() as u16).to_ne_bytes());
        entries.extend_from_slice(self.text);
    }

    #[inline]
    fn read(entries: &'c [u8], start: u32) -> Option<Self> {
        let (cells, rest) = entries.get(start as usize..)?.split_first_chunk()?;
        let (&line_breaks, rest) = rest.split_first()?;
        let (&length, rest) = rest.split_first_chunk()?;
        let text = rest.get(..u16::from_ne_bytes(length).into())?;
        Some(Self {
            cells,
            line_breaks,
            text,
        })
    }
}

impl BoardCache {
    pub fn clear(&mut self) {
        self.starts.clear();
        self.entries.clear();
    }

    pub fn is_full(&self) -> bool {
        self.starts.len() >= MAX_BOARDS || self.entries.len() >= MAX_SIZE
    }

    /// Whether boards like this one are worth keeping.
    pub fn suits(text: &[u8], syntax: &Syntax) -> bool {
        text.len() <= MAX_TEXT_LENGTH && syntax.is_flat_board(SmallBoard::CELLS)
    }

    #[inline(always)]
    pub fn get(&self, text: &[u8]) -> Option<KnownBoard<'_>> {
        for &start in self.starts.iter_hash(self.hasher.hash_one(text)) {
            let board = KnownBoard::read(&self.entries, start)?;
            if board.text == text {
                return Some(board);
            }
        }
        None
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
        let start = self.entries.len() as u32;
        KnownBoard {
            cells: &cells,
            line_breaks,
            text,
        }
        .write(&mut self.entries);
        let hash_at = |&start: &u32| {
            let board = KnownBoard::read(&self.entries, start).expect("the entry was written");
            self.hasher.hash_one(board.text)
        };
        self.starts.insert_unique(hash_at(&start), start, hash_at);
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
