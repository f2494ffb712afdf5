//! Neighbour counts: 64 cells are added at once in bit planes, and spread to bytes 32 at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x16, u8x32};

use super::{Garden, WORD};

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
        out.resize(start + length + WORD, 0);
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
        let mut at = 0;
        for row in rows {
            let near = &self.flowers[row * stride..][..3 * stride];
            let (mut left, mut here) = ([0; 2], column_sums(near, stride, 0));
            for word in 0..stride {
                let right = column_sums(near, stride, word + 1);
                let planes = sum_across(left, here, right).map(|plane| plane | near[stride + word]);
                let cells = &mut out[at + word * WORD..][..WORD];
                spread(simd, planes, symbols).store_slice(&mut cells[..32]);
                if columns > word * WORD + 32 {
                    spread(simd, planes.map(|plane| plane >> 32), symbols).store_slice(&mut cells[32..]);
                }
                (left, here) = (here, right);
            }
            out[at + columns..][..N].copy_from_slice(separator);
            at += columns + N;
        }
    }
}

/// Adds three bits in each position. Planes come lowest first.
#[inline(always)]
fn add([a, b, c]: [u64; 3]) -> [u64; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

/// The flowers in each column of one word of three rows.
#[inline(always)]
fn column_sums(rows: &[u64], stride: usize, word: usize) -> [u64; 2] {
    if word < stride { add([rows[word], rows[stride + word], rows[2 * stride + word]]) } else { [0; 2] }
}

/// Adds each column's sum to those beside it.
#[inline(always)]
fn sum_across(left: [u64; 2], here: [u64; 2], right: [u64; 2]) -> [u64; 4] {
    let beside = |i: usize| [here[i] << 1 | left[i] >> 63, here[i], here[i] >> 1 | right[i] << 63];
    let ([ones, carry], [twos, fours]) = (add(beside(0)), add(beside(1)));
    [ones, carry ^ twos, fours ^ carry & twos, fours & carry & twos]
}

/// The symbols for the low 32 positions of four bit planes.
#[inline(always)]
fn spread<S: Simd>(simd: S, planes: [u64; 4], symbols: u8x32<S>) -> u8x32<S> {
    let mut counts = u8x32::splat(simd, 0);
    for plane in planes.into_iter().rev() {
        // A set lane is -1.
        counts = counts + counts - mask8x32::from_bitmask(simd, plane).to_vector().to_bytes();
    }
    symbols.swizzle_dyn_within_blocks(counts)
}
