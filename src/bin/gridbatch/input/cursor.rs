//! A place in a chunk, and the checks that every format makes of a record's bytes.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x32, u8x64};
use gridbatch::{Error, ErrorKind};
use memchr::memchr;

use super::Context;

/// The zero bytes after a chunk, which let a whole vector be loaded anywhere in it.
pub const PADDING: usize = 32;

pub struct Cursor<'a> {
    /// Whole lines, then the padding.
    pub bytes: &'a [u8],
    pub at: usize,
    /// The number of the line at `at`.
    pub line: u64,
    /// The chunk is past the limit, so each record must be measured before lists are made of its parts.
    pub may_exceed_limit: bool,
    /// No record needs [`Self::check`]: the chunk is UTF-8, and within the limit as a whole.
    pub is_sound: bool,
    pub context: Context<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], line: u64, is_ascii: bool, context: Context<'a>) -> Self {
        let may_exceed_limit = bytes.len() > context.reading.limit;
        let is_sound = !may_exceed_limit && (is_ascii || simdutf8::basic::from_utf8(bytes).is_ok());
        Self {
            bytes,
            at: 0,
            line,
            may_exceed_limit,
            is_sound,
            context,
        }
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.at + PADDING >= self.bytes.len()
    }

    /// The lines, without the padding.
    #[inline(always)]
    pub fn text(&self) -> &'a [u8] {
        &self.bytes[..self.bytes.len() - PADDING]
    }

    /// Steps over a line, and gives it without its end.
    #[inline]
    pub fn take_line(&mut self) -> &'a [u8] {
        let line;
        (line, self.at) = line_at(self.text(), self.at);
        self.line += 1;
        line
    }

    #[inline(always)]
    pub fn is_at_oversize_line(&self) -> bool {
        self.may_exceed_limit && self.check_size(line_at(self.text(), self.at).0).is_err()
    }

    /// Refuses a record that is past the limit or is not UTF-8.
    #[inline(always)]
    pub fn check(&self, record: &[u8]) -> Result<(), Error> {
        if self.is_sound {
            Ok(())
        } else {
            self.check_size(record).and_then(|()| check_utf8(record))
        }
    }

    #[inline]
    pub fn check_size(&self, record: &[u8]) -> Result<(), Error> {
        let limit = self.context.reading.limit;
        if without_end(record).len() > limit {
            Err(too_large("record", limit))
        } else {
            Ok(())
        }
    }
}

pub fn too_large(what: &str, limit: usize) -> Error {
    ErrorKind::TooLarge.because(format!(
        "the {what} has more than {limit} bytes; --max-record-size raises the limit"
    ))
}

pub fn check_utf8(bytes: &[u8]) -> Result<(), Error> {
    simdutf8::compat::from_utf8(bytes)
        .map(drop)
        .map_err(|error| {
            let at = error.valid_up_to();
            ErrorKind::InvalidRecord.because(format!(
                "byte {} (0x{:02x}) is not UTF-8; save the file as UTF-8",
                at + 1,
                bytes[at]
            ))
        })
}

/// The line that starts at `at`, without its end, and where the next one starts.
#[inline]
pub fn line_at(bytes: &[u8], at: usize) -> (&[u8], usize) {
    let next = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length + 1);
    (without_end(&bytes[at..next]), next)
}

#[inline]
pub fn without_end(line: &[u8]) -> &[u8] {
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\n' | b'\r'] | text => text,
    }
}

/// Where `part` is in `text`, if it is a slice of it.
pub fn span_in(text: &[u8], part: &[u8]) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    (start + part.len() <= text.len()).then_some(start..start + part.len())
}

pub fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// [`count_lines`], and in the same pass whether the bytes are ASCII, which spares checking them as UTF-8.
pub fn survey(bytes: &[u8]) -> (u64, bool) {
    let (blocks, rest) = bytes.as_chunks::<64>();
    let (lines, is_ascii) = dispatch!(Level::new(), simd => {
        let (mut lines, mut all) = (0, u8x64::splat(simd, 0));
        for block in blocks {
            let block = u8x64::load_array_ref(simd, block);
            lines += u64::from(block.simd_eq(b'\n').to_bitmask().count_ones());
            all |= block;
        }
        (lines, all.simd_le(0x7f).all_true())
    });
    (lines + count_lines(rest), is_ascii && rest.is_ascii())
}

/// The bytes that end a run of ordinary ones: those under `below`, and two others.
#[derive(Clone, Copy)]
pub struct Stops {
    pub below: u8,
    pub others: [u8; 2],
}

impl Stops {
    #[inline(always)]
    pub fn among<S: Simd>(self, bytes: u8x32<S>) -> mask8x32<S> {
        bytes.simd_le(self.below - 1)
            | bytes.simd_eq(self.others[0])
            | bytes.simd_eq(self.others[1])
    }

    /// A bit for each stop among the 32 bytes from `at`.
    #[inline(always)]
    pub fn near(self, bytes: &[u8], at: usize) -> u32 {
        let window = &bytes[at..][..PADDING];
        dispatch!(Level::baseline(), simd => self.among(u8x32::from_slice(simd, window)).to_bitmask() as u32)
    }

    /// The first stop from `at` on. The padding is one, so there always is.
    #[inline(always)]
    pub fn find(self, bytes: &[u8], mut at: usize) -> usize {
        loop {
            match self.near(bytes, at) {
                0 => at += PADDING,
                stops => return at + stops.trailing_zeros() as usize,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn a_survey_is_a_count_and_a_check(text in "[a\n]{0,150}é?[a\n]{0,150}") {
            prop_assert_eq!(super::survey(text.as_bytes()), (text.matches('\n').count() as u64, text.is_ascii()));
        }
    }
}
