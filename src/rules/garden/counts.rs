//! Neighbour counts, in strips of 32 columns that are added as vectors.
//!
//! Vector code is `inline(always)`, so that it is compiled for the CPU that `dispatch!` chose.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x16, u8x32};

use super::flowers::Garden;
use crate::rules::bits::WORD_BITS;

const STRIP_WIDTH: usize = 32;

/// Some cells of one row. A lane holds -1 for each flower, which is what a vector mask holds.
#[derive(Clone, Copy)]
struct Strip<S: Simd> {
    /// The flower on the cell itself.
    own: u8x32<S>,
    /// The flowers on the cell and to its left and right.
    nearby: u8x32<S>,
}

impl Garden {
    /// The rows, with each empty cell replaced by the number of flowers around it, if there are any.
    ///
    /// ```
    /// use gridbatch::garden::Garden;
    ///
    /// assert_eq!(Garden::from_rows(&["*...", "...*"])?.annotate(), ["*111", "111*"]);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn annotate(&self) -> Vec<String> {
        let symbol = |cell: u8| {
            if cell == b'0' {
                self.empty
            } else {
                char::from(cell)
            }
        };
        let row = |index: usize| {
            let mut cells = Vec::new();
            self.annotate_into(index..index + 1, b'0', b"", &mut cells);
            cells.into_iter().map(symbol).collect()
        };
        (0..self.size.rows).map(row).collect()
    }

    /// Appends some rows of [`Garden::annotate`] to `out`, with `separator` between them and the
    /// byte `empty` for a cell that touches no flower.
    ///
    /// ```
    /// use gridbatch::garden::Garden;
    ///
    /// let mut out = Vec::new();
    /// Garden::from_rows(&["*..", "..."])?.annotate_into(0..2, b'0', b"/", &mut out);
    /// assert_eq!(out, b"*10/110");
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `rows` reaches past the last row.
    pub fn annotate_into<const N: usize>(
        &self,
        rows: Range<usize>,
        empty: u8,
        separator: &[u8; N],
        out: &mut Vec<u8>,
    ) {
        assert!(
            rows.end <= self.size.rows,
            "the garden has no row {}",
            rows.end
        );
        if rows.is_empty() {
            return;
        }
        if self.size.columns == 0 {
            return out.extend(separator.repeat(rows.len() - 1));
        }
        let start = out.len();
        let length = rows.len() * (self.size.columns + N);
        // Whole vectors are stored, and what follows a row overwrites the excess.
        out.resize(start + length + STRIP_WIDTH + N, 0);
        let page = &mut out[start..];
        dispatch!(Level::new(), simd => self.write_rows(simd, rows, empty, *separator, page));
        out.truncate(start + length - N);
    }

    #[inline(always)]
    fn write_rows<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: Range<usize>,
        empty: u8,
        separator: [u8; N],
        out: &mut [u8],
    ) {
        // A flower sets all the bits of its lane, so it picks the last symbol.
        let mut symbols = *b"012345678*******";
        symbols[0] = empty;
        let symbols = u8x32::block_splat(u8x16::load_array(simd, symbols));
        let zero = u8x32::splat(simd, 0);
        let columns = self.size.columns;
        let stride = self.stride();
        // With the rows above and below.
        let words = &self.flowers[rows.start * stride..(rows.end + 2) * stride];

        // From the right, since a strip at the edge spills into the start of the next row.
        let mut column = columns.next_multiple_of(STRIP_WIDTH);
        while column > 0 {
            column -= STRIP_WIDTH;
            let width = STRIP_WIDTH.min(columns - column);
            let (first_two, mut rest) = words.split_at(2 * stride);
            let mut above = Strip::new(simd, &first_two[..stride], column);
            let mut here = Strip::new(simd, &first_two[stride..], column);
            let mut at = column;
            while let Some(row_below) = rest.split_off(..stride) {
                let below = Strip::new(simd, row_below, column);
                let counts = zero - above.nearby - here.nearby - below.nearby;
                let cells = symbols.swizzle_dyn_within_blocks((counts | here.own) & 0xf);
                let space = &mut out[at..at + STRIP_WIDTH + N];
                cells.store_slice(&mut space[..STRIP_WIDTH]);
                if column + width == columns {
                    space[width..width + N].copy_from_slice(&separator);
                }
                above = here;
                here = below;
                at += columns + N;
            }
        }
    }
}

impl<S: Simd> Strip<S> {
    /// The cells of a row from `column` on.
    #[inline(always)]
    fn new(simd: S, row: &[u64], column: usize) -> Self {
        let [left, own, right] = match *row {
            [only] if column == 0 => [only << 1, only, only >> 1],
            _ => shifted_both_ways(row, column),
        };
        let own = lanes(simd, own);
        let nearby = lanes(simd, left) + own + lanes(simd, right);
        Self { own, nearby }
    }
}

/// The bits of the cells from `column` on, between those of their left and their right neighbours.
#[inline]
fn shifted_both_ways(row: &[u64], column: usize) -> [u64; 3] {
    let index = column / WORD_BITS;
    let before = index.checked_sub(1).map_or(0, |before| row[before]);
    let after = row.get(index + 1).copied().unwrap_or(0);
    let left = row[index] << 1 | before >> (WORD_BITS - 1);
    let right = row[index] >> 1 | after << (WORD_BITS - 1);
    [left, row[index], right].map(|bits| bits >> (column % WORD_BITS))
}

/// A lane of all ones for each set bit.
#[inline(always)]
fn lanes<S: Simd>(simd: S, bits: u64) -> u8x32<S> {
    mask8x32::from_bitmask(simd, bits).to_vector().to_bytes()
}
