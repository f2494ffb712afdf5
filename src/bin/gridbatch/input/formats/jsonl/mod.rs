//! `jsonl`: an object or a bare board on each line. The scanner takes the usual lines, and
//! serde_json the rest.

mod scanner;

use gridbatch::{Error, ErrorKind};
use serde_json::value::RawValue;

use super::Reader;
use super::json::Nesting;
use super::lines::{is_skipped, without_mark};
use super::parts::{Member, each_member};
use crate::input::Context;
use crate::input::cursor::Cursor;
use crate::input::fast::json::STRING_STOPS;
use crate::input::fast::template::{Extent, Variables};
use crate::model::notation::excerpt;
use crate::model::{Key, Record, Value};
use scanner::Scanner;

/// The record around a value is one of these levels.
const MAX_DEPTH: usize = 128;

pub struct Records<'a> {
    cursor: Cursor<'a>,
    scanner: Scanner<'a>,
}

impl<'a> Records<'a> {
    pub fn new(cursor: Cursor<'a>) -> Self {
        Self {
            scanner: Scanner::new(cursor.context),
            cursor,
        }
    }

    /// Reads a line without the scanner, and says whether it was a record.
    #[inline(never)]
    fn read_plainly(&mut self, record: &mut Record<'a>) -> bool {
        let cursor = &mut self.cursor;
        record.clear(cursor.line);
        let line = without_mark(cursor.take_line());
        if let Err(error) = cursor.check_size(line) {
            record.fail(error);
        } else if is_skipped(line, cursor.context.reading) || line == b"#" {
            return false;
        } else {
            record.fault = cursor.check(line).err();
            read_line(line, record, cursor.context);
        }
        true
    }
}

impl<'a> Reader<'a> for Records<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn variables(&self, text: &'a [u8], record: &Record<'a>) -> Option<Variables<'a>> {
        let (board, mut values) = (record.get(Key::Board)?.bytes(), Vec::new());
        let variable = |value: &'a [u8]| match value {
            [b'"', content @ .., b'"'] if !content.contains(&b'\\') => {
                (content, Extent::Until(STRING_STOPS))
            }
            _ if value.iter().all(u8::is_ascii_digit) => (value, Extent::Digits),
            _ => (value, Extent::Json),
        };
        // A bare board has no members.
        each_member(without_mark(text), |Member { value, .. }| {
            values.extend((!std::ptr::eq(value.json, board)).then(|| variable(value.json)))
        })
        .ok();
        Some(Variables {
            values,
            spaces_always_count: true,
        })
    }

    #[inline(always)]
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        while !self.cursor.is_done() {
            let cursor = &mut self.cursor;
            record.clear(cursor.line);
            if !cursor.is_at_oversize_line()
                && let Some(end) = self.scanner.scan(cursor.bytes, cursor.at, record)
                && (cursor.is_sound || cursor.check(&cursor.bytes[cursor.at..end]).is_ok())
            {
                (cursor.at, cursor.line) = (end, cursor.line + 1);
                return true;
            }
            if self.read_plainly(record) {
                return true;
            }
        }
        false
    }
}

/// Reads one JSON value with serde_json. The id survives a syntax error that comes after it.
pub fn read_line<'a>(line: &'a [u8], record: &mut Record<'a>, context: Context<'a>) {
    let outcome = if line.trim_ascii_start().starts_with(b"{") {
        each_member(line, |Member { name, value }| {
            if value.is_whole {
                context.read_member(name, value.json, record);
            }
        })
    } else {
        serde_json::from_slice(line).map(|value: &RawValue| {
            match context.accept(value.get().as_bytes()) {
                Ok(value @ Value::Json([b'[' | b'"', ..])) => context.read_bare(value, record),
                Ok(other) => record.fail(ErrorKind::InvalidRecord.because(format!(
                    "{} is not an object or a board",
                    excerpt(&other.text())
                ))),
                Err(error) => record.fail(error),
            }
        })
    };
    if let Err(error) = outcome {
        // A fault of the record as a whole comes before one of its board.
        record
            .fault
            .take_if(|fault| fault.kind() == ErrorKind::InvalidBoard);
        record.fail(syntax_error(&error));
    }
}

pub fn syntax_error(error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let cause = text
        .rsplit_once(" at line ")
        .map_or(&*text, |(cause, _)| cause);
    ErrorKind::InvalidRecord.because(format!("not JSON at column {}: {cause}", error.column()))
}

