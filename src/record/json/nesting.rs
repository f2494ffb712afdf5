//! The brackets and strings of JSON, followed without parsing it.

use std::ops::ControlFlow;

use crate::record::masks::{self, BLOCK};

const MARKS: [u8; 5] = *b"[]{}\n";

/// How deep in brackets a byte of JSON is.
#[derive(Debug, Default, PartialEq)]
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

    /// Steps over the bytes a block at a time. `visit` gets the index of each bracket and line
    /// break outside the strings, and the depth after it.
    #[inline]
    pub fn scan(
        &mut self,
        bytes: &[u8],
        mut visit: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (index, piece) in bytes.chunks(BLOCK).enumerate() {
            let mut visit_in_piece = |at: usize, depth: usize| visit(index * BLOCK + at, depth);
            match piece.first_chunk() {
                Some(block) if !self.is_escaped && masks::find_any(block, [b'\\']) == 0 => {
                    self.scan_block(block, visit_in_piece)?
                }
                _ => self.scan_plainly(piece, &mut visit_in_piece)?,
            }
        }
        ControlFlow::Continue(())
    }

    /// Without backslashes, every quote opens or closes a string.
    #[inline]
    fn scan_block(
        &mut self,
        block: &[u8; BLOCK],
        mut visit: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let strings = masks::quoted(masks::find_any(block, [b'"']), self.in_string);
        let mut marks = masks::find_any(block, MARKS) & !strings;
        self.in_string = false;
        while marks != 0 {
            let at = marks.trailing_zeros() as usize;
            marks &= marks - 1;
            self.depth += usize::from(matches!(block[at], b'[' | b'{'));
            self.depth = self
                .depth
                .saturating_sub(matches!(block[at], b']' | b'}').into());
            visit(at, self.depth)?;
        }
        self.in_string = masks::has_last(strings);
        ControlFlow::Continue(())
    }

    fn scan_plainly(
        &mut self,
        bytes: &[u8],
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (at, &byte) in bytes.iter().enumerate() {
            if !self.step(byte).in_string && MARKS.contains(&byte) {
                visit(at, self.depth)?;
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn a_scan_sees_what_single_steps_do(text in r#"([\[\]{}"a\n]{0,150}\\?){0,3}"#, piece in 1..200usize) {
            let mut scanned = (Nesting::default(), Vec::new());
            let mut stepped = (Nesting::default(), Vec::new());
            for bytes in text.as_bytes().chunks(piece) {
                let _ = scanned.0.scan(bytes, |at, depth| {
                    scanned.1.push((at, depth));
                    ControlFlow::Continue(())
                });
                let _ = stepped.0.scan_plainly(bytes, &mut |at, depth| {
                    stepped.1.push((at, depth));
                    ControlFlow::Continue(())
                });
            }
            prop_assert_eq!(scanned, stepped);
        }
    }
}
