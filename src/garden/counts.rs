//! Neighbour counts, in strips of 32 columns that are added as vectors.
//!
//! Vector code is `inline(always)`, so that it is compiled for the CPU that `dispatch!` chose.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x16, u8x32};

use super::flowers::Garden;
use crate::bits::WORD_BITS;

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
        let strips = columns.div_ceil(STRIP_WIDTH).max(1);

        // From the right, since a strip at the edge spills into the start of the next row.
        for strip in (0..strips).rev() {
            let column = strip * STRIP_WIDTH;
            let width = STRIP_WIDTH.min(columns - column);
            let mut above = self.strip(simd, rows.start, column);
            let mut here = self.strip(simd, rows.start + 1, column);
            let mut at = column;
            for row in rows.clone() {
                let below = self.strip(simd, row + 2, column);
                let counts = zero - above.nearby - here.nearby - below.nearby;
                let cells = symbols.swizzle_dyn_within_blocks((counts | here.own) & 0xf);
                let space = &mut out[at..at + STRIP_WIDTH + N];
                cells.store_slice(&mut space[..STRIP_WIDTH]);
                if strip + 1 == strips {
                    space[width..width + N].copy_from_slice(&separator);
                }
                above = here;
                here = below;
                at += columns + N;
            }
        }
    }

    /// The cells from `column` on. `padded_row` counts the row of zeros above the garden.
    #[inline(always)]
    fn strip<S: Simd>(&self, simd: S, padded_row: usize, column: usize) -> Strip<S> {
        let stride = self.stride();
        let word = column / WORD_BITS;
        let index = padded_row * stride + word;
        // A garden without columns has no words.
        let own = self.flowers.get(index).copied().unwrap_or(0);
        let mut left = own << 1;
        let mut right = own >> 1;
        if word > 0 {
            left |= self.flowers[index - 1] >> (WORD_BITS - 1);
        }
        if word + 1 < stride {
            right |= self.flowers[index + 1] << (WORD_BITS - 1);
        }
        let shift = column % WORD_BITS;
        let own = lanes(simd, own >> shift);
        let nearby = lanes(simd, left >> shift) + own + lanes(simd, right >> shift);
        Strip { own, nearby }
    }
}

/// A lane of all ones for each set bit.
#[inline(always)]
fn lanes<S: Simd>(simd: S, bits: u64) -> u8x32<S> {
    mask8x32::from_bitmask(simd, bits).to_vector().to_bytes()
}
