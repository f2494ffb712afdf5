//! Bytes that the ordinary encoder made once, and that are copied after that.

use std::array;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::page::{Block, PageLine};
use super::pieces::{put_number, put_start_of};

/// Room for any result of a small board without `--with`.
const SHORT_RESULT: usize = 128;

/// The encoded keys of the reports that have a [key](crate::record::Report::memo_key).
#[derive(Clone, Default)]
pub struct ResultMemo {
    /// The short results, by key. An empty block stands for a result that is long or has not been
    /// seen.
    short: Vec<Block<SHORT_RESULT>>,
    long: HashMap<u16, Box<[u8]>>,
}

impl ResultMemo {
    /// Puts the bytes for `key`, which `encode` puts the first time.
    #[inline]
    pub fn put(&mut self, key: u16, out: &mut Vec<u8>, encode: impl FnOnce(&mut Vec<u8>)) {
        if let Some(block) = self.short(key) {
            block.put(out);
        } else if let Some(bytes) = self.long.get(&key) {
            out.extend_from_slice(bytes);
        } else {
            let start = out.len();
            encode(out);
            self.learn(key, &out[start..]);
        }
    }

    #[inline]
    pub fn short(&self, key: u16) -> Option<&Block<SHORT_RESULT>> {
        self.short
            .get(usize::from(key))
            .filter(|block| !block.is_empty())
    }

    fn learn(&mut self, key: u16, bytes: &[u8]) {
        let Some(block) = Block::new(bytes) else {
            self.long.insert(key, bytes.into());
            return;
        };
        let index = usize::from(key);
        if self.short.len() <= index {
            self.short.resize(index + 1, Block::EMPTY);
        }
        self.short[index] = block;
    }
}

const LAST_DIGITS: usize = 3;
const LINES_IN_A_RANGE: usize = 10usize.pow(LAST_DIGITS as u32);
/// Room for the start of a record without a file name.
const SHORT_OPENING: usize = 16;

/// `000` to `999`, each with a byte to spare, since four bytes are one store.
static DIGITS: LazyLock<[Digits; LINES_IN_A_RANGE]> = LazyLock::new(|| {
    array::from_fn(|number| {
        [number / 100, number / 10 % 10, number % 10, 0].map(|digit| b'0' + digit as u8)
    })
});

type Digits = [u8; LAST_DIGITS + 1];

/// The start of a record up to its line number, of which only the last three digits change often.
#[derive(Clone, Default)]
pub struct Opening {
    before_number: Vec<u8>,
    uses_memo: bool,
    /// What the block of the range has no room for: most of a file's name.
    overflow: Vec<u8>,
    range: Option<LineRange>,
}

/// A range of a thousand line numbers, which differ only in their last three digits.
#[derive(Clone, Copy)]
struct LineRange {
    first: u64,
    /// The end of their opening, without its last three digits.
    start: Block<SHORT_OPENING>,
    digits: &'static [Digits; LINES_IN_A_RANGE],
}

impl LineRange {
    #[inline]
    fn last_digits(&self, line: u64) -> Option<&'static Digits> {
        let offset = usize::try_from(line.wrapping_sub(self.first)).ok()?;
        self.digits.get(offset)
    }
}

/// An [`Opening`] for the lines in the range of the last one that was put. As a copy, it can stay
/// in registers.
#[derive(Clone, Copy)]
pub struct NearOpening<'o> {
    overflow: &'o [u8],
    range: LineRange,
}

impl NearOpening<'_> {
    /// The fast twin of [`Opening::put`].
    #[inline(always)]
    pub fn copy(&self, line: u64, out: &mut PageLine<'_>) -> Option<()> {
        let digits = *self.range.last_digits(line)?;
        if !self.overflow.is_empty() {
            out.put(self.overflow)?;
        }
        out.put_block(&self.range.start);
        out.put_start_of(&digits, LAST_DIGITS);
        Some(())
    }
}

impl Opening {
    pub fn new(before_number: Vec<u8>, uses_memo: bool) -> Self {
        Self {
            before_number,
            uses_memo,
            ..Self::default()
        }
    }

    #[inline]
    pub fn put(&mut self, line: u64, out: &mut Vec<u8>) {
        if let Some(range) = &self.range
            && let Some(digits) = range.last_digits(line)
        {
            if !self.overflow.is_empty() {
                out.extend_from_slice(&self.overflow);
            }
            range.start.put(out);
            put_start_of(out, digits, LAST_DIGITS);
        } else {
            self.put_plainly(line, out);
        }
    }

    #[inline]
    pub fn near(&self) -> Option<NearOpening<'_>> {
        Some(NearOpening {
            overflow: &self.overflow,
            range: self.range?,
        })
    }

    fn put_plainly(&mut self, line: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.before_number);
        put_number(out, line.cast_signed());
        let first = line - line % LINES_IN_A_RANGE as u64;
        if self.uses_memo && first > 0 {
            let opening = &out[start..out.len() - LAST_DIGITS];
            let (overflow, rest) = opening.split_at(opening.len().saturating_sub(SHORT_OPENING));
            overflow.clone_into(&mut self.overflow);
            self.range = Block::new(rest).map(|start| LineRange {
                first,
                start,
                digits: &DIGITS,
            });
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
