//! What every reader needs besides its bytes.

use std::borrow::Cow;

use bumpalo::Bump;

use super::options::ReadOptions;
use crate::model::{Syntax, Value};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a ReadOptions,
    /// Holds the text that a record cannot borrow from its chunk, such as an unescaped string.
    pub arena: &'a Bump,
}

impl<'a> Context<'a> {
    pub fn syntax(self) -> &'a Syntax {
        &self.options.syntax
    }

    /// The text of a value, for as long as the chunk lives.
    pub fn hold_text(self, value: Value<'a>) -> &'a str {
        match value.text() {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }

    /// The same as bytes, which spares the check for UTF-8.
    pub fn hold_bytes(self, value: Value<'a>) -> &'a [u8] {
        match value.unescaped() {
            Cow::Borrowed(bytes) => bytes,
            Cow::Owned(_) => self.hold_text(value).as_bytes(),
        }
    }

    /// A row with the cells of `--symbols` replaced.
    pub fn map_symbols(self, row: &'a [u8]) -> &'a [u8] {
        match self.options.cells.symbols().map_row(row) {
            Cow::Borrowed(row) => row,
            Cow::Owned(row) => self.arena.alloc_slice_copy(&row),
        }
    }
}
