//! Where the flowers of a garden are.

use crate::rules::bits::WORD_BITS;
use crate::rules::{Position, Size};

/// A rectangle of flowers and empty cells. It may have no rows or no columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garden {
    pub(super) size: Size,
    pub(super) empty: char,
    /// A bit for each cell, each row in whole words, with a row of zeros above and below.
    pub(super) flowers: Vec<u64>,
}

impl Default for Garden {
    fn default() -> Self {
        Self {
            size: Size::default(),
            empty: ' ',
            flowers: Vec::new(),
        }
    }
}

impl Garden {
    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The character of the first empty cell, or a space if there is none.
    #[inline]
    pub fn empty_cell(&self) -> char {
        self.empty
    }

    /// Whether the cell is in the garden and holds a flower.
    #[inline]
    pub fn is_flower(&self, at: Position) -> bool {
        if !self.size.contains(at) {
            return false;
        }
        let word = self.flowers[self.word_of(at)];
        word >> (at.column % WORD_BITS) & 1 == 1
    }

    /// Makes a flower an empty cell, or an empty cell a flower.
    #[cfg(feature = "cli")]
    pub(crate) fn flip(&mut self, at: Position) {
        let word = self.word_of(at);
        self.flowers[word] ^= 1 << (at.column % WORD_BITS);
    }

    #[inline]
    fn word_of(&self, at: Position) -> usize {
        (at.row + 1) * self.stride() + at.column / WORD_BITS
    }

    /// The words in a row.
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.size.columns.div_ceil(WORD_BITS)
    }
}
