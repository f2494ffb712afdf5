//! `text`: rows and `key: value` lines, with blank lines between records.

mod drawing;
mod layout;
mod rows;

use std::ops::Range;

use gridbatch::ErrorKind;

pub use drawing::{has_bars, is_rule};
pub use layout::{Ends, field, has_board_of_spaces};

use super::Reader;
use super::lines::{is_comment, lines};
use crate::input::cursor::{Cursor, Stops, check_utf8};
use crate::input::fast::stencil::Stencil;
use crate::input::fast::template::{Extent, Variables};
use crate::model::notation::{self, excerpt};
use crate::model::{Game, Key, Record, Value};
use layout::{Layout, Line, SpaceRun};

pub struct Records<'a> {
    cursor: Cursor<'a>,
    layout: Layout<'a>,
    /// A line without these bytes is a row, and needs no closer look. `None` makes every line get one.
    stops: Option<Stops>,
    /// The last record, if it was only such rows.
    stencil: Stencil,
    /// The last run of lines of spaces.
    spaces: SpaceRun,
    /// The moves of the current record, a line each.
    moves: Vec<u8>,
}

/// How a line was taken.
#[derive(PartialEq)]
enum Taken {
    Blank,
    Comment,
    Field,
    Row,
}

impl<'a> Records<'a> {
    pub fn new(cursor: Cursor<'a>, contest: bool) -> Self {
        let reading = cursor.context.reading;
        let stops = match reading.game {
            _ if contest
                || !reading.symbols.is_empty()
                || reading.names.exact(reading.game.board_key()).kept.is_some() =>
            {
                None
            }
            Game::Tictactoe(_) if drawing::has_box_bars(cursor.bytes) => None,
            Game::Tictactoe(_) => Some(Stops {
                below: b'-',
                others: [b':', b'|'],
            }),
            Game::Garden => Some(Stops {
                below: b'*',
                others: [b':', b'/'],
            }),
            Game::Minefield => None,
        };
        Self {
            cursor,
            layout: Layout { reading, contest },
            stops,
            stencil: Stencil::default(),
            spaces: SpaceRun::default(),
            moves: Vec::new(),
        }
    }

    /// Reads the next record line by line, and says whether there was one.
    #[inline(never)]
    fn read_lines(&mut self, record: &mut Record<'a>) -> bool {
        loop {
            record.clear(self.cursor.line);
            self.moves.clear();
            if self.cursor.may_exceed_limit && self.skip_oversize_record(record) {
                return true;
            }
            let (start, mut end) = (self.cursor.at, self.cursor.at);
            let (mut started, mut is_plain, mut ended) = (false, true, false);
            while !ended && !self.cursor.is_done() {
                let quick = self.take_quickly(record);
                is_plain &= quick.is_some();
                match quick.unwrap_or_else(|| self.take_plainly(record)) {
                    Taken::Blank => ended = true,
                    Taken::Comment if !started => {
                        (end, record.line) = (self.cursor.at, self.cursor.line)
                    }
                    _ => (end, started) = (self.cursor.at, true),
                }
            }
            if !self.cursor.is_sound && self.refuse_unless_utf8(start..end, record) {
                return true;
            }
            if started {
                if is_plain && self.are_rows(&record.rows) {
                    record.has_board = true;
                    if ended && self.cursor.is_sound {
                        self.stencil
                            .offer(&self.cursor.bytes[start..self.cursor.at], &record.rows);
                    }
                } else {
                    self.finish(record);
                }
                return true;
            }
            if self.cursor.is_done() {
                return false;
            }
        }
    }

    /// Steps over the next record and fails it, if it is past the limit. Says whether it did.
    fn skip_oversize_record(&mut self, record: &mut Record<'a>) -> bool {
        let before = (self.cursor.at, self.cursor.line, self.spaces);
        let mut span = self.cursor.at..self.cursor.at;
        let mut first_line = self.cursor.line;
        while !self.cursor.is_done() {
            match self.next_line() {
                Line::Empty | Line::Separator => break,
                Line::Comment if span.is_empty() => {
                    span = self.cursor.at..self.cursor.at;
                    first_line = self.cursor.line;
                }
                _ => span.end = self.cursor.at,
            }
        }
        let Err(error) = self.cursor.check_size(&self.cursor.bytes[span]) else {
            (self.cursor.at, self.cursor.line, self.spaces) = before;
            return false;
        };
        record.line = first_line;
        record.fail(error);
        true
    }

