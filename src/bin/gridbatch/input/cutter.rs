//! One file to chunks of whole records. This is the only serial step, so it looks at few bytes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use memchr::memchr;

use super::Reading;
use super::chunk::{Chunk, Content};
use super::cursor::{count_lines, survey};
use super::formats::{self, Ends, Which};
use super::open::Text;

pub struct Cutter {
    text: Text,
    path: PathBuf,
    reading: Arc<Reading>,
    /// What finds the ends of records, once the format is known.
    ends: Option<Ends>,
    /// The start of a record whose end has not been read.
    carried: Vec<u8>,
    /// How many of the bytes in hand have been searched, so that none is searched twice.
    searched: usize,
    /// How many bytes were in hand when they last failed to show the format.
    sniffed: usize,
    /// The number of the first line in hand.
    line: u64,
    offset: usize,
    /// The bytes in hand belong to a record past the limit.
    skipping: bool,
    at_end: bool,
}

/// Room for what is in hand besides a record: line ends, and lines that have yet to prove blank.
const SLACK: usize = 64 << 10;

impl Cutter {
    pub fn new(text: Text, path: &Path, reading: Arc<Reading>) -> Self {
        let (path, carried) = (path.to_owned(), Vec::new());
        Self {
            text,
            path,
            reading,
            ends: None,
            carried,
            searched: 0,
            sniffed: 0,
            line: 1,
            offset: 0,
            skipping: false,
            at_end: false,
        }
    }

    /// Fills the chunk as soon as a read has ended a record, and says whether more may follow.
    pub fn cut(&mut self, chunk: &mut Chunk) -> anyhow::Result<bool> {
        chunk.buffer.restart(&self.carried, self.offset, self.reading.read_size)?;
        loop {
            if self.ends.is_none() {
                self.sniff(chunk)?;
            }
            if self.skipping {
                self.skip(chunk);
            }
            if !self.skipping
                && let Some(more) = self.take_records(chunk)
            {
                return Ok(more);
            }
            if self.at_end {
                return Ok(false);
            }
            let Reading { limit, read_size, .. } = *self.reading;
            let count = chunk.buffer.read(&mut self.text, read_size, limit.saturating_add(SLACK + read_size))?;
            self.offset = self.offset.wrapping_add(count);
            self.at_end = count == 0;
        }
    }

    fn is_overfull(&self, bytes: &[u8]) -> bool {
        bytes.len() > self.reading.limit.saturating_add(SLACK)
    }

    fn sniff(&mut self, chunk: &mut Chunk) -> anyhow::Result<()> {
        let bytes = chunk.buffer.bytes();
        let is_all = self.at_end || self.is_overfull(bytes);
        let has_new_line = memchr(b'\n', &bytes[self.searched..]).is_some();
        self.searched = bytes.len();
        // Each try starts from the top, so a long preamble gets one only when it has doubled.
        if is_all || has_new_line && (self.sniffed < SLACK / 8 || bytes.len() >= 2 * self.sniffed) {
            self.sniffed = bytes.len();
            if let Some((ends, preamble)) =
                formats::begin(bytes, is_all, &self.path, &self.reading, &mut chunk.notices)?
            {
                self.ends = Some(ends);
                self.discard(chunk, preamble);
                self.searched = 0;
            }
        }
        Ok(())
    }

    /// Drops what is in hand of a record past the limit.
    fn skip(&mut self, chunk: &mut Chunk) {
        let bytes = chunk.buffer.bytes();
        let end = self.ends.as_mut().and_then(|ends| ends.find(bytes, self.searched, Which::First, &self.reading));
        self.skipping = end.is_none();
        // The last bytes stay, because whether a line is blank can depend on the one above.
        self.discard(chunk, end.unwrap_or(bytes.len().saturating_sub(SLACK / 16)));
        self.searched = if self.skipping { chunk.buffer.bytes().len() } else { 0 };
    }

    fn discard(&mut self, chunk: &mut Chunk, count: usize) {
        self.line += count_lines(&chunk.buffer.bytes()[..count]);
        chunk.buffer.discard(count);
    }

    /// Ends the chunk after the last whole record, if there is one, and says whether more may follow.
    fn take_records(&mut self, chunk: &mut Chunk) -> Option<bool> {
        let bytes = chunk.buffer.bytes();
        let overfull = self.is_overfull(bytes);
        let ends = self.ends.as_mut()?;
        let found = ends.find(bytes, self.searched, Which::Last, &self.reading);
        self.searched = bytes.len();
        if found.is_none()
            && let Some((line, error)) = ends.refusal(bytes, self.line, self.at_end, &self.reading)
        {
            (chunk.line, chunk.content) = (line, Content::Refusal(error));
            return Some(false);
        }
        self.skipping = found.is_none() && overfull;
        let length = found.or((self.skipping || self.at_end).then_some(bytes.len())).filter(|&length| length > 0)?;
        let more = ends.pass(&bytes[..length], &self.reading, &mut chunk.notices);

        chunk.line = self.line;
        chunk.content = if self.skipping { Content::CutShort(ends.format()) } else { Content::Records(ends.format()) };
        let (done, carried) = bytes.split_at(if self.skipping { length - SLACK / 16 } else { length });
        let (lines, is_ascii) = survey(done);
        (self.line, chunk.is_ascii) = (self.line + lines, is_ascii && !self.skipping);
        self.searched = carried.len();
        carried.clone_into(&mut self.carried);
        chunk.buffer.seal(length);
        Some(more)
    }
}
