//! Neighbour counts, in strips of 32 columns: each row's bits are spread to a vector and added.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x16, u8x32};

use super::{Garden, WORD};

const STRIP: usize = 32;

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
        let row = |index: usize| {
            let mut cells = Vec::new();
            self.annotate_into(index..index + 1, b'0', b"", &mut cells);
            cells.iter().map(|&cell| if cell == b'0' { self.empty } else { char::from(cell) }).collect()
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
    pub fn annotate_into<const N: usize>(&self, rows: Range<usize>, empty: u8, separator: &[u8; N], out: &mut Vec<u8>) {
        assert!(rows.end <= self.size.rows, "the garden has no row {}", rows.end);
        let (start, length) = (out.len(), rows.len() * (self.size.columns + N));
        // Whole vectors are stored, and what follows a row overwrites the excess.
        out.resize(start + length + STRIP, 0);
        dispatch!(Level::new(), simd => self.write_rows(simd, rows, empty, separator, &mut out[start..]));
        out.truncate(start + length.saturating_sub(N));
    }

    #[inline(always)]
    fn write_rows<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: Range<usize>,
        empty: u8,
        separator: &[u8; N],
        out: &mut [u8],
    ) {
        let mut symbols = *b"012345678*******";
        symbols[0] = empty;
        let symbols = u8x32::block_splat(u8x16::load_array(simd, symbols));
        let (stride, columns) = (self.stride(), self.size.columns);
        // From the right, since a strip at the edge spills into the start of the next row.
        for column in (0..columns.div_ceil(STRIP)).rev().map(|strip| strip * STRIP) {
            let row = |index: usize| &self.flowers[index * stride..][..stride];
            let (above, _) = strip_sums(simd, row(rows.start), column);
            let (mut here, mut flowers) = strip_sums(simd, row(rows.start + 1), column);
            let (mut two_rows, mut at) = (above + here, column);
            for index in rows.clone() {
                let (below, flowers_below) = strip_sums(simd, row(index + 2), column);
                let counts = (u8x32::splat(simd, 0) - two_rows - below | flowers) & 0xf;
                symbols.swizzle_dyn_within_blocks(counts).store_slice(&mut out[at..at + STRIP]);
                (two_rows, here, flowers, at) = (here + below, below, flowers_below, at + columns + N);
            }
        }
        for row in 0..rows.len() {
            out[row * (columns + N) + columns..][..N].copy_from_slice(separator);
        }
    }
}

/// For the 32 cells of a row from `column` on: minus the flowers on and beside each, and -1 for a flower.
#[inline(always)]
fn strip_sums<S: Simd>(simd: S, row: &[u64], column: usize) -> (u8x32<S>, u8x32<S>) {
    let (word, shift) = (column / WORD, column % WORD);
    let here = row[word] >> shift;
    let (mut left, mut right) = (here << 1, here >> 1);
    if row.len() > 1 || shift > 0 {
        left |= if shift > 0 {
            row[word] >> (shift - 1) & 1
        } else {
            row.get(word.wrapping_sub(1)).map_or(0, |before| before >> 63)
        };
        right |= row.get(word + 1).map_or(0, |after| after << 63 >> shift);
    }
    let flowers = spread(simd, here);
    (spread(simd, left) + flowers + spread(simd, right), flowers)
}

#[inline(always)]
fn spread<S: Simd>(simd: S, bits: u64) -> u8x32<S> {
    mask8x32::from_bitmask(simd, bits).to_vector().to_bytes()
}
