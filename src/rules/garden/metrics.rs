//! How hard a garden is to clear.

use serde::{Deserialize, Serialize};

use super::flowers::Garden;
use crate::rules::bits::{WORD_BITS, set_bits};

/// Enough for an expert garden.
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
    fn regions(&self, cells: &[u64]) -> usize {
        // A union-find forest with a node for each run, in reading order.
        let mut parents: Vec<usize> = Vec::with_capacity(USUAL_RUNS);
        let mut edges_above = Vec::with_capacity(WORD_BITS);
        let mut edges_below = Vec::with_capacity(WORD_BITS);
        let mut joins = 0;
        for row in cells.chunks_exact(self.stride()) {
            std::mem::swap(&mut edges_above, &mut edges_below);
            find_edges(row, &mut edges_below);
            let (upper_runs, _) = edges_above.as_chunks::<2>();
            let (lower_runs, _) = edges_below.as_chunks::<2>();
            let first_lower = parents.len();
            let first_upper = first_lower - upper_runs.len();
            parents.extend(first_lower..first_lower + lower_runs.len());

            let mut upper = 0;
            let mut lower = 0;
            while let Some(&[upper_start, upper_stop]) = upper_runs.get(upper)
                && let Some(&[lower_start, lower_stop]) = lower_runs.get(lower)
            {
                if upper_start <= lower_stop && lower_start <= upper_stop {
                    let a = root(&mut parents, first_upper + upper);
                    let b = root(&mut parents, first_lower + lower);
                    parents[a.max(b)] = a.min(b);
                    joins += usize::from(a != b);
                }
                upper += usize::from(upper_stop < lower_stop);
                lower += usize::from(upper_stop >= lower_stop);
            }
        }
        parents.len() - joins
    }
}

fn count(cells: &[u64]) -> usize {
    cells.iter().map(|word| word.count_ones() as usize).sum()
}

/// Lists the columns at which the runs of a row start and stop.
fn find_edges(row: &[u64], columns: &mut Vec<usize>) {
    columns.clear();
    let mut last_cell = 0;
    for (index, &word) in row.iter().enumerate() {
        let changes = word ^ (word << 1 | last_cell);
        columns.extend(set_bits(changes).map(|bit| index * WORD_BITS + bit));
        last_cell = word >> (WORD_BITS - 1);
    }
    if last_cell == 1 {
        columns.push(row.len() * WORD_BITS);
    }
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
