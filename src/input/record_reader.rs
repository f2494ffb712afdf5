//! What each format does with a chunk, and what it tells the fast path about a record.

use std::ops::ControlFlow;

use super::cursor::Cursor;
use super::names::NameSet;
use crate::record::{Record, Role, SmallBoard};

/// Takes the records of a chunk, in order.
pub trait RecordSink {
    /// Takes one record. A break leaves the rest of the chunk unread.
    fn take(&mut self, record: &Record<'_>) -> ControlFlow<()>;

    /// Takes several records in their brief form.
    fn take_small(&mut self, boards: &[SmallBoard<'_>]) -> ControlFlow<()> {
        SmallBoard::for_each_record(boards, |record| self.take(record))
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

/// The parts of a record's text that may differ in the next one, without changing how that is read.
/// Every part is a slice of the record's text.
pub struct RecordLayout<'a> {
    /// The parts that may vary, in order.
    pub variables: Vec<Variable<'a>>,
    /// All the text that the board was read from, if no other key has it. The same text must mean
    /// the same board anywhere in the file.
    pub board_text: Option<&'a [u8]>,
    /// The name under which that text is kept. Only JSON has one.
    pub board_kept_as: Option<&'a str>,
    pub row_cells: RowCells,
}

/// The value of a field.
pub struct Variable<'a> {
    pub text: &'a [u8],
    pub extent: Extent,
    pub role: Role<'a>,
    /// Texts that would make the record something else.
    pub barred: Option<&'a NameSet>,
}

impl<'a> Variable<'a> {
    pub fn new(text: &'a [u8], extent: Extent, role: Role<'a>) -> Self {
        Self {
            text,
            extent,
            role,
            barred: None,
        }
    }
}

/// How far a value goes.
#[derive(Clone, Copy)]
pub enum Extent {
    Json,
    /// A JSON array or string, where an object would be another kind of record.
    BareJson,
    /// Up to a control character or one of these bytes. A value that is used must need no trimming.
    Text {
        stops: [u8; 2],
    },
    /// As many lines as are moves.
    MoveLines,
    /// This many fields without quotes, each a move or the end of the game.
    MoveFields {
        delimiter: u8,
        count: usize,
    },
}

impl Extent {
    pub const REST_OF_LINE: Self = Self::Text { stops: [b'\n'; 2] };
}

/// Which cells can take the place of those in a row that was read as it stood.
#[derive(Clone, Copy, PartialEq)]
pub enum RowCells {
    /// Any cell of the game.
    Any,
    /// Spaces only where there were spaces before, since elsewhere they may be mere spacing.
    Alike,
    None,
}

/// A place between two records.
#[derive(Clone, Copy, PartialEq)]
pub enum Boundary {
    Record,
    /// Below the line of a contest that states these two numbers as the size.
    BelowSize([usize; 2]),
    /// After an item of a JSON list.
    ListItem,
}
