//! One file to chunks of whole records. This is the only serial step, so it looks at few bytes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::{memchr, memrchr};

use super::Reading;
use super::chunk::{Chunk, Content};
use super::cursor::{count_lines, survey, too_large};
use super::formats::{self, Ends, FormatName, Start, Top, Which};
use super::open::Text;
use super::preamble::Preamble;

/// Room for what is in hand besides a record: line ends, and lines that have yet to prove blank.
pub const SLACK: usize = 64 << 10;
/// The end of a record past the limit stays in hand, because whether a line is blank can depend on those above.
const KEPT_TAIL: usize = 4 << 10;
/// Up to this many bytes, the top of a file is looked at again after every line.
const SMALL_TOP: usize = 64 << 10;
/// The start of a comment, which is all that is kept of one past the limit.
const COMMENT_MARK: &[u8] = b"# ";

pub struct Cutter {
    text: Text,
    path: PathBuf,
    reading: Arc<Reading>,
    preamble: Preamble,
    format: Option<FormatName>,
    /// What finds the ends of records, once the top of the file has been understood.
    ends: Option<Ends>,
    /// The start of a record whose end has not been read.
    carried: Vec<u8>,
    /// How many of the bytes in hand have been searched, so that none is searched twice.
    searched: usize,
    /// How many bytes after the preamble were in hand when they last proved too few to understand.
    tried: usize,
    /// The number of the first line in hand.
    line: u64,
    offset: usize,
    /// The bytes in hand belong to a record past the limit.
    skipping: bool,
    at_end: bool,
}

impl Cutter {
    pub fn new(text: Text, path: &Path, reading: Arc<Reading>) -> Self {
        Self {
            text,
            path: path.to_owned(),
            reading,
            preamble: Preamble::default(),
            format: None,
            ends: None,
            carried: Vec::new(),
            searched: 0,
            tried: 0,
            line: 1,
            offset: 0,
            skipping: false,
            at_end: false,
        }
    }

    /// Fills the chunk as soon as a read has ended a record, and says whether more may follow.
    pub fn cut(&mut self, chunk: &mut Chunk) -> anyhow::Result<bool> {
        chunk
            .buffer
            .restart(&self.carried, self.offset, self.reading.read_size)?;
        loop {
            if self.skipping {
                self.skip(chunk);
            }
            if self.ends.is_none() {
                self.read_top(chunk)?;
            }
            if matches!(chunk.content, Content::Refusal(_)) {
                return Ok(true);
            }
            if !self.skipping
                && let Some(more) = self.take_records(chunk)
            {
                return Ok(more);
            }
            if self.at_end {
                return Ok(false);
            }
            let Reading {
                limit, read_size, ..
            } = *self.reading;
            let count = chunk.buffer.read(
                &mut self.text,
                read_size,
                limit.saturating_add(SLACK + read_size),
            )?;
            self.offset = self.offset.wrapping_add(count);
            self.at_end = count == 0;
        }
    }

    fn is_overfull(&self, chunk: &Chunk) -> bool {
        chunk.buffer.bytes().len() > self.reading.limit.saturating_add(SLACK)
    }

    /// Steps over the preamble, picks the format and reads a header, as far as the bytes in hand allow.
    fn read_top(&mut self, chunk: &mut Chunk) -> anyhow::Result<()> {
        let has_new_line = memchr(b'\n', &chunk.buffer.bytes()[self.searched..]).is_some();
        let has_news = has_new_line || self.at_end || self.is_overfull(chunk);
        if has_news && !self.preamble.is_over {
            self.drop_preamble(chunk);
        }
        self.searched = chunk.buffer.bytes().len();
        if has_news { self.begin(chunk) } else { Ok(()) }
    }

    fn drop_preamble(&mut self, chunk: &mut Chunk) {
        let lines = whole_lines(chunk.buffer.bytes(), self.at_end);
        let dropped = self.preamble.scan(lines, &self.reading);
        self.discard(chunk, dropped);
        if self.preamble.is_over || !self.is_overfull(chunk) {
            return;
        }
        if !formats::has_empty_boards(&chunk.buffer.bytes()[..self.preamble.held], &self.reading) {
            let held = std::mem::take(&mut self.preamble.held);
            self.discard(chunk, held);
            if formats::is_comment(chunk.buffer.bytes(), &self.reading) {
                chunk.buffer.truncate(COMMENT_MARK.len());
            }
        }
    }

