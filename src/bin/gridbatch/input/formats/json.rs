//! `json`: values in any layout, lists of objects, and Exercism's canonical data.

use std::vec;

use gridbatch::Error;
use serde_json::value::RawValue;

use super::{Reader, exercism, jsonl, parts};
use crate::input::Reading;
use crate::input::cursor::{Cursor, count_lines, too_large};
use crate::input::fast::template::Variables;
use crate::model::{Game, Record};

/// How deep in brackets a byte of JSON is.
#[derive(Default)]
pub struct Nesting {
    pub depth: usize,
    pub in_string: bool,
    escaped: bool,
}

impl Nesting {
    #[inline]
    pub fn step(&mut self, byte: u8) -> &Self {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.escaped = byte == b'\\',
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self
    }
}

/// Finds the ends of top-level values, up to the limit on the whole file.
#[derive(Default)]
pub struct Ends {
    nesting: Nesting,
    passed: usize,
}

impl Ends {
    pub fn find(&mut self, bytes: &[u8], from: usize, limit: usize) -> Option<usize> {
        let within = bytes
            .iter()
            .enumerate()
            .take(limit.saturating_sub(self.passed))
            .skip(from);
        let ends = within.filter(|&(_, &byte)| {
            let nesting = self.nesting.step(byte);
            nesting.depth == 0 && !nesting.in_string && matches!(byte, b']' | b'}' | b'\n')
        });
        ends.last().map(|(at, _)| at + 1)
    }

    /// A syntax error ends the file.
    pub fn pass(&mut self, bytes: &[u8]) -> bool {
        self.passed += bytes.len();
        serde_json::Deserializer::from_slice(bytes)
            .into_iter::<&RawValue>()
            .all(|value| value.is_ok())
    }

    pub fn refusal(&self, rest: &[u8], limit: usize) -> Option<Error> {
        (self.passed + rest.len() > limit).then(|| too_large("JSON file", limit))
    }
}

/// A record in a document.
enum Found<'a> {
    /// An object or a bare board.
    Value(&'a [u8]),
    /// An Exercism case.
    Case(&'a [u8]),
}

pub struct Records<'a> {
    cursor: Cursor<'a>,
    found: vec::IntoIter<Found<'a>>,
    /// A syntax error after the records, and its line.
    error: Option<(u64, Error)>,
}

impl<'a> Records<'a> {
    pub fn new(cursor: Cursor<'a>) -> Self {
        let (text, mut found, mut error) = (cursor.text().trim_ascii_end(), Vec::new(), None);
        let mut rest = text.trim_ascii_start();
        while !rest.is_empty() && error.is_none() {
            match find_records(rest, cursor.context.reading, &mut found) {
                Ok(length) => rest = rest[length..].trim_ascii_start(),
                Err(syntax) => {
                    let line = cursor.line
                        + count_lines(&text[..text.len() - rest.len()])
                        + syntax.line().saturating_sub(1) as u64;
                    error = Some((line, jsonl::syntax_error(&syntax)));
                }
            }
        }
        Self {
            cursor,
            found: found.into_iter(),
            error,
        }
    }

    /// The line on which a part of the chunk starts.
    fn line_of(&mut self, part: &[u8]) -> u64 {
        let cursor = &mut self.cursor;
        let before = &cursor.bytes[cursor.at..part.as_ptr().addr() - cursor.bytes.as_ptr().addr()];
        cursor.line += count_lines(before);
        cursor.at += before.len();
        cursor.line
    }
}

impl<'a> Reader<'a> for Records<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn variables(&self, _: &'a [u8], _: &Record<'a>) -> Option<Variables<'a>> {
        None
    }

    fn next(&mut self, record: &mut Record<'a>) -> bool {
        let context = self.cursor.context;
        match self.found.next() {
            Some(Found::Case(case)) if case.starts_with(b"{") => {
                record.clear(self.line_of(case));
                exercism::read_case(case, record, context);
            }
            Some(Found::Value(value) | Found::Case(value)) => {
                record.clear(self.line_of(value));
                jsonl::read_line(value, record, context);
            }
            None => {
                let Some((line, error)) = self.error.take() else {
                    return false;
                };
                record.clear(line);
                record.fail(error);
            }
        }
        true
    }
}

/// Adds the records of the first value of `json`, also those before a syntax error, and gives its length.
fn find_records<'a>(
    json: &'a [u8],
    reading: &Reading,
    found: &mut Vec<Found<'a>>,
) -> serde_json::Result<usize> {
    let first = serde_json::Deserializer::from_slice(json)
        .into_iter::<&RawValue>()
        .next()
        .transpose();
    let value = match &first {
        Ok(Some(value)) => value.get().as_bytes(),
        _ => json,
    };
    let second = json[1..].trim_ascii_start().first();
    // `[]` is a garden without rows, and for the other games a list without records.
    let is_list = json[0] == b'['
        && (second == Some(&b'{') || second == Some(&b']') && reading.game != Game::Garden);
    if is_list {
        parts::each_item(value, |item| {
            found.extend(item.is_whole.then_some(Found::Value(item.json)))
        })
        .ok();
    } else if let Some(list) = exercism::list_of_cases(value, reading) {
        found.extend(exercism::cases(list, reading).into_iter().map(Found::Case));
    } else if first.is_ok() {
        found.push(Found::Value(value));
    }
    first.map(|_| value.len())
}