impl<'a> Context<'a> {
    /// Gives a member of an object its roles. Of two members for one key, the first counts.
    pub(super) fn read_member(self, name: &'a [u8], value: &'a [u8], record: &mut Record<'a>) {
        let role = self.reading.names.exact(self.hold_text(Value::Json(name)));
        if role.keys.is_empty() && role.kept.is_none() {
            return;
        }
        let value = match self.accept(value) {
            Ok(value) => value,
            Err(error) => return record.fail(error),
        };
        record.kept.extend(role.kept.map(|name| (name, value)));
        for key in role.keys {
            if record.get(key).is_none() {
                record.set(key, value);
                if key == Key::Board {
                    self.read_board(value, record);
                }
            }
        }
    }

    /// Puts a value on one line, unless it is nested too deeply.
    fn accept(self, json: &'a [u8]) -> Result<Value<'a>, Error> {
        if !matches!(json, [b'[' | b'{', ..]) {
            return Ok(Value::Json(json));
        }
        let mut nesting = Nesting::default();
        if json
            .iter()
            .any(|&byte| nesting.step(byte).depth >= MAX_DEPTH)
        {
            return Err(ErrorKind::InvalidRecord
                .because(format!("the JSON is nested more than {MAX_DEPTH} deep")));
        }
        if memchr::memchr2(b'\n', b'\r', json).is_none() {
            return Ok(Value::Json(json));
        }
        let tight: Vec<u8> = json
            .iter()
            .copied()
            .filter(|&byte| nesting.step(byte).in_string || !byte.is_ascii_whitespace())
            .collect();
        Ok(Value::Json(self.arena.alloc_slice_copy(&tight)))
    }
}

#[cfg(test)]
mod tests {
    use gridbatch::Size;
    use proptest::prelude::*;

    use super::*;
    use crate::input::cursor::PADDING;
    use crate::input::{Keep, Names, Reading};
    use crate::model::Game;

    const KEY: &str = r#""(id|board|garden|moves|a_key_of_many_many_bytes|i\\u0064)" ?: ?"#;
    const VALUE: &str = r#"-?[0-9]{1,2}(\.[0-9])?(e[+-]?1)?|true|null|"([a é]|\\[n"x]|\\u0[0g]41){0,3}"|\[("[XO .]{3}", ?){2}"[XO.]{3}"\]|\[(\[[0-9:], ?[0-9]\], ?){0,2}\[1\] ?\]|\{("a":\[\])?\}"#;

    fn line() -> impl Strategy<Value = Vec<u8>> {
        let valid = format!(r"\{{({KEY}({VALUE}), ?){{0,2}}{KEY}({VALUE})\}}\r?|{VALUE}");
        let damage = (
            any::<prop::sample::Index>(),
            prop::sample::select(b"\"\\,:[]{} 0\t\x01".to_vec()),
        );
        (
            prop::string::bytes_regex(&valid).unwrap(),
            prop::option::weighted(0.3, damage),
        )
            .prop_map(|(mut line, damage)| {
                damage.inspect(|(at, byte)| *at.get_mut(&mut line) = *byte);
                String::from_utf8_lossy(&line).into_owned().into_bytes()
            })
    }

    /// What a job can see of a record.
    fn seen(record: &Record<'_>) -> String {
        let rows = record.fault.is_none().then(|| record.rows.concat());
        format!(
            "{:?}",
            (
                [Key::Id, Key::Board, Key::Moves].map(|key| record.get(key)),
                record.has_board,
                rows,
                &record.kept,
                &record.fault
            )
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(1500))]

        #[test]
        fn the_scanner_declines_a_line_or_reads_it_as_serde_json_does(lines in prop::collection::vec((line(), 1..8usize), 1..4)) {
            let game = Game::Tictactoe(Size::new(3, 3));
            let reading = Reading { names: Names::new(game, None, None, None, Keep::All), ..Reading::plain(game) };
            let lines: Vec<&[u8]> = lines.iter().flat_map(|(line, times)| std::iter::repeat_n(&line[..], *times)).collect();
            let (arena, bytes) = (bumpalo::Bump::new(), [&lines.join(&b'\n')[..], b"\n", &[0; PADDING]].concat());
            let context = Context { reading: &reading, arena: &arena };
            let (mut scanner, mut at) = (Scanner::new(context), 0);
            for line in lines {
                let (mut scanned, mut parsed) = (Record::default(), Record::default());
                if let Some(end) = scanner.scan(&bytes, at, &mut scanned) {
                    read_line(line, &mut parsed, context);
                    prop_assert_eq!((end, seen(&scanned)), (at + line.len() + 1, seen(&parsed)));
                }
                at += line.len() + 1;
            }
        }
    }
}
