//! Where some bytes are in a block of text, as the bits of a word.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u8x64};

pub const BLOCK: usize = u64::BITS as usize;

/// A bit for each byte of the block that is one of `wanted`.
#[inline]
pub fn find_any<const N: usize>(block: &[u8; BLOCK], wanted: [u8; N]) -> u64 {
    dispatch!(Level::baseline(), simd => {
        let bytes = u8x64::load_array_ref(simd, block);
        let mut found = bytes.simd_eq(wanted[0]);
        for &byte in &wanted[1..] {
            found |= bytes.simd_eq(byte);
        }
        found.to_bitmask()
    })
}

/// A bit for each byte from an opening quote up to its closing one, if the quotes take turns.
#[inline]
pub fn quoted(quotes: u64, starts_quoted: bool) -> u64 {
    // Each bit becomes the parity of the bits up to it.
    let mut parity = quotes ^ u64::from(starts_quoted);
    for distance in [1, 2, 4, 8, 16, 32] {
        parity ^= parity << distance;
    }
    parity
}

/// Whether the bit of the block's last byte is set.
#[inline]
pub fn has_last(mask: u64) -> bool {
    mask.leading_zeros() == 0
}

/// The index of the lowest bit, which is often `usual`. The CPU can then go on with that index
/// before it has worked the mask out.
#[inline]
pub fn first_bit(mask: u64, usual: usize) -> usize {
    let last = BLOCK - 1;
    if usual <= last && mask << (last - usual) == 1 << last {
        usual
    } else {
        mask.trailing_zeros() as usize
    }
}

/// Whether `find` gives a bit for any byte of a span. Where less than a block follows the span, it says so too.
#[inline(always)]
pub fn may_have(bytes: &[u8], span: Range<usize>, find: impl Fn(&[u8; BLOCK]) -> u64) -> bool {
    let mut start = span.start;
    while start < span.end {
        let inside = u64::MAX >> BLOCK.saturating_sub(span.end - start);
        match bytes[start..].first_chunk() {
            Some(block) if find(block) & inside == 0 => start += BLOCK,
            _ => return true,
        }
    }
    false
}

/// A bit for each byte from `first` to `last`.
#[inline]
pub fn find_between(block: &[u8; BLOCK], first: u8, last: u8) -> u64 {
    dispatch!(Level::baseline(), simd => {
        (u8x64::load_array_ref(simd, block) - first).simd_le(last - first).to_bitmask()
    })
}

/// Where a line that `bytes` start with ends, if that is within a short vector.
#[inline(always)]
pub fn near_line_break(bytes: &[u8]) -> Option<usize> {
    let window = bytes.first_chunk()?;
    let breaks = dispatch!(Level::baseline(), simd => {
        u8x32::load_array_ref(simd, window).simd_eq(b'\n').to_bitmask()
    });
    (breaks != 0).then(|| breaks.trailing_zeros() as usize)
}

/// Where `find` gives a bit, from `start` on and as far as there are whole blocks. One search serves
/// many short parts, which then do not wait for each other.
pub struct Positions<'a, F> {
    bytes: &'a [u8],
    find: F,
    /// Where the block after the one of `bits` starts.
    next_block: usize,
    bits: u64,
}

impl<'a, F: Fn(&[u8; BLOCK]) -> u64> Positions<'a, F> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8], start: usize, find: F) -> Self {
        Self {
            bytes,
            find,
            next_block: start,
            bits: 0,
        }
    }
}

impl<F: Fn(&[u8; BLOCK]) -> u64> Iterator for Positions<'_, F> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = (self.find)(self.bytes.get(self.next_block..)?.first_chunk()?);
            self.next_block += BLOCK;
        }
        let position = self.next_block - BLOCK + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(position)
    }
}
