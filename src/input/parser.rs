//! Reads the fields of a record into its board and moves, for every format.

use std::borrow::Cow;

use bumpalo::Bump;
use serde_json::value::RawValue;

use super::options::ReadOptions;
use crate::record::json::{Items, python};
use crate::record::{Syntax, Value, with_line_breaks};

#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub options: &'a ReadOptions,
    /// Holds the text that a record cannot borrow from its chunk, such as an unescaped string.
    pub arena: &'a Bump,
}

impl<'a> Parser<'a> {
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
        self.hold(self.options.cells.symbols().map_row(row))
    }

    /// A string with a line break for each `\n`, unless `--symbols` makes the backslash a cell.
    pub fn with_line_breaks(self, text: &'a [u8]) -> &'a [u8] {
        let mut symbols = self.options.cells.symbols().pairs();
        if symbols.any(|(from, _)| from.contains('\\')) {
            return text;
        }
        self.hold(with_line_breaks(text))
    }

    /// The items of a JSON array, or of a string that holds a list in JSON or as Python prints it.
    pub fn list(self, value: Value<'a>) -> Option<Items<'a>> {
        if let Value::Json(array @ [b'[', ..]) = value {
            return Items::new(array);
        }
        let written = value.bytes();
        let start = written
            .strip_prefix(b"\"")
            .unwrap_or(written)
            .trim_ascii_start();
        if !matches!(start, [b'[' | b'(', ..]) && !start.starts_with(b"array(") {
            return None;
        }
        let text = self.hold_bytes(value);
        if serde_json::from_slice::<&RawValue>(text).is_ok() {
            return Items::new(text);
        }
        let json = python::list_to_json(str::from_utf8(self.with_line_breaks(text)).ok()?)?;
        Items::new(self.arena.alloc_str(&json).as_bytes())
    }

    fn hold(self, text: Cow<'a, [u8]>) -> &'a [u8] {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_slice_copy(&text),
        }
    }
}
