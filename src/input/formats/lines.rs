//! A record on each line: a board in `lines`, and an object or a bare board in `jsonl`.

use super::json;
use super::text::is_board_behind_comment_mark;
use crate::input::lines::{is_skipped, without_byte_order_mark};
use crate::input::{Cursor, RecordLayout, RecordReader, RowCells};
use crate::record::{Key, Record, Value};

pub struct Reader<'a> {
    cursor: Cursor<'a>,
    is_json: bool,
    objects: json::ObjectReader<'a>,
    /// The line of the last record.
    line: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>, is_json: bool) -> Self {
        Self {
            objects: json::ObjectReader::new(&cursor),
            cursor,
            is_json,
            line: &[],
        }
    }

    /// Reads the next line if it is a sound object and nothing else.
    #[inline]
    fn read_object(&mut self, record: &mut Record<'a>) -> Option<()> {
        record.clear(self.cursor.line);
        let rest = &self.cursor.padded[self.cursor.at..];
        let length = self.objects.read::<false>(rest, record)?;
        let line_end = match rest[length..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        self.objects.finish(record);
        self.line = &rest[..length];
        self.cursor.at += length + line_end;
        self.cursor.line += 1;
        Some(())
    }

    fn holds_a_record(&self, line: &[u8]) -> bool {
        let options = self.cursor.parser.options;
        if self.is_json {
            return !is_skipped(line, options) && line != b"#";
        }
        let is_empty_board =
            || options.syntax.is_flat_board(line.len()) && line.iter().all(|&byte| byte == b' ');
        !is_skipped(line, options)
            || is_empty_board()
            || is_board_behind_comment_mark(line, options)
    }
}

impl<'a> RecordReader<'a> for Reader<'a> {
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        while !self.cursor.is_done() {
            if self.is_json && self.read_object(record).is_some() {
                return true;
            }
            record.clear(self.cursor.line);
            self.line = without_byte_order_mark(self.cursor.take_line());
            let parser = self.cursor.parser;
            if let Err(error) = self.cursor.check_size(self.line) {
                record.fail(error);
                return true;
            }
            if self.holds_a_record(self.line) {
                record.fault = self.cursor.check(self.line).err();
                // A line of JSON that is not UTF-8 is still read, for the sake of its id.
                if self.is_json {
                    json::read_value(self.line, record, parser);
                } else if record.fault.is_none() {
                    parser.read_bare(Value::Text(self.line), record);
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
        if self.is_json {
            return json::layout(self.line, self.cursor.parser);
        }
        if self.cursor.parser.bare_role() != Key::BOARD.into() {
            return None;
        }
        Some(RecordLayout {
            variables: Vec::new(),
            board_text: Some(self.line),
            board_kept_as: None,
            row_cells: RowCells::Alike,
        })
    }
}
