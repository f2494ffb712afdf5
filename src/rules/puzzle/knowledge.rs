//! What is known of each cell, and what single counts add to that.
//!
//! A count that has all its flowers makes its other neighbours safe, and one that needs all its
//! unknown neighbours makes them flowers.

use std::ops::Range;

use super::cells::{Cell, Puzzle};
use crate::rules::{Error, ErrorKind, Position, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Nothing,
    Flower,
    /// The cell holds no flower, but shows no count. The cells of the border are like this too.
    Safe,
    Count,
}

/// Cells are indices into a grid with a border, so that no step needs a test for an edge.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    pub size: Size,
    pub known: Vec<Known>,
    /// For a count: the flowers around it that have yet to be found.
    pub missing: Vec<i8>,
    /// For every cell: its neighbours of which nothing is known.
    pub unknown_around: Vec<i8>,
    pub unknown_cells: usize,
    pub known_flowers: usize,
    /// The counts whose neighbours have changed since the rules last saw them.
    pending: Vec<usize>,
    /// The counts that the rules saw and could not settle. The caller empties this list.
    pub unsettled: Vec<usize>,
    /// The cells that were found to be safe. The caller empties this list.
    pub found_safe: Vec<usize>,
}

impl Knowledge {
    /// Makes this a board of which nothing is known, with no counts.
    pub fn reset(&mut self, size: Size) {
        self.clear(size);
        for row in 0..size.rows {
            let cells = self.row(row);
            self.known[cells].fill(Known::Nothing);
        }
        self.recount();
    }

    pub fn load(&mut self, puzzle: &Puzzle) {
        self.clear(puzzle.size);
        for (row, cells) in puzzle.rows().enumerate() {
            let indices = self.row(row);
            for (known, cell) in self.known[indices.clone()].iter_mut().zip(cells) {
                *known = match cell {
                    Cell::Open(_) => Known::Count,
                    Cell::Hidden => Known::Nothing,
                    Cell::Flower => Known::Flower,
                };
            }
            for (missing, cell) in self.missing[indices].iter_mut().zip(cells) {
                *missing = if let Cell::Open(count) = *cell {
                    count as i8
                } else {
                    0
                };
            }
        }
        self.recount();
        if self.known_flowers > 0 {
            add_around(&mut self.missing, -1, &self.known, Known::Flower, self.size);
        }
        self.review_all();
    }

