//! The last step of every reader: from a record's fields to its board and moves.

use super::parser::Parser;
use crate::record::{Content, Key, Record, Role, Value};
use crate::rules::ErrorKind;

impl<'a> Parser<'a> {
    /// Reads the board and the moves from the fields that hold them, unless that has been done.
    pub fn complete(self, record: &mut Record<'a>) {
        if !record.has_board
            && let Some(board) = record.get(Key::BOARD)
        {
            self.read_board(board, record);
        }
        let needs_moves = !record.has_board || self.syntax().content == Content::Script;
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
            record.fail(ErrorKind::InvalidRecord.because(detail));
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
        } else if syntax.is_script() {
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
