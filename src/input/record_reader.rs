//! What each format does with a chunk.

use std::ops::ControlFlow;

use super::cursor::Cursor;
use super::layout::{Boundary, RecordLayout};
use crate::record::{Record, SmallBoard};

/// Takes the records of a chunk, in order.
pub trait RecordSink {
    /// A break leaves the rest of the chunk unread.
    fn take(&mut self, record: &Record<'_>) -> ControlFlow<()>;

    /// Takes several records in their brief form.
    fn take_small(&mut self, boards: &[SmallBoard<'_>]) -> ControlFlow<()> {
        let mut record = Record::default();
        for board in boards {
            board.fill(&mut record);
            self.take(&record)?;
        }
        ControlFlow::Continue(())
    }
}

impl<F: FnMut(&Record<'_>) -> ControlFlow<()>> RecordSink for F {
    fn take(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        self(record)
    }
}

/// The plain way to read the records of a chunk. It is the definition of its format.
pub trait RecordReader<'a> {
    /// Fills `record` with the next one, and says whether there was one.
    fn next(&mut self, record: &mut Record<'a>) -> bool;

    fn cursor(&mut self) -> &mut Cursor<'a>;

    /// Where the cursor stands, unless what follows depends on more than that.
    fn boundary(&self) -> Option<Boundary> {
        Some(Boundary::Record)
    }

    /// Whether the chunk is free of lines that fit a record's layout, but are no record like it.
    fn suits_templates(&self) -> bool {
        true
    }

    /// What can vary in the record just read, which has no fault. `None` leaves records like it
    /// to this reader.
    fn layout(&self, record: &Record<'a>) -> Option<RecordLayout<'a>>;

    /// Whether a fault has made the rest of the file unreadable.
    fn has_ended_file(&self) -> bool {
        false
    }

    /// Why the file has ended, if no record has said so.
    fn failure(&self) -> Option<String> {
        None
    }
}
