//! Flower Field, also known as Minesweeper: count the flowers around each empty cell.
//!
//! ```
//! use gridbatch::garden::Garden;
//!
//! let garden = Garden::from_rows(&["·*·*·", "··*··", "··*··", "·····"])?;
//! assert_eq!(garden.annotate(), ["1*3*1", "13*31", "·2*2·", "·111·"]);
//! # Ok::<(), gridbatch::Error>(())
//! ```

mod counts;
mod metrics;
mod read;
mod view;

pub use metrics::Metrics;
#[doc(hidden)]
pub use view::View;

use crate::{Position, Size};

/// A rectangle of flowers and empty cells. It may have no rows or no columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Garden {
    size: Size,
    empty: char,
    /// A bit for each cell, each row in whole words, with a row of zeros above and below.
    flowers: Vec<u64>,
}

const WORD: usize = u64::BITS as usize;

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
        self.size.contains(at)
            && self.flowers[(at.row + 1) * self.stride() + at.column / WORD] >> (at.column % WORD)
                & 1
                == 1
    }

    /// The words in a row.
    #[inline]
    fn stride(&self) -> usize {
        self.size.columns.div_ceil(WORD)
    }
}
