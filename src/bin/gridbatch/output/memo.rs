//! Bytes that the ordinary encoder made once, and that are copied after that.

use super::{Out, put_number};

/// Bytes that are copied as one block of `N` if they fit, which is quicker than an exact copy.
#[derive(Clone)]
struct Block<const N: usize> {
    bytes: Vec<u8>,
    length: usize,
}

impl<const N: usize> Block<N> {
    fn new(mut bytes: Vec<u8>) -> Self {
        let length = bytes.len();
        bytes.resize(length.max(N), 0);
        Self { bytes, length }
    }

    #[inline(always)]
    fn put(&self, out: &mut Vec<u8>) {
        if let Ok(block) = <&[u8; N]>::try_from(&self.bytes[..]) {
            let end = out.len() + self.length;
            out.extend_from_slice(block);
            out.truncate(end);
        } else {
            out.extend_from_slice(&self.bytes);
        }
    }
}

/// The encoded keys of the reports that have a [memo](crate::model::Report::memo).
#[derive(Clone, Default)]
pub struct Memo(Vec<Option<Block<128>>>);

impl Memo {
    /// Copies the bytes for `key`, and says whether there are any yet.
    #[inline(always)]
    pub fn put(&self, key: Option<usize>, out: &mut impl Out) -> bool {
        key.and_then(|key| self.0.get(key)?.as_ref()).inspect(|block| block.put(out.bytes())).is_some()
    }

    #[cold]
    pub fn learn(&mut self, key: usize, encode: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = Vec::new();
        encode(&mut bytes);
        self.0.resize(self.0.len().max(key + 1), None);
        self.0[key] = Some(Block::new(bytes));
    }
}

/// The start of a record up to its line number, of which only the last two digits change often.
#[derive(Clone)]
pub struct Opening {
    before_number: Vec<u8>,
    /// The same with the digits of `first_line`, without the last two.
    hundreds: Block<32>,
    first_line: u64,
}

impl Opening {
    pub fn new(before_number: Vec<u8>) -> Self {
        Self { before_number, hundreds: Block::new(Vec::new()), first_line: u64::MAX / 2 }
    }

    #[inline(always)]
    pub fn put(&mut self, line: u64, out: &mut Vec<u8>) {
        static PAIRS: [[u8; 2]; 100] = {
            let (mut pairs, mut number) = ([[0; 2]; 100], 0u8);
            while number < 100 {
                pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
                number += 1;
            }
            pairs
        };
        match PAIRS.get(line.wrapping_sub(self.first_line) as usize) {
            Some(pair) => {
                self.hundreds.put(out);
                out.extend_from_slice(pair);
            }
            None => self.put_plainly(line, out),
        }
    }

    #[cold]
    fn put_plainly(&mut self, line: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.before_number);
        put_number(out, line);
        if line >= 100 {
            let mut bytes = std::mem::take(&mut self.hundreds.bytes);
            out[start..out.len() - 2].clone_into(&mut bytes);
            (self.hundreds, self.first_line) = (Block::new(bytes), line - line % 100);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn an_opening_is_its_text_and_the_number(text in ".{0,40}", steps in prop::collection::vec(0..70u64, 1..200)) {
            let (mut opening, mut line) = (Opening::new(text.clone().into_bytes()), 0);
            for step in steps {
                let mut out = Vec::new();
                line += step;
                opening.put(line, &mut out);
                prop_assert_eq!(out, format!("{text}{line}").into_bytes());
            }
        }
    }
}
