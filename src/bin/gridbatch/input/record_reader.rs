//! What each format does with a chunk.

use std::ops::ControlFlow;

use super::cursor::Cursor;
use super::layout::{Boundary, Layout};
use crate::model::Record;

/// Takes records in order. A break leaves the rest of the chunk unread.
pub type RecordSink<'s> = dyn FnMut(&Record<'_>) -> ControlFlow<()> + 's;

/// The plain way to read the records of a chunk. It is the definition of its format.
pub trait RecordReader<'a> {
    /// Fills `record` with the next one, and says whether there was one.
    fn next(&mut self, record: &mut Record<'a>) -> bool;

    fn cursor(&mut self) -> &mut Cursor<'a>;

    /// Where the cursor stands, unless what follows depends on more than that.
    fn boundary(&self) -> Option<Boundary> {
        Some(Boundary::Record)
    }

    /// What can vary in the record just read, which has no fault. `None` leaves records like it
    /// to this reader.
    fn layout(&self, record: &Record<'a>) -> Option<Layout<'a>>;

    /// Whether a fault has made the rest of the file unreadable.
    fn has_ended_file(&self) -> bool {
        false
    }
}
