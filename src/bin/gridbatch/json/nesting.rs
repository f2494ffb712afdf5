//! The brackets and strings of JSON, followed without parsing it.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

const BLOCK: usize = 64;

/// How deep in brackets a byte of JSON is.
#[derive(Default)]
pub struct Nesting {
    pub depth: usize,
    pub in_string: bool,
    /// The last byte was a backslash in a string.
    is_escaped: bool,
}

impl Nesting {
    /// The length of the string, array or object that `json` starts with, or of all of it if that does not end.
    pub fn value_length(json: &[u8]) -> usize {
        let mut nesting = Self::default();
        let last = json
            .iter()
            .position(|&byte| nesting.step(byte).is_outside());
        last.map_or(json.len(), |last| last + 1)
    }

    pub fn is_outside(&self) -> bool {
        self.depth == 0 && !self.in_string
    }

    #[inline]
    pub fn step(&mut self, byte: u8) -> &Self {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.is_escaped = byte == b'\\',
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self
    }

    /// Steps over all the bytes, but stops only at brackets, quotes, backslashes and line breaks.
    /// `visit` gets the index of each of those, after its step.
    #[inline]
    pub fn scan(
        &mut self,
        bytes: &[u8],
        mut visit: impl FnMut(usize, &Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut stepped = 0;
        for (index, block) in bytes.chunks(BLOCK).enumerate() {
            let mut marks = structural_bytes(block);
            while marks != 0 {
                let at = index * BLOCK + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                // An ordinary byte in between has used the backslash up.
                self.is_escaped &= at == stepped;
                stepped = at + 1;
                visit(at, self.step(bytes[at]))?;
            }
        }
        self.is_escaped &= stepped == bytes.len();
        ControlFlow::Continue(())
    }
}

/// A bit for each byte that [`Nesting::scan`] stops at.
#[inline]
fn structural_bytes(block: &[u8]) -> u64 {
    let mut padded = [0; BLOCK];
    let block = block.first_chunk().unwrap_or_else(|| {
        padded[..block.len()].copy_from_slice(block);
        &padded
    });
    dispatch!(Level::baseline(), simd => {
        let bytes = u8x64::load_array_ref(simd, block);
        let opening = bytes.simd_eq(b'[') | bytes.simd_eq(b'{');
        let closing = bytes.simd_eq(b']') | bytes.simd_eq(b'}');
        let others = bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.simd_eq(b'\n');
        (opening | closing | others).to_bitmask()
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn a_scan_ends_where_single_steps_do(text in r#"[\[\]{}"\\a]{0,200}"#, piece in 1..100usize) {
            let mut scanned = Nesting::default();
            let mut stepped = Nesting::default();
            for bytes in text.as_bytes().chunks(piece) {
                let _ = scanned.scan(bytes, |_, _| ControlFlow::Continue(()));
                for &byte in bytes {
                    stepped.step(byte);
                }
                prop_assert_eq!((scanned.depth, scanned.in_string), (stepped.depth, stepped.in_string));
            }
        }
    }
}
