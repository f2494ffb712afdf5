//! Bytes that the ordinary encoder made once, and that are copied after that.

use super::pieces::{put_number, put_start_of};

/// Up to `N` bytes.
#[derive(Clone, Copy)]
struct Block<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Block<N> {
    fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self {
            bytes,
            length: text.len(),
        })
    }

    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        put_start_of(out, &self.bytes, self.length);
    }
}

/// Room for any result of a small board without `--with`.
const SHORT_RESULT: usize = 128;

/// The encoded keys of the reports that have a [key](crate::model::Report::memo_key).
#[derive(Clone, Default)]
pub struct ResultMemo {
    results: Vec<Encoded>,
}

#[derive(Clone)]
enum Encoded {
    NotYet,
    Short(Block<SHORT_RESULT>),
    Long(Box<[u8]>),
}

impl ResultMemo {
    /// Puts the bytes for `key`, which `encode` puts the first time.
    #[inline]
    pub fn put(&mut self, key: usize, out: &mut Vec<u8>, encode: impl FnOnce(&mut Vec<u8>)) {
        match self.results.get(key) {
            Some(Encoded::Short(block)) => block.put(out),
            Some(Encoded::Long(bytes)) => out.extend_from_slice(bytes),
            Some(Encoded::NotYet) | None => self.learn(key, out, encode),
        }
    }

    #[cold]
    fn learn(&mut self, key: usize, out: &mut Vec<u8>, encode: impl FnOnce(&mut Vec<u8>)) {
        let start = out.len();
        encode(out);
        if self.results.len() <= key {
            self.results.resize(key + 1, Encoded::NotYet);
        }
        let bytes = &out[start..];
        self.results[key] =
            Block::new(bytes).map_or_else(|| Encoded::Long(bytes.into()), Encoded::Short);
    }
}

const LAST_DIGITS: usize = 3;
const LINES_IN_A_RANGE: usize = 10usize.pow(LAST_DIGITS as u32);
/// Room for the start of a record without a file name.
const SHORT_OPENING: usize = 16;

/// `000` to `999`, each with a byte to spare, since four bytes are one store.
static DIGITS: [[u8; LAST_DIGITS + 1]; LINES_IN_A_RANGE] = {
    let mut digits = [[0; _]; _];
    let mut number = 0;
    while number < LINES_IN_A_RANGE {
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

/// The start of a record up to its line number, of which only the last three digits change often.
#[derive(Clone, Default)]
pub struct Opening {
    before_number: Vec<u8>,
    uses_memo: bool,
    range: Option<LineRange>,
}

/// A thousand lines.
#[derive(Clone, Copy)]
struct LineRange {
    first: u64,
    /// Their opening, without its last three digits.
    start: Block<SHORT_OPENING>,
}

impl Opening {
    pub fn new(before_number: Vec<u8>, uses_memo: bool) -> Self {
        Self {
            before_number,
            uses_memo,
            range: None,
        }
    }

    #[inline]
    pub fn put(&mut self, line: u64, out: &mut Vec<u8>) {
        if let Some(range) = &self.range
            && let Ok(offset) = usize::try_from(line.wrapping_sub(range.first))
            && let Some(digits) = DIGITS.get(offset)
        {
            range.start.put(out);
            put_start_of(out, digits, LAST_DIGITS);
        } else {
            self.put_plainly(line, out);
        }
    }

    fn put_plainly(&mut self, line: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.before_number);
        put_number(out, line.cast_signed());
        let first = line - line % LINES_IN_A_RANGE as u64;
        if self.uses_memo && first > 0 {
            let opening = &out[start..out.len() - LAST_DIGITS];
            self.range = Block::new(opening).map(|start| LineRange { first, start });
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn an_opening_is_its_text_and_the_number(text in "[a-z]{0,20}", steps in prop::collection::vec(0..700u64, 1..200)) {
            let mut opening = Opening::new(text.clone().into_bytes(), true);
            let mut line = 0;
            for step in steps {
                let mut out = Vec::new();
                line += step;
                opening.put(line, &mut out);
                prop_assert_eq!(out, format!("{text}{line}").into_bytes());
            }
        }
    }
}
