//! Consecutive records that are laid out alike, in brief: what the fastest path works on.

use gridbatch::Size;

use super::Value;

/// Records that hold nothing that is asked for but a board and an id.
pub struct Series<'a> {
    pub first_line: u64,
    pub form: Form,
    pub briefs: &'a [Brief<'a>],
}

/// What the records of a series have in common.
#[derive(Clone, Copy)]
pub struct Form {
    pub lines: u64,
    /// The rows of each board, and the bytes in each row.
    pub size: Size,
    /// The bytes from the start of one row to the start of the next.
    pub stride: usize,
    /// Spaces are cells even beside visible empty ones, which they are not in text.
    pub spaces_always_count: bool,
    /// The ids are JSON. Otherwise they are text that needs no escaping.
    pub ids_are_json: bool,
}

/// Each slice runs on to the end of the chunk, so that whole vectors can be loaded from it.
#[derive(Clone, Copy, Default)]
pub struct Brief<'a> {
    pub from_id: &'a [u8],
    /// 0 if there is no id.
    pub id_length: usize,
    /// From the byte before the first cell. Nobody has looked at the cells yet.
    pub board: &'a [u8],
    /// Where the record ends in its chunk.
    pub end: usize,
}

impl Series<'_> {
    /// Few enough for a byte to count them.
    pub const LONGEST: usize = 128;

    #[inline(always)]
    pub fn line(&self, index: usize) -> u64 {
        self.first_line + index as u64 * self.form.lines
    }

    #[inline(always)]
    pub fn id(&self, index: usize) -> Option<Value<'_>> {
        let id = &self.briefs[index].from_id[..self.briefs[index].id_length];
        (!id.is_empty()).then_some(if self.form.ids_are_json {
            Value::Json(id)
        } else {
            Value::Text(id)
        })
    }
}
