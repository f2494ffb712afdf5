//! Cuts one file into chunks of whole records. This is the only serial step, so it looks at few
//! bytes.

use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::sync::Arc;

use memchr::{memchr, memrchr};

use super::chunk::{Chunk, Payload};
use super::cursor::too_large;
use super::decode::Bytes;
use super::formats::{self, RecordEnds, Start};
use super::lines::{
    COMMENT_MARK_LENGTH, WhichEnd, count_lines, count_lines_and_check_ascii, is_comment,
};
use super::options::{InputFormat, ReadOptions, SLACK};
use super::preamble::{Preamble, Top};

/// The usual size of a read. It is large enough to make the serial step rare, and small enough for
/// a chunk and its results to stay in a core's cache.
const READ_SIZE: usize = 384 << 10;
/// The size of a read for records whose results are several times as long as they are.
const SHORT_READ_SIZE: usize = 96 << 10;
/// How much of the end of an oversize record is kept, because whether a line is blank can depend on
/// the lines above it.
const KEPT_TAIL: usize = 4 << 10;
/// Up to this many bytes, the top of a file is looked at again after every line.
const SMALL_TOP: usize = 64 << 10;

pub struct Cutter {
    text: Bytes,
    extension: Option<String>,
    options: Arc<ReadOptions>,
    preamble: Preamble,
    format: Option<InputFormat>,
    /// What finds the ends of records, once the top of the file has been understood.
    ends: Option<RecordEnds>,
    /// The start of a record whose end has not been read.
    carried: Vec<u8>,
    /// How many of the buffered bytes have been searched, so that none is searched twice.
    searched: usize,
    /// How many bytes after the preamble were buffered when they last proved too few to tell the
    /// format.
    tried: usize,
    /// The number of the first buffered line.
    line: u64,
    /// How many bytes of that line have left the buffer.
    column: usize,
    /// How many bytes have been read.
    offset: usize,
    /// The buffered bytes belong to a record past the limit.
    is_skipping: bool,
    is_at_end: bool,
}

impl Cutter {
    /// Starts on a file. It blocks until the lines of `--skip-lines` have been read.
    pub fn new(
        mut text: Bytes,
        extension: Option<String>,
        options: Arc<ReadOptions>,
    ) -> io::Result<Self> {
        let mut offset = 0;
        if options.skipped_lines > 0 {
            let mut lines = BufReader::new(text);
            offset = skip_lines(&mut lines, options.skipped_lines)?;
            text = Box::new(lines);
        }
        Ok(Self {
            text,
            line: u64::from(options.skipped_lines) + 1,
            extension,
            options,
            preamble: Preamble::default(),
            format: None,
            ends: None,
            carried: Vec::new(),
            searched: 0,
            tried: 0,
            column: 0,
            offset,
            is_skipping: false,
            is_at_end: false,
        })
    }

    /// Fills the chunk as soon as a read has ended a record. Breaks if no more will follow.
    pub fn cut(&mut self, chunk: &mut Chunk) -> anyhow::Result<ControlFlow<()>> {
        let limit = self.options.limit;
        let read_size = self.read_size();
        chunk
            .buffer
            .restart(&self.carried, self.offset, read_size)?;
        loop {
            if self.is_skipping {
                self.skip(chunk);
            }
            if self.ends.is_none() {
                self.read_top(chunk)?;
            }
            if matches!(chunk.payload, Payload::Refusal(_)) {
                return Ok(ControlFlow::Continue(()));
            }
            if !self.is_skipping
                && let Some(flow) = self.take_records(chunk)
            {
                return Ok(flow);
            }
            if self.is_at_end {
                return Ok(ControlFlow::Break(()));
            }
            let most = limit.saturating_add(SLACK + read_size);
            let count = chunk.buffer.read(&mut self.text, read_size, most)?;
            self.offset = self.offset.wrapping_add(count);
            self.is_at_end = count == 0;
        }
    }

