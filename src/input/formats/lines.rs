//! `lines`: a board on each line.

use super::text::is_board_behind_comment_mark;
use crate::input::cursor::Cursor;
use crate::input::layout::{RecordLayout, RowCells};
use crate::input::lines::{is_skipped, without_byte_order_mark};
use crate::input::record_reader::RecordReader;
use crate::record::{Key, Record, Value};

pub struct Reader<'a> {
    cursor: Cursor<'a>,
    /// The line of the last record.
    line: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>) -> Self {
        Self { cursor, line: &[] }
    }

    fn holds_a_record(&self, line: &[u8]) -> bool {
        let options = self.cursor.parser.options;
        let is_empty_board =
            || options.syntax.is_flat_board(line.len()) && line.iter().all(|&byte| byte == b' ');
        !is_skipped(line, options)
            || is_empty_board()
            || is_board_behind_comment_mark(line, options)
            || self.cursor.check_size(line).is_err()
    }
}

impl<'a> RecordReader<'a> for Reader<'a> {
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        while !self.cursor.is_done() {
            record.clear(self.cursor.line);
            self.line = without_byte_order_mark(self.cursor.take_line());
            if self.holds_a_record(self.line) {
                match self.cursor.check(self.line) {
                    Ok(()) => self.cursor.parser.read_bare(Value::Text(self.line), record),
                    Err(error) => record.fail(error),
                }
                return true;
            }
        }
        false
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn layout(&self, _: &Record<'a>) -> Option<RecordLayout<'a>> {
        if self.cursor.parser.bare_role() != Key::BOARD.into() {
            return None;
        }
        Some(RecordLayout {
            variables: Vec::new(),
            board_text: Some(self.line),
            row_cells: RowCells::Alike,
        })
    }
}