    /// Steps over a line. A line of spaces comes as the row or the empty line that it is.
    fn next_line(&mut self) -> Line<'a> {
        let start = self.cursor.at;
        let text = self.cursor.take_line();
        let line = self.layout.line(text);
        if !matches!(line, Line::Spaces(_)) {
            return line;
        }
        if start >= self.spaces.end {
            self.spaces = self.layout.run_of_spaces(self.cursor.text(), start);
        }
        if self.spaces.is_rows {
            Line::Row(text)
        } else {
            Line::Empty
        }
    }

    /// Takes the next line if it is empty or a plain row.
    #[inline(always)]
    fn take_quickly(&mut self, record: &mut Record<'a>) -> Option<Taken> {
        let Cursor { bytes, at, .. } = self.cursor;
        let stop = self.stops?.find(bytes, at);
        self.cursor.at = match bytes[stop..] {
            [b'\n', ..] => stop + 1,
            [b'\r', b'\n', ..] => stop + 2,
            _ => return None,
        };
        self.cursor.line += 1;
        if stop == at {
            return Some(Taken::Blank);
        }
        record.rows.push(&bytes[at..stop]);
        Some(Taken::Row)
    }

    #[inline(never)]
    fn take_plainly(&mut self, record: &mut Record<'a>) -> Taken {
        let number = self.cursor.line;
        let line = match self.next_line() {
            Line::Empty | Line::Separator | Line::Spaces(_) => return Taken::Blank,
            Line::Comment => return Taken::Comment,
            Line::Field(name, value) => {
                self.read_field(name, value, record);
                return Taken::Field;
            }
            Line::Row(row) => row,
        };
        let text = || String::from_utf8_lossy(line);
        if self.layout.reading.game != Game::Minefield
            || is_field_row(&self.layout.reading.symbols.row(line))
        {
            record.rows.push(line);
        } else {
            self.moves.extend(line.iter().chain(b"\n"));
            if notation::pair(&text()).is_none() {
                record.fail(notation::not_a_move(&format!("line {number}"), &text()));
            }
        }
        Taken::Row
    }

    fn read_field(&mut self, name: &'a str, value: &'a [u8], record: &mut Record<'a>) {
        let role = self.layout.reading.names.loose(name);
        let trimmed = Value::Text(value.trim_ascii());
        record.kept.extend(role.kept.map(|name| (name, trimmed)));
        // A key without a value is a heading for the lines below it.
        for key in role.keys.into_iter().filter(|_| !value.is_empty()) {
            match key {
                Key::Moves => self.moves.extend(value.iter().chain(b"\n")),
                _ if record.get(key).is_some() => {
                    let detail = format!(
                        "{} stands twice in the record; a blank line must separate records",
                        excerpt(name)
                    );
                    record.fail(ErrorKind::InvalidRecord.because(detail));
                }
                Key::Board | Key::Expected => record.set(key, Value::Text(value)),
                _ => record.set(key, trimmed),
            }
        }
    }

    /// Makes the board and the moves from the lines that were taken.
    #[inline(never)]
    fn finish(&mut self, record: &mut Record<'a>) {
        let context = self.cursor.context;
        let (game, symbols) = (context.reading.game, &context.reading.symbols);
        let is_move = |row: &&[u8]| {
            row.contains(&b',') && notation::pair(&String::from_utf8_lossy(row)).is_some()
        };
        if matches!(game, Game::Tictactoe(_))
            && !symbols.maps_a_digit()
            && record.rows.first().is_some_and(is_move)
        {
            self.moves.extend(
                record
                    .rows
                    .drain(..)
                    .flat_map(|row| row.iter().chain(b"\n")),
            );
        }
        if !self.moves.is_empty() {
            record.set(
                Key::Moves,
                Value::Text(context.arena.alloc_slice_copy(self.moves.trim_ascii())),
            );
        }
        match (record.get(Key::Board), record.rows.is_empty()) {
            (Some(_), false) => record.fail(
                ErrorKind::InvalidRecord.because("the record has a board as a field, and rows too"),
            ),
            (Some(board), true) => context.read_board(board, record),
            (None, true) => {}
            (None, false) => context.read_typed_rows(record),
        }
    }

    /// Fails a record that is not UTF-8, and says whether it did. Comments may hold any bytes.
    #[cold]
    fn refuse_unless_utf8(&mut self, span: Range<usize>, record: &mut Record<'a>) -> bool {
        let (bytes, reading) = (&self.cursor.bytes[span], self.layout.reading);
        let mut read = lines(bytes).filter(|line| !is_comment(line, reading));
        let Some(error) = read.find_map(|line| check_utf8(line).err()) else {
            return false;
        };
        let id = record
            .get(Key::Id)
            .filter(|id| str::from_utf8(id.bytes()).is_ok());
        record.clear(record.line);
        id.inspect(|&id| record.set(Key::Id, id));
        record.fail(error);
        true
    }

    /// Whether plain rows are a board as they stand.
    #[inline(always)]
    fn are_rows(&self, rows: &[&[u8]]) -> bool {
        match self.layout.reading.game {
            Game::Tictactoe(size) => {
                rows.len() == size.rows && rows.iter().all(|row| row.len() >= size.columns)
            }
            _ => true,
        }
    }
}

impl<'a> Reader<'a> for Records<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn variables(&self, text: &'a [u8], record: &Record<'a>) -> Option<Variables<'a>> {
        let id = record
            .get(Key::Id)
            .map(|id| (id.bytes(), Extent::plain_text(b'\\')));
        let is_ended = text.ends_with(b"\n\n") || text.ends_with(b"\n\r\n");
        (is_ended && self.stops.is_some()).then(|| Variables {
            values: id.into_iter().collect(),
            spaces_always_count: false,
        })
    }

    #[inline(always)]
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        let cursor = &mut self.cursor;
        record.clear(cursor.line);
        let Some(stops) = self.stops else {
            return self.read_lines(record);
        };
        let Some(length) = self
            .stencil
            .lay(&cursor.bytes[cursor.at..], stops, &mut record.rows)
        else {
            return self.read_lines(record);
        };
        (cursor.at, cursor.line, record.has_board) = (
            cursor.at + length,
            cursor.line + record.rows.len() as u64 + 1,
            true,
        );
        true
    }
}

/// Two numbers with a space between them are a move, not a row.
fn is_field_row(line: &[u8]) -> bool {
    let is_cell = |byte: &u8| byte.is_ascii_digit() || " \t.·".as_bytes().contains(byte);
    line.iter().all(is_cell)
        && (line.contains(&b'.') || notation::pair(&String::from_utf8_lossy(line)).is_none())
}
