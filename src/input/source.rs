//! The inputs of a run, one after another, as chunks.

use std::sync::Arc;
use std::{io, vec};

use super::chunk::{Chunk, Origin, Payload};
use super::chunk_reader::ChunkReader;
use super::cutter::Cutter;
use super::decode::{Bytes, decode};
use super::options::ReadOptions;
use crate::input::options::Notice;
use crate::pipeline::{Source, USUAL_PARKED};

/// While a worker holds a chunk larger than this, no other chunk is read.
const HEAVY: usize = 8 << 20;
/// The results of this many bytes of input may always wait for their turn.
const PARKED_INPUT: usize = 16 << 10;

/// A file, or any other bytes.
pub struct Input {
    /// The name in records and messages. `-` is standard input.
    pub name: String,
    /// The extension of the name, in lower case, which may say what the format is.
    pub extension: Option<String>,
    pub open: Box<dyn FnOnce() -> io::Result<Bytes> + Send>,
}

pub struct Inputs {
    waiting: vec::IntoIter<Input>,
    /// The open file, if more may come from it.
    cutter: Option<Cutter>,
    origin: Origin,
    options: Arc<ReadOptions>,
}

impl Inputs {
    /// Gives the inputs, and a reader for their chunks.
    pub fn with_reader(inputs: Vec<Input>, options: ReadOptions) -> (Self, ChunkReader) {
        let options = Arc::new(options);
        let reader = ChunkReader::new(Arc::clone(&options));
        let inputs = Self {
            waiting: inputs.into_iter(),
            cutter: None,
            origin: Origin::default(),
            options,
        };
        (inputs, reader)
    }

    fn open(&mut self, input: Input) -> anyhow::Result<()> {
        self.origin = Origin::new(input.name);
        let text = decode((input.open)()?);
        self.cutter = Some(Cutter::new(
            text,
            input.extension,
            Arc::clone(&self.options),
        )?);
        Ok(())
    }

    fn cut(&mut self, mut cutter: Cutter, chunk: &mut Chunk) -> anyhow::Result<()> {
        if cutter.cut(chunk)?.is_continue() {
            self.cutter = Some(cutter);
        }
        Ok(())
    }
}

impl Source for Inputs {
    type Work = Chunk;

    fn next(&mut self, chunk: &mut Chunk) -> bool {
        chunk.notices.clear();
        chunk.failure = None;
        chunk.payload = Payload::Nothing;
        self.origin.advance();
        let outcome = if let Some(cutter) = self.cutter.take()
            && !self.origin.is_past_the_end()
        {
            self.cut(cutter, chunk)
        } else if let Some(input) = self.waiting.next() {
            self.open(input)
        } else {
            return false;
        };
        if let Err(error) = outcome {
            chunk.notices.push(Notice::Failure(error.to_string()));
        }
        chunk.origin = self.origin.clone();
        for Notice::Note(text) | Notice::Failure(text) in &mut chunk.notices {
            *text = self.origin.locate(text);
        }
        true
    }

    fn is_heavy(chunk: &Chunk) -> bool {
        chunk.buffer.bytes().len() > HEAVY
    }

    /// Small chunks are for slow records, whose times differ widely.
    fn max_parked(&self) -> usize {
        let chunks = self.options.read_size.map_or(0, |size| PARKED_INPUT / size);
        chunks.max(USUAL_PARKED)
    }
}
