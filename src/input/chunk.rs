//! Whole records as bytes: the unit of parallel work.

use super::buffer::Buffer;
use super::formats::ChunkFormat;
use super::origin::Origin;
use crate::rules::Error;

#[derive(Default)]
pub struct Chunk {
    pub origin: Origin,
    pub notices: Vec<Notice>,
    pub(super) buffer: Buffer,
    /// The number of the first line.
    pub(super) line: u64,
    /// How many bytes of that line are in earlier chunks.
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

/// Something to say about a file. It travels with the records, so that it comes out in order.
#[derive(Clone, Debug)]
pub enum Notice {
    Note(String),
    /// The file could not be read to its end.
    Failure(String),
}

impl Notice {
    pub fn note(text: impl Into<String>) -> Self {
        Self::Note(text.into())
    }

    pub fn failure(&self) -> Option<&str> {
        match self {
            Self::Note(_) => None,
            Self::Failure(cause) => Some(cause),
        }
    }
}