    fn read_size(&self) -> usize {
        let is_json = matches!(self.format, Some(InputFormat::Json | InputFormat::Jsonl));
        let has_short_records = self.options.syntax.size.is_some() && !is_json;
        self.options.read_size.unwrap_or(if has_short_records {
            SHORT_READ_SIZE
        } else {
            READ_SIZE
        })
    }

    fn is_overfull(&self, chunk: &Chunk) -> bool {
        chunk.buffer.bytes().len() > self.options.limit.saturating_add(SLACK)
    }

    /// Steps over the preamble, picks the format and reads a header, as far as the buffered bytes
    /// allow.
    fn read_top(&mut self, chunk: &mut Chunk) -> anyhow::Result<()> {
        let has_new_line = memchr(b'\n', &chunk.buffer.bytes()[self.searched..]).is_some();
        let has_news = has_new_line || self.is_at_end || self.is_overfull(chunk);
        if has_news && !self.preamble.is_over {
            self.drop_preamble(chunk);
        }
        self.searched = chunk.buffer.bytes().len();
        let first_line = &chunk.buffer.bytes()[self.preamble.held..];
        if formats::starts_as_json(first_line, self.extension.as_deref(), &self.options) {
            self.format = Some(InputFormat::Json);
            self.start(
                Start {
                    ends: RecordEnds::json(),
                    offset: self.preamble.held,
                },
                chunk,
            );
        } else if has_news {
            self.try_to_start(chunk)?;
        }
        Ok(())
    }

    fn drop_preamble(&mut self, chunk: &mut Chunk) {
        let lines = whole_lines(chunk.buffer.bytes(), self.is_at_end);
        let dropped = self.preamble.scan(lines, &self.options);
        self.discard(chunk, dropped);
        if self.preamble.is_over || !self.is_overfull(chunk) {
            return;
        }
        if !formats::has_empty_boards(&chunk.buffer.bytes()[..self.preamble.held], &self.options) {
            self.discard_held_preamble(chunk);
            // Of a comment past the limit, only what makes it a comment is kept.
            if is_comment(chunk.buffer.bytes(), &self.options) {
                chunk.buffer.truncate(COMMENT_MARK_LENGTH);
            }
        }
    }

    fn discard_held_preamble(&mut self, chunk: &mut Chunk) {
        let held = self.preamble.release();
        self.discard(chunk, held);
    }

    fn try_to_start(&mut self, chunk: &mut Chunk) -> anyhow::Result<()> {
        let is_all = self.is_at_end || self.is_overfull(chunk);
        let length = chunk.buffer.bytes().len() - self.preamble.held;
        // Each try starts from the first line, so a long top gets one only when it has doubled.
        let is_due = self.tried < SMALL_TOP || length >= 2 * self.tried;
        let may_wait = !self.preamble.is_over && self.options.from != Some(InputFormat::Lines);
        if !is_all && (may_wait || !is_due) {
            return Ok(());
        }
        self.tried = length;
        let top = Top {
            bytes: whole_lines(chunk.buffer.bytes(), is_all),
            is_all,
            first_line: self.line,
            comments: &self.preamble.comments,
        };
        self.format = self
            .format
            .or_else(|| formats::sniff(top, self.extension.as_deref(), &self.options));
        let Some(format) = self.format else {
            return Ok(());
        };
        if let Some(start) = Start::find(format, top, &self.options, &mut chunk.notices)? {
            self.start(start, chunk);
        } else if is_all {
            // There is nothing but blank lines, and this format takes none of them for a board.
            self.discard_held_preamble(chunk);
            self.searched = 0;
        }
        Ok(())
    }

    fn start(&mut self, Start { ends, offset }: Start, chunk: &mut Chunk) {
        self.discard(chunk, offset);
        self.searched = 0;
        self.preamble = Preamble::default();
        let is_oversize = ends.lacks_a_header();
        self.ends = Some(ends);
        if is_oversize {
            self.refuse(chunk, 0);
        }
    }

