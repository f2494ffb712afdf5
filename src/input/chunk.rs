//! Whole records as bytes, and where they come from: the unit of parallel work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::buffer::Buffer;
use super::formats::ChunkFormat;
use super::options::Notice;
use crate::rules::Error;

#[derive(Default)]
pub struct Chunk {
    pub origin: Origin,
    pub notices: Vec<Notice>,
    pub(super) buffer: Buffer,
    /// The number of the first line.
    pub(super) line: u64,
    /// How many bytes of the first line are in earlier chunks.
    pub(super) column: usize,
    pub(super) payload: Payload,
    pub(super) is_ascii: bool,
    /// Why the file cannot be read past these records.
    pub(super) failure: Option<String>,
}

#[derive(Default)]
pub(super) enum Payload {
    #[default]
    Nothing,
    Records(ChunkFormat),
    /// One error, in place of a record past the limit or for the file as a whole.
    Refusal(Error),
}

#[derive(Clone, Default)]
pub struct Origin {
    file: Arc<InputFile>,
    /// The place of the chunk in its file.
    index: u64,
}

struct InputFile {
    name: String,
    /// The index of the first chunk that a reader has found to end the file early.
    last_index: AtomicU64,
}

impl Default for InputFile {
    fn default() -> Self {
        Self {
            name: String::new(),
            last_index: AtomicU64::new(u64::MAX),
        }
    }
}

impl Origin {
    /// The origin of a file's first chunk.
    pub(super) fn new(name: String) -> Self {
        let file = InputFile {
            name,
            ..InputFile::default()
        };
        Self {
            file: Arc::new(file),
            index: 0,
        }
    }

    /// Moves on to the file's next chunk.
    pub(super) fn advance(&mut self) {
        self.index += 1;
    }

    /// The name as it was given, or `-`.
    pub fn file_name(&self) -> &str {
        &self.file.name
    }

    /// Says which file a message is about.
    pub(super) fn locate(&self, message: &str) -> String {
        match self.file_name() {
            "" => message.into(),
            "-" => format!("standard input: {message}"),
            name => format!("{name}: {message}"),
        }
    }

    pub fn is_in_same_file(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
    }

    /// Makes this chunk the last of its file, as a syntax error in JSON does.
    pub(super) fn end_file(&self) {
        self.file
            .last_index
            .fetch_min(self.index, Ordering::Relaxed);
    }

    /// Whether an earlier chunk has ended the file, so that this one's results must be dropped.
    /// `false` is final only once all the earlier chunks have been read.
    pub fn is_past_the_end(&self) -> bool {
        self.index > self.file.last_index.load(Ordering::Relaxed)
    }
}