    fn begin(&mut self, chunk: &mut Chunk) -> anyhow::Result<()> {
        let is_all = self.at_end || self.is_overfull(chunk);
        let length = chunk.buffer.bytes().len() - self.preamble.held;
        // Each try starts from the first line, so a long top gets one only when it has doubled.
        let is_due = self.tried < SMALL_TOP || length >= 2 * self.tried;
        let may_wait = !self.preamble.is_over && self.reading.from != Some(FormatName::Lines);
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
            .or_else(|| formats::sniff(top, &self.path, &self.reading));
        let Some(format) = self.format else {
            return Ok(());
        };
        let Some(Start { ends, offset }) =
            formats::begin(format, top, &self.reading, &mut chunk.notices)?
        else {
            if is_all {
                // There is nothing but blank lines, and this format takes none of them for a board.
                let held = std::mem::take(&mut self.preamble.held);
                self.discard(chunk, held);
                self.searched = 0;
            }
            return Ok(());
        };
        self.discard(chunk, offset);
        self.searched = 0;
        self.preamble = Preamble::default();
        let is_oversize = ends.lacks_a_header();
        self.ends = Some(ends);
        if is_oversize {
            self.refuse(chunk);
        }
        Ok(())
    }

    /// Makes the chunk one error, for the record that starts it.
    fn refuse(&mut self, chunk: &mut Chunk) {
        chunk.line = self.line;
        chunk.content = Content::Refusal(too_large("record", self.reading.limit));
        self.skipping = true;
        self.skip(chunk);
        // The buffer is given up, so that the workers do not each keep one of this size.
        std::mem::take(&mut chunk.buffer)
            .bytes()
            .clone_into(&mut self.carried);
    }

    /// Drops what is in hand of a record past the limit.
    fn skip(&mut self, chunk: &mut Chunk) {
        let bytes = chunk.buffer.bytes();
        let found = self
            .ends
            .as_mut()
            .and_then(|ends| ends.find(bytes, self.searched, Which::First, &self.reading));
        let Some(end) = found else {
            self.discard(chunk, bytes.len().saturating_sub(KEPT_TAIL));
            self.searched = chunk.buffer.bytes().len();
            return;
        };
        self.discard(chunk, end);
        self.searched = 0;
        self.skipping = false;
        if self.ends.take_if(|ends| ends.lacks_a_header()).is_some() {
            self.tried = 0;
        }
    }

    fn discard(&mut self, chunk: &mut Chunk, count: usize) {
        self.line += count_lines(&chunk.buffer.bytes()[..count]);
        chunk.buffer.discard(count);
    }

    /// Ends the chunk after the last whole record, if there is one, and says whether more may follow.
    fn take_records(&mut self, chunk: &mut Chunk) -> Option<bool> {
        let is_overfull = self.is_overfull(chunk);
        let bytes = chunk.buffer.bytes();
        let ends = self.ends.as_mut()?;
        let mut found = ends.find(bytes, self.searched, Which::Last, &self.reading);
        self.searched = bytes.len();
        if found.is_none() {
            if let Some((line, error)) = ends.refusal(bytes, self.line, self.at_end, &self.reading)
            {
                chunk.line = line;
                chunk.content = Content::Refusal(error);
                return Some(false);
            }
            if is_overfull {
                found = ends.find_before_unfinished_line(bytes, &self.reading);
            }
        }
        if found.is_none() && is_overfull {
            self.refuse(chunk);
            return Some(true);
        }
        let length = found
            .or(self.at_end.then_some(bytes.len()))
            .filter(|&length| length > 0)?;
        let (records, rest) = bytes.split_at(length);
        let more = ends.pass(records, &self.reading, &mut chunk.notices);
        let (lines, is_ascii) = survey(records);
        chunk.line = self.line;
        chunk.content = Content::Records(ends.format());
        chunk.is_ascii = is_ascii;
        self.line += lines;
        self.searched = rest.len();
        rest.clone_into(&mut self.carried);
        chunk.buffer.seal(length);
        Some(more)
    }
}

/// The bytes up to the last line end, or all of them if no more will come.
fn whole_lines(bytes: &[u8], is_all: bool) -> &[u8] {
    if is_all {
        bytes
    } else {
        &bytes[..memrchr(b'\n', bytes).map_or(0, |end| end + 1)]
    }
}
