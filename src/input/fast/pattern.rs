//! Fixed text with holes for cells, compared a vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

pub const LANES: usize = 32;

pub struct Pattern {
    first: Window,
    others: Vec<Window>,
    length: usize,
}

/// A lane of `used` is all ones under the pattern, and one of `holes` under a cell.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Window {
    /// The fixed text, with zeros in the holes.
    text: [u8; LANES],
    holes: [u8; LANES],
    used: [u8; LANES],
}

impl Pattern {
    pub fn new(text: &[u8], holes: &[usize]) -> Self {
        let mut windows = vec![Window::default(); text.len().div_ceil(LANES).max(1)];
        for (window, text) in windows.iter_mut().zip(text.chunks(LANES)) {
            window.text[..text.len()].copy_from_slice(text);
            window.used[..text.len()].fill(u8::MAX);
        }
        for at in holes {
            let window = &mut windows[at / LANES];
            window.text[at % LANES] = 0;
            window.holes[at % LANES] = u8::MAX;
        }
        Self {
            first: windows.remove(0),
            others: windows,
            length: text.len(),
        }
    }

    /// What follows the pattern, if `bytes` start with it and have one of `cells` in each hole.
    ///
    /// Inlined, so that it is compiled for the CPU that `dispatch!` chose.
    #[inline(always)]
    pub fn skip<'b, S: Simd>(&self, simd: S, bytes: &'b [u8], cells: &CellSet) -> Option<&'b [u8]> {
        let cells = u8x32::block_splat(u8x16::load_array_ref(simd, &cells.by_low_half));
        let (first, rest) = bytes.split_first_chunk()?;
        let mut differences = self.first.differences(first, cells);
        if !self.others.is_empty() {
            let (pieces, _) = rest.as_chunks();
            for (window, piece) in self.others.iter().zip(pieces.get(..self.others.len())?) {
                differences |= window.differences(piece, cells);
            }
        }
        if differences.simd_eq(0).all_true() {
            bytes.get(self.length..)
        } else {
            None
        }
    }
}

impl Window {
    #[inline(always)]
    fn differences<S: Simd>(&self, piece: &[u8; LANES], cells: u8x32<S>) -> u8x32<S> {
        let simd = cells.simd;
        let piece = u8x32::load_array_ref(simd, piece);
        let possible_cells = cells.swizzle_dyn_within_blocks(piece & LOW_HALF);
        let wanted = u8x32::load_array_ref(simd, &self.text)
            | possible_cells & u8x32::load_array_ref(simd, &self.holes);
        (piece ^ wanted) & u8x32::load_array_ref(simd, &self.used)
    }
}

const LOW_HALF: u8 = 0xf;

/// Cells that differ in their low four bits, so that one table lookup tests a whole vector.
pub struct CellSet {
    /// The cell for each value of the low four bits. Where there is none, the entry has other low
    /// bits, so it never matches.
    by_low_half: [u8; LOW_HALF as usize + 1],
}

impl CellSet {
    /// Of two cells with the same low half, such as `X` and `x`, the first is taken.
    pub fn new(cells: impl DoubleEndedIterator<Item = u8>) -> Self {
        let mut by_low_half = std::array::from_fn(|low_half| low_half as u8 ^ LOW_HALF);
        for cell in cells.rev() {
            by_low_half[usize::from(cell & LOW_HALF)] = cell;
        }
        Self { by_low_half }
    }

    pub fn contains(&self, byte: u8) -> bool {
        self.by_low_half[usize::from(byte & LOW_HALF)] == byte
    }
}

pub const WORD: usize = size_of::<u64>();

#[derive(Clone, Copy)]
pub struct ShortText {
    bytes: u64,
    /// The bits of the text that are compared.
    mask: u64,
    pub length: usize,
}

impl ShortText {
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; WORD];
        let mut mask = [0; WORD];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        mask[..text.len()].fill(u8::MAX);
        Some(Self {
            bytes: u64::from_ne_bytes(bytes),
            mask: u64::from_ne_bytes(mask),
            length: text.len(),
        })
    }

    /// Lets these bits be anything. They must be zeros in the text.
    pub fn ignore(&mut self, bits: [u8; WORD]) {
        self.mask &= !u64::from_ne_bytes(bits);
    }

    #[inline]
    pub fn starts(&self, word: &[u8; WORD]) -> bool {
        u64::from_ne_bytes(*word) & self.mask == self.bytes
    }

    /// What follows the text, if `bytes` start with it.
    #[inline]
    pub fn skip<'b>(&self, bytes: &'b [u8]) -> Option<&'b [u8]> {
        if self.starts(bytes.first_chunk()?) {
            bytes.get(self.length..)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_hole_takes_just_the_cells_and_the_rest_just_its_own_byte() {
        let text = [b'a'; 40];
        let cells = CellSet::new("X.x".bytes());
        let pattern = Pattern::new(&text, &[3, 4, 30, 31, 32, 33, 34]);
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
                let rest = dispatch!(Level::new(), simd => pattern.skip(simd, &bytes, &cells));
                assert_eq!(rest, fits.then_some(&bytes[40..]), "{byte} at {at}");
            }
        }
    }
}
