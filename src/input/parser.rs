//! Reads the fields of a record into its board and moves, for every format.

use std::borrow::Cow;

use bumpalo::Bump;
use serde_json::value::RawValue;

use super::options::ReadOptions;
use crate::record::json::{Items, python};
use crate::record::{Key, Record, Role, Syntax, Value, unreadable, with_line_breaks};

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

    /// Like [`Self::hold_text`], but as bytes, which spares the check for UTF-8.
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

    /// Reads the board and the moves from the fields that hold them, unless that has been done.
    pub fn complete(self, record: &mut Record<'a>) {
        if !record.has_board
            && let Some(board) = record.get(Key::BOARD)
        {
            self.read_board(board, record);
        }
        let needs_moves = !record.has_board || self.syntax().has_moves_beside_board();
        if needs_moves
            && record.moves.is_empty()
            && let Some(moves) = record.given(Key::MOVES)
        {
            self.read_moves(moves, record);
        }
    }

    /// Fails a record that lacks the field of `--board`. Its moves or its seed must not stand in for that.
    pub fn require_chosen_board(self, record: &mut Record<'a>) {
        if let Some(name) = self.options.names.chosen(Key::BOARD)
            && !record.has_board
            && record.get(Key::BOARD).is_none()
        {
            let detail = format!("the record has no {name:?}, which --board names");
            record.fail(unreadable(detail));
        }
    }

    /// Reads a record that is one value without a name.
    pub fn read_bare(self, value: Value<'a>, record: &mut Record<'a>) {
        record.assign(&self.bare_role(), value);
        self.complete(record);
    }

    /// A value without a name is a board, or the moves of a script or a game.
    pub fn bare_role(self) -> Role<'a> {
        let syntax = self.syntax();
        let (name, key) = if let Some(name) = self.options.names.chosen(Key::MOVES) {
            (name, Key::MOVES)
        } else if syntax.has_moves_beside_board() {
            ("moves", Key::MOVES)
        } else {
            (syntax.board_name, Key::BOARD)
        };
        Role {
            kept: self.options.names.kept_as(name),
            ..key.into()
        }
    }
}
