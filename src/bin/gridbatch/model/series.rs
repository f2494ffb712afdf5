//! Consecutive 3x3 records in brief: the fast path for the smallest records.

use super::Value;

/// Records that take the same number of lines, and hold nothing that is asked for but a board and an id.
pub struct Series<'a> {
    pub first_line: u64,
    pub lines_each: u64,
    /// The ids are JSON. Otherwise they are text that needs no escaping.
    pub ids_are_json: bool,
    pub briefs: &'a [Brief<'a>],
}

#[derive(Clone, Copy, Default)]
pub struct Brief<'a> {
    /// The input from the id on, so that a whole vector can be copied from it.
    pub from_id: &'a [u8],
    /// 0 if there is no id.
    pub id_length: u8,
    /// The [number](super::grids) of the board.
    pub grid: u16,
}

impl Series<'_> {
    /// Few enough for the briefs and their results to stay in the first cache, and for a byte to count.
    pub const LONGEST: usize = 128;

    /// Each brief with its line.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (u64, &Brief<'_>)> {
        self.briefs.iter().enumerate().map(|(index, brief)| (self.first_line + index as u64 * self.lines_each, brief))
    }

    pub fn id<'b>(&self, brief: &Brief<'b>) -> Option<Value<'b>> {
        let id = &brief.from_id[..brief.id_length.into()];
        (!id.is_empty()).then_some(if self.ids_are_json { Value::Json(id) } else { Value::Text(id) })
    }
}
