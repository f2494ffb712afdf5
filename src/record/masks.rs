//! Where some bytes are in a block of text, as the bits of a word.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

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
