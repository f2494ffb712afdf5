//! Bytes that the ordinary encoder made once, and that are copied after that.

use super::put_number;

/// Up to `N` bytes, which are much quicker to copy as a whole block than by their exact length.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    pub bytes: [u8; N],
    pub length: u8,
}

impl<const N: usize> Block<N> {
    fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self {
            bytes,
            length: text.len().try_into().ok()?,
        })
    }

    #[inline(always)]
    fn put(&self, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(self.length);
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}

/// The encoded keys of the reports that have a [memo](crate::model::Report::memo).
#[derive(Clone, Default)]
pub struct Memo(Vec<Known>);

#[derive(Clone)]
enum Known {
    Not,
    Short(Block<128>),
    Long(Box<[u8]>),
}

impl Memo {
    /// Puts the bytes for `key`, which `encode` puts the first time.
    #[inline(always)]
    pub fn put(&mut self, key: usize, out: &mut Vec<u8>, encode: impl FnOnce(&mut Vec<u8>)) {
        match self.0.get(key) {
            Some(Known::Short(block)) => block.put(out),
            Some(Known::Long(bytes)) => out.extend_from_slice(bytes),
            _ => self.learn(key, out, encode),
        }
    }

    #[inline(always)]
    pub fn block(&self, key: usize) -> Option<&Block<128>> {
        if let Known::Short(block) = self.0.get(key)? {
            Some(block)
        } else {
            None
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(&mut self, key: usize, out: &mut Vec<u8>, encode: impl FnOnce(&mut Vec<u8>)) {
        let start = out.len();
        encode(out);
        self.0.resize(self.0.len().max(key + 1), Known::Not);
        self.0[key] = Block::new(&out[start..])
            .map_or_else(|| Known::Long(out[start..].into()), Known::Short);
    }
}

/// The start of a record up to its line number, of which only the last three digits change often.
#[derive(Clone, Default)]
pub struct Opening {
    before_number: Vec<u8>,
    pub thousand: Option<Thousand>,
}

/// The opening of a thousand lines, without their last three digits.
#[derive(Clone, Copy)]
pub struct Thousand {
    pub start: Block<64>,
    first_line: u64,
}

impl Thousand {
    /// The last three digits of a line among the thousand, and a byte to spare.
    #[inline(always)]
    pub fn digits(&self, line: u64) -> Option<&'static [u8; 4]> {
        static DIGITS: [[u8; 4]; 1000] = {
            let (mut digits, mut number) = ([[0; 4]; 1000], 0);
            while number < 1000 {
                digits[number] = [
                    b'0' + (number / 100) as u8,
                    b'0' + (number / 10 % 10) as u8,
                    b'0' + (number % 10) as u8,
                    0,
                ];
                number += 1;
            }
            digits
        };
        DIGITS.get(line.wrapping_sub(self.first_line) as usize)
    }
}

impl Opening {
    pub fn new(before_number: Vec<u8>) -> Self {
        Self {
            before_number,
            thousand: None,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, line: u64, out: &mut Vec<u8>) {
        if let Some(thousand) = &self.thousand
            && let Some(digits) = thousand.digits(line)
        {
            thousand.start.put(out);
            out.extend_from_slice(&digits[..3]);
        } else {
            self.put_plainly(line, out);
        }
    }

    #[inline(never)]
    fn put_plainly(&mut self, line: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.before_number);
        put_number(out, line);
        if line >= 1000 {
            self.thousand = Block::new(&out[start..out.len() - 3]).map(|start| Thousand {
                start,
                first_line: line - line % 1000,
            });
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
        fn an_opening_is_its_text_and_the_number(text in ".{0,40}", steps in prop::collection::vec(0..700u64, 1..200)) {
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
