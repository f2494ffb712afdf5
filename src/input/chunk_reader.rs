//! Reads the records of a chunk, by the fast path where it can and by the format's reader
//! elsewhere.

use std::ops::ControlFlow;
use std::sync::Arc;

use bumpalo::Bump;

use super::chunk::{Chunk, Origin, Payload};
use super::cursor::Cursor;
use super::fast::{BoardCache, FastPath};
use super::options::{FastPathMode, Notice, ReadOptions};
use super::parser::Parser;
use super::record_reader::{RecordReader, RecordSink};
use crate::record::Record;

/// Reads chunks. Each worker has its own reader, with its own cache of boards.
#[derive(Clone)]
pub struct ChunkReader {
    options: Arc<ReadOptions>,
    cache: BoardCache,
    /// The origin of the last chunk. The cache is for one file, since the same text can mean
    /// another board in the next.
    origin: Origin,
}

impl ChunkReader {
    pub fn new(options: Arc<ReadOptions>) -> Self {
        Self {
            options,
            cache: BoardCache::default(),
            origin: Origin::default(),
        }
    }

    /// Gives the records to `sink` in order, until it breaks. If the rest of the file proves
    /// unreadable, gives the failure.
    pub fn read(
        &mut self,
        chunk: &Chunk,
        sink: &mut dyn RecordSink,
    ) -> ControlFlow<(), Option<Notice>> {
        let format = match &chunk.payload {
            Payload::Nothing => return ControlFlow::Continue(None),
            Payload::Refusal(error) => {
                sink.take(&Record::failed(chunk.line, error.clone()))?;
                return ControlFlow::Continue(None);
            }
            Payload::Records(format) => format,
        };
        if !chunk.origin.is_in_same_file(&self.origin) {
            self.cache.clear();
            self.origin = chunk.origin.clone();
        }
        let arena = Bump::new();
        let parser = Parser {
            options: &self.options,
            arena: &arena,
        };
        let cursor = Cursor::new(chunk.buffer.padded(), chunk.line, chunk.is_ascii, parser);
        let may_be_fast = cursor.is_sound && self.options.fast_path.is_on();
        let mut reader = format.reader(cursor, chunk.column);
        if may_be_fast && reader.suits_templates() {
            let mut fast_path = FastPath::new(&mut self.cache);
            fast_path.read_all(&mut *reader, sink)?;
            if self.options.fast_path == FastPathMode::Trace {
                let count = fast_path.records_read;
                eprintln!("gridbatch: the fast path read {count} records");
            }
        } else {
            read_plainly(&mut *reader, sink)?;
        }
        if reader.has_ended_file() {
            chunk.origin.end_file();
        }
        let cause = reader.failure().or(chunk.failure.clone());
        ControlFlow::Continue(cause.map(|cause| Notice::Failure(chunk.origin.locate(&cause))))
    }
}

fn read_plainly(reader: &mut dyn RecordReader<'_>, sink: &mut dyn RecordSink) -> ControlFlow<()> {
    let mut record = Record::default();
    while reader.next(&mut record) {
        sink.take(&record)?;
    }
    ControlFlow::Continue(())
}
