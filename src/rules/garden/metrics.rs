//! How hard a garden is to clear.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::flowers::Garden;
use crate::rules::bits::{WORD_BITS, set_bits};

/// Room for the runs of an expert garden.
const USUAL_RUNS: usize = 256;

/// Measures of a garden as a Minesweeper board. Regions are connected through corners too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The cells that hold a flower.
    pub flowers: usize,
    /// The regions of cells that touch no flower.
    pub openings: usize,
    /// 3BV, the fewest clicks that clear the board: the openings, and the numbered cells that touch none.
    pub bbbv: usize,
    /// The regions of numbered cells that touch no opening.
    pub islands: usize,
}

impl Garden {
    /// Measures the garden, in time linear in its size.
    ///
    /// ```
    /// use gridbatch::garden::Garden;
    ///
    /// let metrics = Garden::from_rows(&[" * * ", "  *  ", "  *  ", "     "])?.metrics();
    /// assert_eq!((metrics.flowers, metrics.openings, metrics.bbbv, metrics.islands), (4, 2, 6, 4));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn metrics(&self) -> Metrics {
        if self.size.cells() == 0 {
            return Metrics::default();
        }
        // Only the code that is compiled for the chosen CPU counts bits in one instruction.
        dispatch!(Level::new(), _ => self.measure())
    }

    #[inline(always)]
    fn measure(&self) -> Metrics {
        let zeros = self.away_from(&self.flowers);
        let mut lonely = self.away_from(&zeros);
        for (cells, flowers) in lonely.iter_mut().zip(&self.flowers) {
            *cells &= !flowers;
        }
        let openings = self.regions(&zeros);
        Metrics {
            flowers: count(&self.flowers),
            openings,
            bbbv: openings + count(&lonely),
            islands: self.regions(&lonely),
        }
    }

    /// The cells that are neither among `cells` nor next to one.
    #[inline(always)]
    fn away_from(&self, cells: &[u64]) -> Vec<u64> {
        let stride = self.stride();
        let mut away = vec![0; cells.len()];
        for row in 0..self.size.rows {
            let three_rows = &cells[row * stride..][..3 * stride];
            let merged = |word: usize| {
                if word < stride {
                    three_rows[word] | three_rows[stride + word] | three_rows[2 * stride + word]
                } else {
                    0
                }
            };
            let mut left = 0;
            let mut here = merged(0);
            for word in 0..stride {
                let right = merged(word + 1);
                let from_left = here << 1 | left >> (WORD_BITS - 1);
                let from_right = here >> 1 | right << (WORD_BITS - 1);
                let inside = u64::MAX >> ((word + 1) * WORD_BITS).saturating_sub(self.size.columns);
                away[(row + 1) * stride + word] = inside & !(from_left | here | from_right);
                left = here;
                here = right;
            }
        }
        away
    }

    /// Each run of cells in a row starts a region, and each first meeting of two regions ends one.
    ///
    /// Two runs in neighbouring rows meet where the later of them starts, so each meeting is a bit.
    #[inline(always)]
    fn regions(&self, cells: &[u64]) -> usize {
        let stride = self.stride();
        // A union-find forest with a node for each run, in reading order.
        let mut parents: Vec<usize> = Vec::with_capacity(USUAL_RUNS);
        let mut upper = Runs::default();
        let mut lower = Runs::default();
        let mut joins = 0;
        let mut column = 0;
        for (&upper_word, &lower_word) in cells.iter().zip(&cells[stride..]) {
            upper.advance(upper_word, column == 0);
            lower.advance(lower_word, column == 0);
            column = if column + 1 == stride { 0 } else { column + 1 };
            // Nodes are made in bulk, which is quicker than a few for each word.
            if parents.len() < lower.earlier + WORD_BITS {
                parents.extend(parents.len()..lower.earlier + 2 * WORD_BITS);
            }
            // A lower run has met nothing before its start.
            for bit in set_bits(lower.starts & (upper.cells | upper.after_cells)) {
                parents[lower.number_at(bit)] = parents[upper.number_at(bit)];
                joins += 1;
            }
            for bit in set_bits(upper.starts & lower.after_cells) {
                let a = root(&mut parents, upper.number_at(bit));
                let b = root(&mut parents, lower.number_at(bit));
                parents[a.max(b)] = a.min(b);
                joins += usize::from(a != b);
            }
        }
        lower.count() - joins
    }
}

#[inline(always)]
fn count(cells: &[u64]) -> usize {
    cells.iter().map(|word| word.count_ones() as usize).sum()
}

/// The runs of cells in one word, as it moves through the rows.
#[derive(Default)]
struct Runs {
    cells: u64,
    /// The places to the right of the cells.
    after_cells: u64,
    starts: u64,
    /// How many runs start before the word.
    earlier: usize,
}

impl Runs {
    #[inline(always)]
    fn advance(&mut self, cells: u64, starts_a_row: bool) {
        let carry = if starts_a_row {
            0
        } else {
            self.cells >> (WORD_BITS - 1)
        };
        self.earlier = self.count();
        self.cells = cells;
        self.after_cells = cells << 1 | carry;
        self.starts = cells & !self.after_cells;
    }

    /// How many runs start up to the end of the word.
    #[inline(always)]
    fn count(&self) -> usize {
        self.earlier + self.starts.count_ones() as usize
    }

    /// The number of the last run that starts at this bit or before it.
    #[inline(always)]
    fn number_at(&self, bit: usize) -> usize {
        self.earlier + (self.starts << (WORD_BITS - 1 - bit)).count_ones() as usize - 1
    }
}

#[inline]
fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
