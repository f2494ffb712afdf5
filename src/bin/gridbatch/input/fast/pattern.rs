//! Fixed text with holes for cells, compared a vector at a time.
//!
//! Vector code is `inline(always)`, so that it is compiled for the CPU that `dispatch!` chose.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

const LANES: usize = 32;

pub struct Pattern {
    windows: Vec<Window>,
    length: usize,
}

/// A lane of `fixed` is all ones under the text, and one of `holes` under a cell.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Window {
    text: [u8; LANES],
    fixed: [u8; LANES],
    holes: [u8; LANES],
}

impl Pattern {
    pub fn new(text: &[u8], holes: &[Range<usize>]) -> Self {
        let mut windows = vec![Window::default(); text.len().div_ceil(LANES)];
        for (window, text) in windows.iter_mut().zip(text.chunks(LANES)) {
            window.text[..text.len()].copy_from_slice(text);
            window.fixed[..text.len()].fill(u8::MAX);
        }
        for at in holes.iter().cloned().flatten() {
            let window = &mut windows[at / LANES];
            window.fixed[at % LANES] = 0;
            window.holes[at % LANES] = u8::MAX;
        }
        Self {
            windows,
            length: text.len(),
        }
    }

    /// The pattern's length, if `bytes` start with it and have one of `cells` in each hole.
    #[inline(always)]
    pub fn find_at_start<S: Simd>(&self, simd: S, bytes: &[u8], cells: &AsciiSet) -> Option<usize> {
        let load = |lanes: &[u8; LANES]| u8x32::load_array_ref(simd, lanes);
        let (pieces, _) = bytes.as_chunks();
        let mut differences = u8x32::splat(simd, 0);
        for (window, piece) in self.windows.iter().zip(pieces.get(..self.windows.len())?) {
            let piece = load(piece);
            differences |= (piece ^ load(&window.text)) & load(&window.fixed);
            differences |= cells.strangers(simd, piece) & load(&window.holes);
        }
        differences.simd_eq(0).all_true().then_some(self.length)
    }
}

/// A set of ASCII characters that a vector can be tested against in two table lookups.
#[derive(Default)]
pub struct AsciiSet {
    /// For the low half of a byte, a bit for each high half that makes a member with it. The table
    /// stands twice, since each half of a vector looks into its own.
    members: [u8; LANES],
}

const HALF_BYTE_BITS: u32 = 4;
const HALF_BYTE_VALUES: usize = 1 << HALF_BYTE_BITS;
const LOW_HALF: u8 = 0xf;

impl AsciiSet {
    /// Other characters are left out.
    pub fn new(characters: impl Iterator<Item = char>) -> Self {
        let mut members = [0; LANES];
        for byte in characters.filter(char::is_ascii).map(|c| c as u8) {
            for table in members.chunks_mut(HALF_BYTE_VALUES) {
                table[usize::from(byte & LOW_HALF)] |= 1 << (byte >> HALF_BYTE_BITS);
            }
        }
        Self { members }
    }

    pub fn contains(&self, byte: u8) -> bool {
        byte.is_ascii()
            && self.members[usize::from(byte & LOW_HALF)] >> (byte >> HALF_BYTE_BITS) & 1 == 1
    }

    /// All ones in each lane that holds no member.
    #[inline(always)]
    fn strangers<S: Simd>(&self, simd: S, bytes: u8x32<S>) -> u8x32<S> {
        let bits = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let bit_of_high_half = u8x32::block_splat(fearless_simd::u8x16::load_array(simd, bits));
        let allowed =
            u8x32::load_array_ref(simd, &self.members).swizzle_dyn_within_blocks(bytes & LOW_HALF);
        let found = bit_of_high_half.swizzle_dyn_within_blocks(bytes >> HALF_BYTE_BITS);
        (allowed & found).simd_eq(0).to_vector().to_bytes()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_hole_takes_just_the_members_and_the_rest_just_its_own_byte() {
        let text = [b'a'; 40];
        let cells = AsciiSet::new("X.·".chars());
        let pattern = Pattern::new(&text, &[3..5, 30..35]);
        for at in 0..2 * LANES {
            for byte in 0..=u8::MAX {
                let mut bytes = [b'a'; 2 * LANES];
                bytes[3..5].fill(b'X');
                bytes[30..35].fill(b'.');
                bytes[at] = byte;
                let fits = match at {
                    3..5 | 30..35 => b"X.".contains(&byte),
                    ..40 => byte == b'a',
                    _ => true,
                };
                let found =
                    dispatch!(Level::new(), simd => pattern.find_at_start(simd, &bytes, &cells));
                assert_eq!(found, fits.then_some(40), "{byte} at {at}");
            }
        }
    }
}
