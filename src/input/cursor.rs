//! A place in a chunk, and the checks that every format makes of a record's bytes.

use super::buffer::PADDING;
use super::lines::{count_lines, line_at, without_end};
use super::parser::Parser;
use crate::record::masks::near_line_break;
use crate::record::unreadable;
use crate::rules::{Error, ErrorKind};

pub struct Cursor<'a> {
    /// The chunk's whole lines, followed by the padding.
    pub padded: &'a [u8],
    /// The chunk without the padding.
    pub text: &'a [u8],
    /// Where the next record, or what precedes it, starts.
    pub at: usize,
    /// The number of the line that `at` is in.
    pub line: u64,
    /// The chunk is past the limit, so each record must be measured before lists are made of its parts.
    pub may_exceed_limit: bool,
    /// No record needs [`Self::check`]: the chunk is UTF-8, and within the limit as a whole.
    pub is_sound: bool,
    pub parser: Parser<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(padded: &'a [u8], line: u64, is_ascii: bool, parser: Parser<'a>) -> Self {
        let text = &padded[..padded.len() - PADDING];
        let may_exceed_limit = text.len() > parser.options.limit;
        let is_sound = !may_exceed_limit && (is_ascii || simdutf8::basic::from_utf8(text).is_ok());
        Self {
            padded,
            text,
            at: 0,
            line,
            may_exceed_limit,
            is_sound,
            parser,
        }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.at >= self.text.len()
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Steps over a line, and gives it without its end.
    #[inline(always)]
    pub fn take_line(&mut self) -> &'a [u8] {
        // Most lines are so short that a call to search them would cost more than the search.
        let (line, next) = match near_line_break(&self.padded[self.at..]) {
            Some(length) => {
                let ([line @ .., b'\r'] | line) = &self.text[self.at..self.at + length];
                (line, self.at + length + 1)
            }
            None => line_at(self.text, self.at),
        };
        self.at = next;
        self.line += 1;
        line
    }

    /// Steps over some bytes, and gives them.
    pub fn take(&mut self, length: usize) -> &'a [u8] {
        let taken = &self.rest()[..length];
        self.at += length;
        self.line += count_lines(taken);
        taken
    }

    /// Refuses a record that is past the limit or is not UTF-8.
    #[inline]
    pub fn check(&self, record: &[u8]) -> Result<(), Error> {
        if self.is_sound {
            return Ok(());
        }
        self.check_size(record)?;
        check_utf8(record)
    }

    #[inline]
    pub fn check_size(&self, record: &[u8]) -> Result<(), Error> {
        let limit = self.parser.options.limit;
        if without_end(record).len() > limit {
            Err(too_large(limit))
        } else {
            Ok(())
        }
    }
}

pub fn too_large(limit: usize) -> Error {
    ErrorKind::TooLarge.because(format!(
        "the record has more than {limit} bytes; --max-record-size raises the limit"
    ))
}

pub fn check_utf8(bytes: &[u8]) -> Result<(), Error> {
    let Err(error) = simdutf8::compat::from_utf8(bytes) else {
        return Ok(());
    };
    let byte = bytes[error.valid_up_to()];
    let number = error.valid_up_to() + 1;
    Err(unreadable(format!(
        "byte {number} (0x{byte:02x}) is not UTF-8; save the file as UTF-8"
    )))
}
