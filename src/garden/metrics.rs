//! How hard a garden is to clear.

use super::{Garden, WORD};
use crate::grid::set_bits;

/// Measures of a garden as a Minesweeper board. Regions are connected through corners too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
        let count = |cells: &[u64]| {
            cells
                .iter()
                .map(|word| word.count_ones() as usize)
                .sum::<usize>()
        };
        let zeros = self.away_from(&self.flowers);
        let mut lonely = self.away_from(&zeros);
        lonely
            .iter_mut()
            .zip(&self.flowers)
            .for_each(|(cells, flowers)| *cells &= !flowers);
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
            let near = &cells[row * stride..][..3 * stride];
            let column = |word: usize| {
                if word < stride {
                    near[word] | near[stride + word] | near[2 * stride + word]
                } else {
                    0
                }
            };
            let (mut left, mut here) = (0, column(0));
            for word in 0..stride {
                let right = column(word + 1);
                let inside = u64::MAX >> ((word + 1) * WORD).saturating_sub(self.size.columns);
                away[(row + 1) * stride + word] =
                    inside & !(left >> 63 | here << 1 | here | here >> 1 | right << 63);
                (left, here) = (here, right);
            }
        }
        away
    }

    /// Each run of cells in a row starts a region, and each first meeting of two regions ends one.
    fn regions(&self, cells: &[u64]) -> usize {
        let mut parents: Vec<usize> = Vec::with_capacity(256);
        // The columns at which the runs of a row start and stop.
        let (mut above, mut below) = (Vec::with_capacity(WORD), Vec::with_capacity(WORD));
        let mut joins = 0;
        for row in cells.chunks_exact(self.stride()) {
            std::mem::swap(&mut above, &mut below);
            edges(row, &mut below);
            let (upper, lower) = (above.as_chunks::<2>().0, below.as_chunks::<2>().0);
            let first = parents.len();
            parents.extend(first..first + lower.len());
            let (mut i, mut j) = (0, 0);
            while let (Some(&[start, stop]), Some(&[other_start, other_stop])) =
                (upper.get(i), lower.get(j))
            {
                if start <= other_stop && other_start <= stop {
                    let (a, b) = (
                        root(&mut parents, first - upper.len() + i),
                        root(&mut parents, first + j),
                    );
                    parents[a.max(b)] = a.min(b);
                    joins += usize::from(a != b);
                }
                i += usize::from(stop < other_stop);
                j += usize::from(stop >= other_stop);
            }
        }
        parents.len() - joins
    }
}

fn edges(row: &[u64], columns: &mut Vec<usize>) {
    columns.clear();
    let mut open = 0;
    for (index, &word) in row.iter().enumerate() {
        columns.extend(set_bits(word ^ (word << 1 | open)).map(|bit| index * WORD + bit));
        open = word >> 63;
    }
    if open == 1 {
        columns.push(row.len() * WORD);
    }
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