    /// Like `clone_from`, but it keeps its memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.known.clone_from(&other.known);
        self.missing.clone_from(&other.missing);
        self.unknown_around.clone_from(&other.unknown_around);
        self.unknown_cells = other.unknown_cells;
        self.known_flowers = other.known_flowers;
        self.pending.clone_from(&other.pending);
        self.unsettled.clone_from(&other.unsettled);
        self.found_safe.clone_from(&other.found_safe);
    }

    /// Makes every cell like the border.
    fn clear(&mut self, size: Size) {
        self.size = size;
        let length = (size.rows + 2) * self.stride();
        self.known.clear();
        self.known.resize(length, Known::Safe);
        self.missing.clear();
        self.missing.resize(length, 0);
        self.pending.clear();
        self.unsettled.clear();
        self.found_safe.clear();
    }

    fn recount(&mut self) {
        let count = |wanted| self.known.iter().filter(|&&known| known == wanted).count();
        self.unknown_cells = count(Known::Nothing);
        self.known_flowers = count(Known::Flower);
        self.unknown_around.clear();
        self.unknown_around.resize(self.known.len(), 0);
        add_around(
            &mut self.unknown_around,
            1,
            &self.known,
            Known::Nothing,
            self.size,
        );
    }

    /// Has the rules look again at every count that has anything left to say.
    pub fn review_all(&mut self) {
        let has_news = |&cell: &usize| {
            (self.known[cell] == Known::Count)
                & (self.missing[cell] | self.unknown_around[cell] != 0)
        };
        // Reversed, so that the first contradiction in reading order is the one that is named.
        self.pending
            .extend((0..self.known.len()).rev().filter(has_news));
    }

    pub fn stride(&self) -> usize {
        self.size.columns + 2
    }

    #[inline]
    pub fn index(&self, at: Position) -> usize {
        (at.row + 1) * self.stride() + at.column + 1
    }

    #[inline]
    pub fn position(&self, cell: usize) -> Position {
        Position::new(cell / self.stride() - 1, cell % self.stride() - 1)
    }

    /// The cells of which nothing is known, in reading order.
    pub fn unknown(&self) -> impl Iterator<Item = usize> {
        (0..self.known.len()).filter(|&cell| self.known[cell] == Known::Nothing)
    }

    /// The neighbours of which nothing is known.
    #[inline]
    pub fn unknown_beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        let around = self.around(cell).into_iter();
        around.filter(|&near| self.known[near] == Known::Nothing)
    }

    /// The cells of a row.
    #[inline]
    pub fn row(&self, row: usize) -> Range<usize> {
        let start = self.index(Position::new(row, 0));
        start..start + self.size.columns
    }

    #[inline]
    pub fn around(&self, cell: usize) -> [usize; 8] {
        around(cell, self.stride())
    }

    /// Settles a cell of which nothing was known.
    #[inline]
    pub fn decide(&mut self, cell: usize, is_flower: bool) {
        self.unknown_cells -= 1;
        if is_flower {
            self.known[cell] = Known::Flower;
            self.known_flowers += 1;
        } else {
            self.known[cell] = Known::Safe;
            self.found_safe.push(cell);
        }
        for near in self.around(cell) {
            self.unknown_around[near] -= 1;
            self.missing[near] -= i8::from(is_flower);
            if self.known[near] == Known::Count {
                self.pending.push(near);
            }
        }
    }

    /// Makes a safe cell a count, or has the rules look at a count again. `missing` must be right already.
    pub fn show_count(&mut self, cell: usize) {
        self.known[cell] = Known::Count;
        self.pending.push(cell);
    }

    /// Makes an unknown or safe cell a count that still lacks `missing` flowers.
    pub fn open(&mut self, cell: usize, missing: i8) {
        if self.known[cell] == Known::Nothing {
            self.decide(cell, false);
        }
        self.found_safe.retain(|&safe| safe != cell);
        self.missing[cell] = missing;
        self.show_count(cell);
    }

    /// Applies the two rules until neither gives anything more.
    pub fn apply_rules(&mut self) -> Result<(), Error> {
        while let Some(count) = self.pending.pop() {
            let missing = self.missing[count];
            let unknown = self.unknown_around[count];
            if missing < 0 || missing > unknown {
                return Err(self.contradiction_at(count));
            }
            if missing > 0 && missing < unknown {
                self.unsettled.push(count);
            } else if unknown > 0 {
                self.decide_around(count, missing > 0);
            }
        }
        Ok(())
    }

    pub fn decide_around(&mut self, cell: usize, is_flower: bool) {
        for near in self.around(cell) {
            if self.known[near] == Known::Nothing {
                self.decide(near, is_flower);
            }
        }
    }

    pub fn contradiction_at(&self, count: usize) -> Error {
        let at = self.position(count);
        let is_flower = |near: &usize| self.known[*near] == Known::Flower;
        let found = self.around(count).into_iter().filter(is_flower).count();
        let shown = self.missing[count] + found as i8;
        ErrorKind::Contradiction.because(format!(
            "the count {shown} at {at} does not fit the cells around it"
        ))
    }
}

#[inline]
fn around(cell: usize, stride: usize) -> [usize; 8] {
    let above = cell - stride;
    let below = cell + stride;
    [
        above - 1,
        above,
        above + 1,
        cell - 1,
        cell + 1,
        below - 1,
        below,
        below + 1,
    ]
}

/// Adds `amount` to each cell's sum for each of its neighbours that is `wanted`. It goes by
/// direction and not by cell, which the compiler can vectorise.
pub fn add_around<T: Copy + PartialEq>(
    sums: &mut [i8],
    amount: i8,
    cells: &[T],
    wanted: T,
    size: Size,
) {
    let stride = size.columns + 2;
    let first = stride + 1;
    for start in around(first, stride) {
        for (sum, &near) in sums[first..]
            .iter_mut()
            .zip(cells.get(start..).unwrap_or_default())
        {
            *sum += if near == wanted { amount } else { 0 };
        }
    }
}
