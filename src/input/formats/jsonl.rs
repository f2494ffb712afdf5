//! `jsonl`: an object or a bare board on each line.

use super::json;
use crate::input::cursor::Cursor;
use crate::input::layout::RecordLayout;
use crate::input::lines::{is_skipped, without_byte_order_mark};
use crate::input::record_reader::RecordReader;
use crate::record::Record;

pub struct Reader<'a> {
    cursor: Cursor<'a>,
    /// The line of the last record.
    line: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>) -> Self {
        Self { cursor, line: &[] }
    }
}

impl<'a> RecordReader<'a> for Reader<'a> {
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        let parser = self.cursor.parser;
        while !self.cursor.is_done() {
            record.clear(self.cursor.line);
            self.line = without_byte_order_mark(self.cursor.take_line());
            if let Err(error) = self.cursor.check_size(self.line) {
                record.fail(error);
                return true;
            }
            if !is_skipped(self.line, parser.options) && self.line != b"#" {
                // A line that is not UTF-8 is still read, for the sake of its id.
                record.fault = self.cursor.check(self.line).err();
                json::read_value(self.line, record, parser);
                return true;
            }
        }
        false
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn layout(&self, _: &Record<'a>) -> Option<RecordLayout<'a>> {
        json::layout(self.line, self.cursor.parser)
    }
}
