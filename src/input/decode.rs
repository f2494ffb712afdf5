//! Decodes bytes to UTF-8 text with line feeds.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memchr2};

use super::binary::TextOnly;

pub type Bytes = Box<dyn Read + Send>;

pub fn decode(bytes: Bytes) -> Bytes {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let text = decoder.utf8_passthru(true).strip_bom(true).build(bytes);
    Box::new(LineFeeds::new(TextOnly::new(text)))
}

/// A quote on the first line that is still open after this many line breaks was no quote.
const MAX_QUOTED_BREAKS: usize = 100;

/// How the first line of a file ends, which holds for the rest.
#[derive(Clone, Copy, PartialEq)]
enum LineEnding {
    Unknown,
    /// LF or CRLF, which the readers take as they are.
    Feed,
    Return,
}

/// Turns each CR into LF without waiting for the byte after it, and drops that byte if it is LF.
struct LineFeeds<R> {
    text: R,
    ending: LineEnding,
    after_return: bool,
    /// A spreadsheet that ends its rows with CR still breaks the lines inside a quoted cell with LF.
    in_quotes: bool,
    quoted_breaks: usize,
}

impl<R> LineFeeds<R> {
    fn new(text: R) -> Self {
        Self {
            text,
            ending: LineEnding::Unknown,
            after_return: false,
            in_quotes: false,
            quoted_breaks: 0,
        }
    }

    /// Rewrites the bytes in place, and gives their new length.
    fn convert(&mut self, bytes: &mut [u8]) -> usize {
        let start = if self.after_return {
            0
        } else {
            memchr2(b'\r', b'\n', bytes).unwrap_or(bytes.len())
        };
        if self.ending == LineEnding::Unknown {
            // A JSON list may be one line of any length, so this must not go byte by byte.
            self.in_quotes ^= memchr_iter(b'"', &bytes[..start]).count() % 2 == 1;
        }
        let mut length = start;
        for index in start..bytes.len() {
            let byte = bytes[index];
            let ends_crlf = self.after_return && byte == b'\n';
            if self.ending == LineEnding::Unknown {
                self.observe(byte);
            }
            if self.ending == LineEnding::Feed {
                let rest = index + usize::from(ends_crlf);
                bytes.copy_within(rest.., length);
                return length + bytes.len() - rest;
            }
            self.after_return = byte == b'\r';
            if !ends_crlf {
                bytes[length] = if self.after_return { b'\n' } else { byte };
                length += 1;
            }
        }
        length
    }

    /// Looks at the next byte of the first line.
    fn observe(&mut self, byte: u8) {
        let ends_a_line = self.after_return || byte == b'\n';
        if ends_a_line && self.in_quotes && self.quoted_breaks < MAX_QUOTED_BREAKS {
            self.quoted_breaks += 1;
        } else if ends_a_line {
            self.ending = if byte == b'\n' {
                LineEnding::Feed
            } else {
                LineEnding::Return
            };
        }
        if byte == b'"' {
            self.in_quotes = !self.in_quotes;
        }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if self.ending == LineEnding::Feed || count == 0 {
                return Ok(count);
            }
            // Nothing is left of a read that held only the LF of a CRLF, and 0 would mean the end.
            if let length @ 1.. = self.convert(&mut buffer[..count]) {
                return Ok(length);
            }
        }
    }
}
