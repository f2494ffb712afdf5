//! Bytes that the ordinary encoder made once, and that are copied after that.

use super::put_number;

/// Somewhere to copy bytes to. A block of a fixed size is much quicker to copy than an exact length.
pub trait Append {
    fn append(&mut self, bytes: &[u8]);

    /// Appends the first `length` bytes of a block.
    fn append_block<const N: usize>(&mut self, block: &[u8; N], length: usize);

    /// Appends the first `length` bytes, as a block if there are enough for one.
    #[inline(always)]
    fn append_start<const N: usize>(&mut self, bytes: &[u8], length: usize) {
        match bytes.first_chunk::<N>() {
            Some(block) if length <= N => self.append_block(block, length),
            _ => self.append(&bytes[..length]),
        }
    }
}

impl Append for Vec<u8> {
    #[inline(always)]
    fn append(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline(always)]
    fn append_block<const N: usize>(&mut self, block: &[u8; N], length: usize) {
        let end = self.len() + length;
        self.extend_from_slice(block);
        self.truncate(end);
    }
}

/// Memory that is known to be large enough, with the place in it kept in a register.
pub struct Pen<'a> {
    pub page: &'a mut [u8],
    pub at: usize,
}

impl Append for Pen<'_> {
    #[inline(always)]
    fn append(&mut self, bytes: &[u8]) {
        self.page[self.at..self.at + bytes.len()].copy_from_slice(bytes);
        self.at += bytes.len();
    }

    #[inline(always)]
    fn append_block<const N: usize>(&mut self, block: &[u8; N], length: usize) {
        self.page[self.at..self.at + N].copy_from_slice(block);
        self.at += length;
    }
}

/// Bytes with padding up to a block of `N`.
#[derive(Clone, Default)]
struct Block<const N: usize> {
    bytes: Vec<u8>,
    length: usize,
}

impl<const N: usize> Block<N> {
    fn fill(&mut self, encode: impl FnOnce(&mut Vec<u8>)) {
        self.bytes.clear();
        encode(&mut self.bytes);
        self.length = self.bytes.len();
        self.bytes.resize(self.length.max(N), 0);
    }

    #[inline(always)]
    fn put(&self, out: &mut impl Append) {
        out.append_start::<N>(&self.bytes, self.length);
    }
}

/// The encoded keys of the reports that have a [memo](crate::model::Report::memo).
#[derive(Clone, Default)]
pub struct Memo(Vec<Block<128>>);

impl Memo {
    /// Copies the bytes for `key`, which `encode` makes the first time.
    #[inline(always)]
    pub fn put(&mut self, key: usize, out: &mut impl Append, encode: impl FnOnce(&mut Vec<u8>)) {
        match self.0.get(key) {
            Some(block) if block.length > 0 => block.put(out),
            _ => self.learn(key, encode).put(out),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(&mut self, key: usize, encode: impl FnOnce(&mut Vec<u8>)) -> &Block<128> {
        self.0.resize(self.0.len().max(key + 1), Block::default());
        self.0[key].fill(encode);
        &self.0[key]
    }
}

/// The start of a record up to its line number, of which only the last two digits change often.
#[derive(Clone, Default)]
pub struct Opening {
    before_number: Vec<u8>,
    /// The same with the hundreds of `first_line`.
    hundreds: Block<32>,
    first_line: u64,
}

impl Opening {
    pub fn new(before_number: Vec<u8>) -> Self {
        let mut opening = Self { before_number, ..Self::default() };
        opening.move_to(0);
        opening
    }

    /// The most bytes that [`Self::put`] touches.
    pub fn longest(&self) -> usize {
        self.before_number.len() + 32
    }

    #[inline(always)]
    pub fn put(&mut self, line: u64, out: &mut impl Append) {
        static PAIRS: [[u8; 2]; 100] = {
            let (mut pairs, mut number) = ([[0; 2]; 100], 0u8);
            while number < 100 {
                pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
                number += 1;
            }
            pairs
        };
        let pair = match PAIRS.get(line.wrapping_sub(self.first_line) as usize) {
            Some(pair) => pair,
            None => &PAIRS[self.move_to(line)],
        };
        self.hundreds.put(out);
        if line < 10 { out.append(&pair[1..]) } else { out.append(pair) }
    }

    /// Gives the last two digits of the line.
    #[cold]
    #[inline(never)]
    fn move_to(&mut self, line: u64) -> usize {
        self.first_line = line - line % 100;
        self.hundreds.fill(|bytes| {
            bytes.extend_from_slice(&self.before_number);
            if line >= 100 {
                put_number(bytes, line / 100);
            }
        });
        (line % 100) as usize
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
