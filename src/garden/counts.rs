//! Neighbour counts, in strips of 32 columns that are added as vectors.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x16, u8x32};

use super::{Garden, WORD};
use crate::Size;

pub(super) const STRIP: usize = 32;

/// Flowers that can be read a strip at a time.
pub(super) trait Strips: Copy {
    fn size(self) -> Size;

    /// For the cells of a row from `column` on: minus the flowers on and beside each, and -1 for a flower.
    fn strip<S: Simd>(self, simd: S, row: usize, column: usize) -> (u8x32<S>, u8x32<S>);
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
        let row = |index: usize| {
            let mut cells = Vec::new();
            self.annotate_into(index..index + 1, b'0', b"", &mut cells);
            cells
                .iter()
                .map(|&cell| {
                    if cell == b'0' {
                        self.empty
                    } else {
                        char::from(cell)
                    }
                })
                .collect()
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
    #[inline]
    pub fn annotate_into<const N: usize>(
        &self,
        rows: Range<usize>,
        empty: u8,
        separator: &[u8; N],
        out: &mut Vec<u8>,
    ) {
        annotate(
            Bits {
                words: &self.flowers,
                size: self.size,
            },
            rows,
            empty,
            separator,
            out,
        );
    }
}

#[inline(always)]
pub(super) fn annotate<const N: usize>(
    garden: impl Strips,
    rows: Range<usize>,
    empty: u8,
    separator: &[u8; N],
    out: &mut Vec<u8>,
) {
    assert!(
        rows.end <= garden.size().rows,
        "the garden has no row {}",
        rows.end
    );
    let (start, length) = (out.len(), rows.len() * (garden.size().columns + N));
    // Whole vectors are stored, and what follows a row overwrites the excess.
    out.resize(start + length + STRIP + N, 0);
    let page = &mut out[start..];
    dispatch!(Level::new(), simd => write_rows(simd, garden, rows, empty, *separator, page));
    out.truncate(start + length.saturating_sub(N));
}

#[inline(always)]
fn write_rows<S: Simd, const N: usize>(
    simd: S,
    garden: impl Strips,
    rows: Range<usize>,
    empty: u8,
    separator: [u8; N],
    out: &mut [u8],
) {
    let mut symbols = *b"012345678*******";
    symbols[0] = empty;
    let (symbols, zero) = (
        u8x32::block_splat(u8x16::load_array(simd, symbols)),
        u8x32::splat(simd, 0),
    );
    let (size, mut column) = (
        garden.size(),
        garden.size().columns.div_ceil(STRIP).max(1) * STRIP,
    );
    // From the right, since a strip at the edge spills into the start of the next row.
    while column > 0 && !rows.is_empty() {
        column -= STRIP;
        let width = STRIP.min(size.columns - column);
        let is_last = column + width == size.columns;
        let above = if rows.start > 0 {
            garden.strip(simd, rows.start - 1, column).0
        } else {
            zero
        };
        let (mut here, mut flowers) = garden.strip(simd, rows.start, column);
        let (mut two_rows, mut at) = (above + here, column);
        for next in rows.start + 1..rows.end + 1 {
            let (below, flowers_below) = if next < size.rows {
                garden.strip(simd, next, column)
            } else {
                (zero, zero)
            };
            let counts = ((zero - two_rows - below) | flowers) & 0xf;
            let cells = &mut out[at..at + STRIP + N];
            symbols
                .swizzle_dyn_within_blocks(counts)
                .store_slice(&mut cells[..STRIP]);
            if is_last {
                cells[width..width + N].copy_from_slice(&separator);
            }
            (two_rows, here, flowers, at) =
                (here + below, below, flowers_below, at + size.columns + N);
        }
    }
}

/// The words of a [`Garden`].
#[derive(Clone, Copy)]
struct Bits<'a> {
    words: &'a [u64],
    size: Size,
}

impl Strips for Bits<'_> {
    #[inline(always)]
    fn size(self) -> Size {
        self.size
    }

    #[inline(always)]
    fn strip<S: Simd>(self, simd: S, row: usize, column: usize) -> (u8x32<S>, u8x32<S>) {
        let (stride, word, shift) = (
            self.size.columns.div_ceil(WORD),
            column / WORD,
            column % WORD,
        );
        let at = (row + 1) * stride + word;
        let bits = self.words.get(at).copied().unwrap_or(0);
        let (mut left, mut right) = (bits << 1, bits >> 1);
        if stride > 1 {
            left |= if word > 0 {
                self.words[at - 1] >> 63
            } else {
                0
            };
            right |= if word + 1 < stride {
                self.words[at + 1] << 63
            } else {
                0
            };
        }
        let flowers = spread(simd, bits >> shift);
        (
            spread(simd, left >> shift) + flowers + spread(simd, right >> shift),
            flowers,
        )
    }
}

#[inline(always)]
fn spread<S: Simd>(simd: S, bits: u64) -> u8x32<S> {
    mask8x32::from_bitmask(simd, bits).to_vector().to_bytes()
}
