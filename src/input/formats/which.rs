//! Which end of a record to find.

use memchr::{memchr_iter, memrchr_iter};

#[derive(Clone, Copy, PartialEq)]
pub enum WhichEnd {
    /// The end of a record past the limit, whose start has been dropped.
    First,
    /// The end of as many records as are in hand.
    Last,
}

impl WhichEnd {
    /// Tries the ends of the lines from `from` on, in this order, until one gives a place to cut.
    pub fn among_lines(
        self,
        bytes: &[u8],
        from: usize,
        mut cut: impl FnMut(usize) -> Option<usize>,
    ) -> Option<usize> {
        let cut_after = |line_break: usize| cut(from + line_break + 1);
        match self {
            Self::First => memchr_iter(b'\n', &bytes[from..]).find_map(cut_after),
            Self::Last => memrchr_iter(b'\n', &bytes[from..]).find_map(cut_after),
        }
    }
}
