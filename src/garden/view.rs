//! A garden that is counted where it lies in other text, without being copied.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::counts::{self, STRIP, Strips};
use crate::Size;

/// The fast twin of [`Garden`](super::Garden) for the `gridbatch` command. It is no promise to other crates.
#[derive(Clone, Copy)]
pub struct View<'a> {
    text: &'a [u8],
    size: Size,
    stride: usize,
    empty: char,
}

impl<'a> View<'a> {
    /// The garden whose rows start every `stride` bytes from the second byte of `text`. The bytes
    /// beside the rows must not be `*`.
    ///
    /// It declines unless the empty cells are all spaces or all `.`, and a vector fits after the last cell.
    #[inline]
    pub fn new(text: &'a [u8], size: Size, stride: usize) -> Option<Self> {
        let text = text
            .get(..size.rows.checked_sub(1)? * stride + size.columns + STRIP + 2)
            .filter(|_| size.columns > 0)?;
        let empty = dispatch!(Level::new(), simd => {
            let (mut not_spaced, mut not_dotted) = (0, 0);
            for column in (0..size.columns).step_by(STRIP) {
                let (mut spaced, mut dotted) = (u8x32::splat(simd, 0).simd_eq(0), u8x32::splat(simd, 0).simd_eq(0));
                for start in (0..size.rows).map(|row| row * stride + column + 1) {
                    let cells = u8x32::from_slice(simd, &text[start..start + STRIP]);
                    spaced &= cells.simd_eq(b'*') | cells.simd_eq(b' ');
                    dotted &= cells.simd_eq(b'*') | cells.simd_eq(b'.');
                }
                let inside = (1 << STRIP.min(size.columns - column)) - 1;
                (not_spaced, not_dotted) = (not_spaced | inside & !spaced.to_bitmask(), not_dotted | inside & !dotted.to_bitmask());
            }
            (not_spaced == 0 || not_dotted == 0).then_some(if not_spaced == 0 { ' ' } else { '.' })
        })?;
        Some(Self {
            text,
            size,
            stride,
            empty,
        })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The character of the empty cells, or a space if there are none.
    pub fn empty_cell(&self) -> char {
        self.empty
    }

    /// As [`Garden::annotate_into`](super::Garden::annotate_into).
    #[inline]
    pub fn annotate_into<const N: usize>(
        &self,
        rows: Range<usize>,
        empty: u8,
        separator: &[u8; N],
        out: &mut Vec<u8>,
    ) {
        counts::annotate(*self, rows, empty, separator, out);
    }
}

impl Strips for View<'_> {
    #[inline(always)]
    fn size(self) -> Size {
        self.size
    }

    #[inline(always)]
    fn strip<S: Simd>(self, simd: S, row: usize, column: usize) -> (u8x32<S>, u8x32<S>) {
        let start = row * self.stride + column;
        let bytes = &self.text[start..start + STRIP + 2];
        let flowers = flowers_among(simd, &bytes[1..]);
        (
            flowers_among(simd, bytes) + flowers + flowers_among(simd, &bytes[2..]),
            flowers,
        )
    }
}

#[inline(always)]
fn flowers_among<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    u8x32::from_slice(simd, &bytes[..STRIP])
        .simd_eq(b'*')
        .to_vector()
        .to_bytes()
}
