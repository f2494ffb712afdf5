//! What a format tells the fast path about a record: the parts of its text that may differ in the
//! next one, without changing how that is read. Every part is a slice of the record's text.

use crate::record::Role;

pub struct RecordLayout<'a> {
    /// In order.
    pub variables: Vec<Variable<'a>>,
    /// All the text that the board was read from, if that has no other use. The same text must
    /// mean the same board anywhere in the file.
    pub board_text: Option<&'a [u8]>,
    pub row_cells: RowCells,
}

/// The value of a field.
pub struct Variable<'a> {
    pub text: &'a [u8],
    pub extent: Extent,
    pub role: Role<'a>,
    /// Texts that would make the record something else, in any letter case.
    pub barred: &'a [String],
}

impl<'a> Variable<'a> {
    pub fn new(text: &'a [u8], extent: Extent, role: Role<'a>) -> Self {
        Self {
            text,
            extent,
            role,
            barred: &[],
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
    /// So many fields without quotes, each a move or the end of the game.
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
    /// Any of the game's.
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