    /// Makes the chunk one error, for the record that starts the given number of bytes into it.
    fn refuse(&mut self, chunk: &mut Chunk, record_start: usize) {
        chunk.line = self.line + count_lines(&chunk.buffer.bytes()[..record_start]);
        chunk.payload = Payload::Refusal(too_large(self.options.limit));
        self.is_skipping = true;
        self.skip(chunk);
        // The buffer is given up, so that the workers do not each keep one of this size.
        let buffer = std::mem::take(&mut chunk.buffer);
        self.carried = buffer.bytes().to_vec();
    }

    /// Drops the buffered part of a record that is past the limit.
    fn skip(&mut self, chunk: &mut Chunk) {
        let bytes = chunk.buffer.bytes();
        let found = self
            .ends
            .as_mut()
            .and_then(|ends| ends.find(bytes, self.searched, WhichEnd::First, &self.options));
        let Some(end) = found else {
            self.discard(chunk, bytes.len().saturating_sub(KEPT_TAIL));
            self.searched = chunk.buffer.bytes().len();
            return;
        };
        self.discard(chunk, end);
        self.searched = 0;
        self.is_skipping = false;
        if self.ends.take_if(|ends| ends.lacks_a_header()).is_some() {
            self.tried = 0;
        }
    }

    fn discard(&mut self, chunk: &mut Chunk, count: usize) {
        let bytes = &chunk.buffer.bytes()[..count];
        self.move_past(bytes, count_lines(bytes));
        chunk.buffer.discard(count);
    }

    fn move_past(&mut self, bytes: &[u8], lines: u64) {
        self.line += lines;
        self.column = match memrchr(b'\n', bytes) {
            Some(line_end) => bytes.len() - line_end - 1,
            None => self.column.saturating_add(bytes.len()),
        };
    }

    /// Ends the chunk after the last whole record, if there is one. Breaks if no more will follow.
    fn take_records(&mut self, chunk: &mut Chunk) -> Option<ControlFlow<()>> {
        let is_overfull = self.is_overfull(chunk);
        let bytes = chunk.buffer.bytes();
        let ends = self.ends.as_mut()?;
        let format = ends.format();
        let mut found = ends.find(bytes, self.searched, WhichEnd::Last, &self.options);
        self.searched = bytes.len();
        if found.is_none() && is_overfull {
            found = ends.find_in_overfull(bytes, &self.options);
            if found.is_none() {
                let record_start = ends.record_start(bytes, &self.options);
                self.refuse(chunk, record_start);
                return Some(ControlFlow::Continue(()));
            }
        }
        if found.is_none() && self.is_at_end {
            if let Some((line, error)) = ends.fault_at_end(bytes, self.line, &self.options) {
                chunk.line = line;
                chunk.payload = Payload::Refusal(error);
                return Some(ControlFlow::Break(()));
            }
            found = Some(bytes.len());
        }

        let mut length = found.filter(|&length| length > 0)?;
        let mut flow = ControlFlow::Continue(());
        if let Some((end, cause)) = ends.pass(&bytes[..length], self.line, &self.options) {
            chunk.failure = Some(cause);
            length = end;
            flow = ControlFlow::Break(());
        }
        let (records, rest) = bytes.split_at(length);
        let (lines, is_ascii) = count_lines_and_check_ascii(records);
        chunk.line = self.line;
        chunk.column = self.column;
        chunk.payload = Payload::Records(format);
        chunk.is_ascii = is_ascii;
        self.move_past(records, lines);
        self.searched = rest.len();
        rest.clone_into(&mut self.carried);
        chunk.buffer.seal(length);
        Some(flow)
    }
}

/// Skips lines, and gives the number of bytes that they had.
fn skip_lines(text: &mut impl BufRead, count: u32) -> io::Result<usize> {
    let mut skipped: usize = 0;
    for _ in 0..count {
        match text.skip_until(b'\n')? {
            0 => break,
            length => skipped = skipped.wrapping_add(length),
        }
    }
    Ok(skipped)
}

/// The bytes up to the last line end, or all of them if no more will come.
fn whole_lines(bytes: &[u8], is_all: bool) -> &[u8] {
    if is_all {
        return bytes;
    }
    let length = memrchr(b'\n', bytes).map_or(0, |end| end + 1);
    &bytes[..length]
}
