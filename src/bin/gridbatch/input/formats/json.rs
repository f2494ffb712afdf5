//! `json`: values in any layout, lists of objects, and Exercism's canonical data.

use std::collections::HashSet;
use std::{fmt, vec};

use gridbatch::Error;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Reader, jsonl};
use crate::input::cursor::{Cursor, count_lines, too_large};
use crate::input::fast::template::Variables;
use crate::model::{Game, Record, Value};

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
        let within = bytes.iter().enumerate().take(limit.saturating_sub(self.passed)).skip(from);
        let ends = within.filter(|&(_, &byte)| {
            let nesting = self.nesting.step(byte);
            nesting.depth == 0 && !nesting.in_string && matches!(byte, b']' | b'}' | b'\n')
        });
        ends.last().map(|(at, _)| at + 1)
    }

    /// A syntax error ends the file.
    pub fn pass(&mut self, bytes: &[u8]) -> bool {
        self.passed += bytes.len();
        serde_json::Deserializer::from_slice(bytes).into_iter::<&RawValue>().all(|value| value.is_ok())
    }

    pub fn refusal(&self, rest: &[u8], limit: usize) -> Option<Error> {
        (self.passed + rest.len() > limit).then(|| too_large("JSON file", limit))
    }
}

/// A record in a document.
enum Found<'a> {
    /// An object or a bare board.
    Value(&'a [u8]),
    /// The members of an Exercism case.
    Case(Vec<(&'a [u8], &'a [u8])>),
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
            match find_records(rest, cursor.context.reading.game, &mut found) {
                Ok(length) => rest = rest[length..].trim_ascii_start(),
                Err(syntax) => {
                    let line = cursor.line
                        + count_lines(&text[..text.len() - rest.len()])
                        + syntax.line().saturating_sub(1) as u64;
                    error = Some((line, jsonl::syntax_error(&syntax)));
                }
            }
        }
        Self { cursor, found: found.into_iter(), error }
    }

    /// The line of the last `{` before `inside`, or of `inside` itself.
    fn line_of(&mut self, inside: &[u8], back_to_brace: bool) -> u64 {
        let cursor = &mut self.cursor;
        let before = &cursor.bytes[cursor.at..inside.as_ptr().addr() - cursor.bytes.as_ptr().addr()];
        let before = if back_to_brace { before.trim_ascii_end() } else { before };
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
            Some(Found::Value(value)) => {
                record.clear(self.line_of(value, false));
                jsonl::read_line(value, record, context);
            }
            Some(Found::Case(members)) => {
                record.clear(members.first().map_or(self.cursor.line, |(name, _)| self.line_of(name, true)));
                for (name, value) in members {
                    match name {
                        b"\"input\"" => {
                            _ = jsonl::each_member(value, |name, value| context.read_member(name, value, record))
                        }
                        b"\"description\"" => context.read_member(b"\"id\"", value, record),
                        b"\"expected\"" => context.read_member(name, value, record),
                        _ => {}
                    }
                }
            }
            None => {
                let Some((line, error)) = self.error.take() else { return false };
                record.clear(line);
                record.fail(error);
            }
        }
        true
    }
}

/// Adds the records of the first value of `json`, also those before a syntax error, and gives its length.
fn find_records<'a>(json: &'a [u8], game: Game, found: &mut Vec<Found<'a>>) -> serde_json::Result<usize> {
    let mut parser = serde_json::Deserializer::from_slice(json);
    let second = json[1..].trim_ascii_start().first();
    // `[]` is a garden without rows, and for the other games a list without records.
    if json[0] == b'[' && (second == Some(&b'{') || second == Some(&b']') && game != Game::Garden) {
        parser.deserialize_seq(List(found))?;
    } else if json[0] == b'{' {
        let mut cases = Vec::new();
        let mut has_cases = false;
        let outcome = parser.deserialize_map(Group { cases: &mut cases, has_cases: &mut has_cases });
        if has_cases {
            let member = |case: &[(&'a [u8], &'a [u8])], wanted: &[u8]| {
                case.iter().find(|(name, _)| *name == wanted).map(|(_, value)| Value::Json(value).text())
            };
            let replaced: HashSet<_> = cases.iter().filter_map(|case| member(case, b"\"reimplements\"")).collect();
            cases.retain(|case| member(case, b"\"uuid\"").is_none_or(|uuid| !replaced.contains(&uuid)));
            found.extend(cases.into_iter().map(Found::Case));
        }
        outcome?;
        let length = parser.into_iter::<IgnoredAny>().byte_offset();
        found.extend((!has_cases).then(|| Found::Value(&json[..length])));
        return Ok(length);
    } else {
        found.push(Found::Value(<&RawValue>::deserialize(&mut parser)?.get().as_bytes()));
    }
    Ok(parser.into_iter::<IgnoredAny>().byte_offset())
}

/// Visits a list of records.
struct List<'v, 'a>(&'v mut Vec<Found<'a>>);

impl<'a> Visitor<'a> for List<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of records")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<(), S::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0.push(Found::Value(item.get().as_bytes()));
        }
        Ok(())
    }
}

/// Visits a case, an object with `cases`, or the list under that key.
struct Group<'v, 'a> {
    cases: &'v mut Vec<Vec<(&'a [u8], &'a [u8])>>,
    has_cases: &'v mut bool,
}

impl<'a> DeserializeSeed<'a> for Group<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Group<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a case or a list of cases")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<(), S::Error> {
        while items.next_element_seed(Group { cases: self.cases, has_cases: &mut false })?.is_some() {}
        Ok(())
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let mut members = Vec::new();
        while let Some(name) = map.next_key::<&RawValue>()? {
            if name.get() == "\"cases\"" {
                *self.has_cases = true;
                map.next_value_seed(Group { cases: self.cases, has_cases: &mut false })?;
            } else {
                members.push((name.get().as_bytes(), map.next_value::<&RawValue>()?.get().as_bytes()));
            }
        }
        self.cases.extend((!*self.has_cases).then_some(members));
        Ok(())
    }
}
