//! Whole records as bytes: the unit of parallel work.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::Arc;

use bumpalo::Bump;
use gridbatch::Error;

use super::cursor::{Cursor, PADDING};
use super::formats::Format;
use super::{Context, Reading};
use crate::console::Notice;
use crate::model::{Record, Series};

/// Takes the records of a chunk, in order.
pub trait Taker {
    /// A break leaves the rest of the chunk unread.
    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()>;

    /// Whether records may come in series, which hold only their boards and ids.
    fn takes_series(&self) -> bool {
        false
    }

    /// Takes the first records of a series, as far as their cells are plain, and counts them.
    fn series(&mut self, _: &Series<'_>) -> usize {
        0
    }
}

impl<F: FnMut(&Record<'_>) -> ControlFlow<()>> Taker for F {
    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        self(record)
    }
}

#[derive(Default)]
pub struct Chunk {
    pub file: Arc<str>,
    pub notices: Vec<Notice>,
    pub(super) buffer: Buffer,
    /// The number of the first line.
    pub(super) line: u64,
    pub(super) content: Content,
}

#[derive(Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    Records(Format),
    /// Records, of which the last is past the limit and lacks its end.
    CutShort(Format),
    /// One error in place of the rest of a file.
    Refusal(Error),
}

impl Chunk {
    pub(super) fn clear(&mut self) {
        self.notices.clear();
        self.content = Content::Nothing;
    }

    pub fn read(&self, reading: &Reading, taker: &mut impl Taker) -> ControlFlow<()> {
        let arena = Bump::new();
        match &self.content {
            Content::Nothing => ControlFlow::Continue(()),
            Content::Records(format) | Content::CutShort(format) => {
                let cut_short = matches!(self.content, Content::CutShort(_));
                let context = Context { reading, arena: &arena };
                format.read(Cursor::new(self.buffer.padded(), self.line, cut_short, context), taker)
            }
            Content::Refusal(error) => {
                let mut record = Record::default();
                record.line = self.line;
                record.fail(error.clone());
                taker.record(&record)
            }
        }
    }
}

/// Bytes that a read appends to. The memory is reused, and never zeroed twice.
#[derive(Default)]
pub(super) struct Buffer {
    memory: Vec<u8>,
    start: usize,
    end: usize,
}

const PAGE: usize = 4096;

impl Buffer {
    /// Starts again with `carried`, which ends at `offset` in its file.
    pub fn restart(&mut self, carried: &[u8], offset: usize, read_size: usize) {
        self.grow_to(PAGE + carried.len() + read_size + PADDING + 1);
        // On some AMD CPUs a read is over three times slower if it lands 1 to 31 bytes further
        // into a page than it was in the file, so land it exactly as far.
        self.start = offset.wrapping_sub(carried.len()).wrapping_sub(self.memory.as_ptr().addr()) % PAGE;
        self.end = self.start + carried.len();
        self.memory[self.start..self.end].copy_from_slice(carried);
    }

    /// Appends what one read gives.
    pub fn read(&mut self, text: &mut impl Read, size: usize) -> io::Result<usize> {
        self.grow_to(self.end + size);
        loop {
            match text.read(&mut self.memory[self.end..][..size]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|count| self.end += count),
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.memory[self.start..self.end]
    }

    /// Drops bytes from the front.
    pub fn discard(&mut self, count: usize) {
        self.memory.copy_within(self.start + count..self.end, self.start);
        self.end -= count;
    }

    /// Keeps `length` bytes, and gives them what a [`Cursor`] relies on: a last line end, and padding.
    pub fn seal(&mut self, length: usize) {
        self.end = self.start + length;
        self.grow_to(self.end + 1 + PADDING);
        if self.bytes().last() != Some(&b'\n') {
            self.memory[self.end] = b'\n';
            self.end += 1;
        }
        self.memory[self.end..][..PADDING].fill(0);
    }

    fn padded(&self) -> &[u8] {
        &self.memory[self.start..self.end + PADDING]
    }

    fn grow_to(&mut self, length: usize) {
        if self.memory.len() < length {
            self.memory.resize(length, 0);
        }
    }
}
