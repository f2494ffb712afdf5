//! Whole records as bytes: the unit of parallel work.

use std::ops::ControlFlow;
use std::sync::Arc;

use bumpalo::Bump;
use gridbatch::Error;

use super::buffer::Buffer;
use super::cursor::Cursor;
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
    pub(super) is_ascii: bool,
}

#[derive(Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    Records(Format),
    /// One error, in place of a record past the limit or of the rest of a file.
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
            Content::Records(format) => {
                let context = Context {
                    reading,
                    arena: &arena,
                };
                format.read(
                    Cursor::new(self.buffer.padded(), self.line, self.is_ascii, context),
                    taker,
                )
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
