//! Bytes that the ordinary encoder made once, and that are copied after that.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::page::{Block, PageLine};
use super::pieces::put_number;

/// Room for any result of a small board without `--with`.
const SHORT_RESULT: usize = 128;

/// The encoded keys of the reports that have a [key](crate::record::Report::memo_key).
#[derive(Clone, Default)]
pub struct ResultMemo {
    /// By key. An empty block stands for a result that is long or has yet to come.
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
static DIGITS: LazyLock<Vec<Block<4>>> = LazyLock::new(|| {
    let block = |number: usize| Block::new(format!("{number:0LAST_DIGITS$}").as_bytes());
    (0..LINES_IN_A_RANGE).filter_map(block).collect()
});

/// The start of a record up to its line number, of which only the last three digits change often.
#[derive(Clone, Default)]
pub struct Opening {
    before_number: Vec<u8>,
    uses_memo: bool,
    range: Option<LineRange>,
}

/// A thousand lines.
#[derive(Clone)]
struct LineRange {
    first: u64,
    /// What the block has no room for: most of a file's name.
    overflow: Vec<u8>,
    /// The rest of their opening, without its last three digits.
    start: Block<SHORT_OPENING>,
    digits: &'static [Block<4>],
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
        let Some((range, digits)) = self.find(line) else {
            return self.put_plainly(line, out);
        };
        if !range.overflow.is_empty() {
            out.extend_from_slice(&range.overflow);
        }
        range.start.put(out);
        digits.put(out);
    }

    /// [`Self::put`] for a line in the range of the last one that was put.
    #[inline(always)]
    pub fn copy(&self, line: u64, out: &mut PageLine<'_>) -> Option<()> {
        let (range, digits) = self.find(line)?;
        if !range.overflow.is_empty() {
            out.put(&range.overflow)?;
        }
        out.put_block(&range.start);
        out.put_block(digits);
        Some(())
    }

    #[inline]
    fn find(&self, line: u64) -> Option<(&LineRange, &Block<4>)> {
        let range = self.range.as_ref()?;
        let offset = usize::try_from(line.wrapping_sub(range.first)).ok()?;
        Some((range, range.digits.get(offset)?))
    }

    fn put_plainly(&mut self, line: u64, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.before_number);
        put_number(out, line.cast_signed());
        let first = line - line % LINES_IN_A_RANGE as u64;
        if self.uses_memo && first > 0 {
            let opening = &out[start..out.len() - LAST_DIGITS];
            let (overflow, rest) = opening.split_at(opening.len().saturating_sub(SHORT_OPENING));
            self.range = Block::new(rest).map(|start| LineRange {
                first,
                overflow: overflow.to_vec(),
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
