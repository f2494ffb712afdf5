//! The brief form of a record that holds only a small board.

use super::record::Record;
use super::syntax::Key;
use super::value::Value;

/// Such records are so short that they are passed on in batches. Each step then has a tight loop of
/// its own, in which the CPU works on many of them at once.
#[derive(Clone, Copy)]
pub struct SmallBoard<'a> {
    pub line: u64,
    pub id: Option<Value<'a>>,
    /// A well-formed board in reading order, with a byte for each cell.
    pub cells: [u8; SmallBoard::CELLS],
}

impl SmallBoard<'_> {
    /// Larger boards seldom come twice, and are long enough to be taken one at a time.
    pub const CELLS: usize = 9;
    pub const BATCH_LENGTH: usize = 128;
    pub const BLANK: Self = Self {
        line: 0,
        id: None,
        cells: [0; _],
    };

    /// Makes `record` the ordinary form of this one.
    #[inline]
    pub fn fill<'r>(&'r self, record: &mut Record<'r>) {
        record.clear(self.line);
        if let Some(id) = self.id {
            record.set(Key::ID, id);
        }
        record.has_board = true;
        record.rows.push(&self.cells);
    }
}
