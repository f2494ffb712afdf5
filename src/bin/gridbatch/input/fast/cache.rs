//! Small boards by their text.
//!
//! A file spells each of the 19,683 boards of nine cells in one way, however elaborate that is. So
//! the format's reader need read each spelling only once, and cannot disagree with what is kept here.

use foldhash::HashMap;

use crate::input::lines::count_lines;
use crate::model::Syntax;

/// Larger boards seldom come twice.
const MAX_CELLS: usize = 9;
pub const MAX_TEXT_LENGTH: usize = 512;
const MAX_BOARDS: usize = 28_000;
const MAX_TOTAL_LENGTH: usize = 6 << 20;

#[derive(Clone, Default)]
pub struct BoardCache {
    boards: HashMap<Box<[u8]>, KnownBoard>,
    /// The bytes in all the keys.
    total_length: usize,
}

#[derive(Clone, Copy)]
pub struct KnownBoard {
    cells: [u8; MAX_CELLS],
    cell_count: u8,
    pub line_breaks: u16,
}

impl KnownBoard {
    /// The board as one row, for as long as the arena lives.
    #[inline]
    pub fn row<'a>(&self, arena: &'a bumpalo::Bump) -> &'a [u8] {
        &arena.alloc(self.cells)[..self.cell_count.into()]
    }
}

impl BoardCache {
    pub fn clear(&mut self) {
        self.boards.clear();
        self.total_length = 0;
    }

    pub fn is_full(&self) -> bool {
        self.boards.len() >= MAX_BOARDS || self.total_length >= MAX_TOTAL_LENGTH
    }

    /// Whether boards like this one are worth keeping.
    pub fn suits(text: &[u8], syntax: &Syntax) -> bool {
        text.len() <= MAX_TEXT_LENGTH && syntax.size.is_some_and(|size| size.cells() <= MAX_CELLS)
    }

    #[inline]
    pub fn get(&self, text: &[u8]) -> Option<&KnownBoard> {
        self.boards.get(text)
    }

    /// Keeps the rows that were read from `text`, if they are a well-formed board. Says whether
    /// that was new.
    pub fn insert(&mut self, text: &[u8], rows: &[&[u8]], syntax: &Syntax) -> bool {
        if !Self::suits(text, syntax) || self.is_full() || self.boards.contains_key(text) {
            return false;
        }
        let Some(board) = known_board(text, rows, syntax) else {
            return false;
        };
        self.total_length += text.len();
        self.boards.insert(text.into(), board);
        true
    }
}

fn known_board(text: &[u8], rows: &[&[u8]], syntax: &Syntax) -> Option<KnownBoard> {
    let size = syntax.size?;
    let width = match rows.len() {
        1 => size.cells(),
        count if count == size.rows => size.columns,
        _ => return None,
    };
    let mut cells = [0; MAX_CELLS];
    for (row, cells) in rows.iter().zip(cells.chunks_mut(width)) {
        let mut written = str::from_utf8(row).ok()?.chars();
        for cell in cells {
            let symbol = written.next().filter(|&symbol| syntax.is_cell(symbol))?;
            *cell = if syntax.marks.contains(symbol) {
                symbol as u8
            } else {
                b'.'
            };
        }
        if written.next().is_some() {
            return None;
        }
    }
    Some(KnownBoard {
        cells,
        cell_count: size.cells() as u8,
        line_breaks: count_lines(text) as u16,
    })
}
