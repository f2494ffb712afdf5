//! The first lines of a file, from which its format and its header are told.

#[derive(Clone, Copy)]
pub struct Top<'a> {
    pub bytes: &'a [u8],
    /// No more lines will be shown, and the last one may lack its end.
    pub is_all: bool,
    pub first_line: u64,
    /// The first comments of the file, which may have been dropped from `bytes`.
    pub comments: &'a [Vec<u8>],
}
