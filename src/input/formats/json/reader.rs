//! The records of a chunk of JSON.

use std::vec;

use memchr::memrchr;
use serde_json::value::RawValue;

use super::ends::opens_a_list;
use super::exercism;
use super::fields::{not_json, read_value, syntax_error};
use super::layout::layout;
use super::object::ObjectReader;
use crate::input::lines::{FENCE, count_lines};
use crate::input::{Boundary, Cursor, RecordLayout, RecordReader, too_large};
use crate::record::json::Nesting;
use crate::record::{Record, unreadable};
use crate::rules::Error;

pub struct Reader<'a> {
    cursor: Cursor<'a>,
    objects: ObjectReader<'a>,
    /// The chunk without the space at its end, so that an early end is found on the last line with text.
    text: &'a [u8],
    /// How many bytes of the chunk's first line are in earlier chunks.
    first_column: usize,
    is_in_list: bool,
    /// The cases of an Exercism file that have yet to be read, with their lines.
    cases: vec::IntoIter<(u64, &'a [u8])>,
    /// A syntax error that has yet to be reported, with its line.
    fault: Option<(u64, Error)>,
    is_broken: bool,
    /// The last record, if it was a value of its own.
    value: Option<&'a [u8]>,
}

/// What stands where a record is due.
enum Parsed<'a> {
    Value(&'a [u8]),
    Oversize,
    /// The text from the start of the value on.
    Broken(&'a [u8]),
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>, is_in_list: bool, first_column: usize) -> Self {
        Self {
            text: cursor.text.trim_ascii_end(),
            objects: ObjectReader::new(&cursor),
            cursor,
            first_column,
            is_in_list,
            cases: Vec::new().into_iter(),
            fault: None,
            is_broken: false,
            value: None,
        }
    }

    fn rest(&self) -> &'a [u8] {
        self.text.get(self.cursor.at..).unwrap_or_default()
    }

    fn skip_spaces(&mut self) {
        let rest = self.rest();
        self.cursor.take(rest.len() - rest.trim_ascii_start().len());
    }

    /// Steps over the punctuation of lists, and says whether a value is due.
    fn seek_value(&mut self) -> bool {
        loop {
            self.skip_spaces();
            match self.rest() {
                [] => return false,
                [b']', ..] if self.is_in_list => self.is_in_list = false,
                [b',', ..] if self.is_in_list => break,
                _ if self.is_in_list => {
                    self.break_off(
                        self.cursor.line,
                        not_json(self.column() + 1, "expected `,` or `]`"),
                    );
                    return false;
                }
                rest if opens_a_list(rest) => break,
                rest if rest.starts_with(FENCE) => {
                    self.cursor.take_line();
                    continue;
                }
                _ => return true,
            }
            self.cursor.take("]".len());
        }
        self.is_in_list = true;
        self.cursor.take(",".len());
        self.skip_spaces();
        true
    }

    /// How many bytes of its line are before the cursor.
    fn column(&self) -> usize {
        let before = &self.cursor.text[..self.cursor.at];
        memrchr(b'\n', before).map_or(self.first_column + before.len(), |line_end| {
            before.len() - line_end - 1
        })
    }

    fn break_off(&mut self, line: u64, error: Error) {
        let cause = error.detail().unwrap_or_default();
        let detail = format!("{cause}; the rest of the file was not read");
        self.fault = Some((line, unreadable(detail)));
        self.is_broken = true;
    }

    /// Steps over the value at the cursor, unless it is broken.
    fn parse_value(&mut self) -> Parsed<'a> {
        let rest = self.rest();
        let within_limit = &rest[..rest.len().min(self.cursor.parser.options.limit)];
        let mut parser = serde_json::Deserializer::from_slice(within_limit);
        match <&RawValue as serde::Deserialize>::deserialize(&mut parser) {
            Ok(value) => Parsed::Value(self.cursor.take(value.get().len())),
            Err(error) if error.is_eof() && within_limit.len() < rest.len() => {
                self.cursor.take(Nesting::value_length(rest));
                Parsed::Oversize
            }
            Err(error) => {
                let lines_down = error.line().saturating_sub(1);
                let column = error.column() + if lines_down == 0 { self.column() } else { 0 };
                self.break_off(
                    self.cursor.line + lines_down as u64,
                    syntax_error(&error, column),
                );
                Parsed::Broken(within_limit)
            }
        }
    }

    /// Queues the cases of an Exercism file that starts on `line`, and says whether it was one.
    fn queue_cases(&mut self, json: &'a [u8], mut line: u64) -> bool {
        let parser = self.cursor.parser;
        let Some(list) = exercism::list_of_cases(json, parser) else {
            return false;
        };
        let mut counted = 0;
        let with_line = |case: &'a [u8]| {
            let start = case.as_ptr().addr() - json.as_ptr().addr();
            line += count_lines(&json[counted..start]);
            counted = start;
            (line, case)
        };
        let cases: Vec<_> = exercism::cases(list, parser)
            .into_iter()
            .map(with_line)
            .collect();
        self.cases = cases.into_iter();
        true
    }

    /// `[]` is a list without records, unless it can be a board without rows.
    fn is_empty_list(&self, json: &[u8]) -> bool {
        let is_empty = matches!(json, [b'[', inside @ .., b']'] if inside.trim_ascii().is_empty());
        is_empty && !self.cursor.parser.syntax().takes_any_shape()
    }
}

impl<'a> RecordReader<'a> for Reader<'a> {
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        let parser = self.cursor.parser;
        self.value = None;
        loop {
            if let Some((line, case)) = self.cases.next() {
                record.clear(line);
                exercism::read_case(case, record, parser);
                return true;
            }
            if let Some((line, error)) = self.fault.take() {
                *record = Record::failed(line, error);
                return true;
            }
            if self.is_broken || !self.seek_value() {
                if self.fault.is_none() {
                    return false;
                }
                continue;
            }
            let line = self.cursor.line;
            record.clear(line);
            let rest = &self.cursor.padded[self.cursor.at..];
            if let Some(length) = self.objects.read::<true>(rest, record) {
                self.objects.finish(record);
                self.value = Some(self.cursor.take(length));
                return true;
            }
            let is_at_top = !self.is_in_list;
            match self.parse_value() {
                Parsed::Value(json)
                    if is_at_top && (self.is_empty_list(json) || self.queue_cases(json, line)) => {}
                Parsed::Value(json) => {
                    self.value = Some(json);
                    record.clear(line);
                    read_value(json, record, parser);
                    return true;
                }
                Parsed::Oversize => {
                    *record = Record::failed(line, too_large(parser.options.limit));
                    return true;
                }
                Parsed::Broken(json) if is_at_top => _ = self.queue_cases(json, line),
                Parsed::Broken(_) => {}
            }
        }
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn boundary(&self) -> Option<Boundary> {
        if self.is_broken || self.cases.len() > 0 {
            return None;
        }
        Some(if self.is_in_list {
            Boundary::ListItem
        } else {
            Boundary::Record
        })
    }

    fn layout(&self, _: &Record<'a>) -> Option<RecordLayout<'a>> {
        // In the place of another value there could be a list or an Exercism file.
        let object = self
            .value
            .filter(|json| json.starts_with(b"{") && !exercism::has_cases_key(json))?;
        layout(object, self.cursor.parser)
    }

    fn has_ended_file(&self) -> bool {
        self.is_broken
    }
}
