//! Every spelling of a list of moves.

use super::board::{AXES_HINT, has_bars, is_line_of_labels};
use super::parser::Parser;
use crate::record::{Mover, Notation, Record, Syntax, Value, excerpt, notation, whole_digits};
use crate::rules::{Error, ErrorKind, Move, Position};

/// On so many cells, each has a number of one digit.
const MAX_ONE_DIGIT_CELLS: usize = 9;

impl<'a> Parser<'a> {
    /// Appends the moves of a list or a string.
    pub fn read_moves(self, value: Value<'a>, record: &mut Record<'a>) {
        let syntax = self.syntax();
        if !is_one_pair(value, syntax)
            && let Some(items) = self.list(value)
        {
            return items.for_each(|item| self.read_move(Value::Json(item), record));
        }
        self.read_separated_moves(self.with_line_breaks(self.hold_bytes(value)), record);
    }

    /// Appends moves that have no brackets around them all.
    pub fn read_separated_moves(self, text: &[u8], record: &mut Record<'a>) {
        let syntax = self.syntax();
        if !syntax.notation.is_pair() {
            for item in split_cells(&String::from_utf8_lossy(text), syntax) {
                self.read_move(Value::Text(item.as_bytes()), record);
            }
            return;
        }
        for item in text.split(|&byte| byte == b';' || byte == b'\n') {
            let item = Value::Text(item);
            if !item.text().trim().is_empty() {
                self.read_move(item, record);
            }
        }
    }

    /// Appends moves that have a column each.
    pub fn read_move_fields<'f>(
        self,
        fields: impl Iterator<Item = &'f [u8]>,
        record: &mut Record<'a>,
    ) {
        let mut has_ended = false;
        for (number, field) in (1..).zip(fields) {
            if ends_the_game(field.trim_ascii()) {
                has_ended = true;
            } else if !has_ended {
                self.read_move(Value::Text(field), record);
            } else {
                let found = excerpt(&String::from_utf8_lossy(field));
                let detail =
                    format!("move {number} is {found}, but an empty field or ? has ended the game");
                record
                    .moves_fault
                    .get_or_insert(ErrorKind::InvalidMove.because(detail));
                return;
            }
        }
    }

    /// The moves end before the first that cannot be read.
    fn read_move(self, item: Value<'_>, record: &mut Record<'_>) {
        if record.moves_fault.is_some() {
            return;
        }
        let move_index = record.moves.len();
        let Some(to) = parse_move(item, self.syntax()) else {
            let place = format!("move {}", move_index + 1);
            record.moves_fault = Some(not_a_move(&place, item, self.syntax()));
            return;
        };
        record.moves.push(to);
        if may_name_its_player(item.bytes()) {
            let note = |cell| record.movers.push(Mover { move_index, cell });
            self.options.cells.each_mover(item, note);
        }
    }
}

/// Whether a move is written as an object, which may have more keys than its cell.
#[inline]
pub fn may_name_its_player(written: &[u8]) -> bool {
    written.contains(&b'{')
}

#[inline]
pub fn ends_the_game(field: &[u8]) -> bool {
    matches!(field, b"" | b"?")
}

/// A pair may be off the board, which is the game's to report. Any other move that is shows the
/// wrong notation.
#[inline]
pub fn parse_move(item: Value<'_>, syntax: &Syntax) -> Option<Move> {
    if syntax.notation.is_pair() {
        return syntax.notation.read_pair(item);
    }
    let size = syntax.size.unwrap_or_default();
    let to = syntax.notation.read(item, size)?;
    size.contains(Position::from(to)).then_some(to)
}

/// `(3, 4)` and `[3 4]` are one move, though Python would print a list of two numbers so.
fn is_one_pair(value: Value<'_>, syntax: &Syntax) -> bool {
    if !syntax.notation.is_pair() || matches!(value, Value::Json([b'[', ..])) {
        return false;
    }
    let text = value.text();
    let is_list = text.contains(',') && text.trim_start().starts_with('[');
    !is_list && text.ends_with([')', ']']) && notation::parse_pair(&text).is_some()
}

/// The items of a list with one kind of separator, or with none where that leaves no doubt.
fn split_cells<'t>(text: &'t str, syntax: &Syntax) -> Vec<&'t str> {
    let text = text.trim();
    let has_one_digit_cells = syntax
        .size
        .is_some_and(|size| size.cells() <= MAX_ONE_DIGIT_CELLS);
    if let Some(separator) = text.matches([',', ';', '_']).next() {
        text.split_terminator(separator).collect()
    } else if text.is_empty() || text.contains(char::is_whitespace) {
        text.split_whitespace().collect()
    } else if syntax.notation == Notation::A1 {
        split_before_letters(text)
    } else if has_one_digit_cells && let Some(digits) = whole_digits(text) {
        digits.split_inclusive(|_| true).collect()
    } else {
        vec![text]
    }
}

fn split_before_letters(text: &str) -> Vec<&str> {
    let is_one_move =
        |before: &u8, after: &u8| !(before.is_ascii_digit() && after.is_ascii_alphabetic());
    let moves = text.as_bytes().chunk_by(is_one_move);
    moves.flat_map(str::from_utf8).collect()
}

pub fn not_a_move(place: &str, item: Value<'_>, syntax: &Syntax) -> Error {
    let found = excerpt(&item.text());
    let wanted = syntax.notation.describe(syntax.size.unwrap_or_default());
    let hint = match syntax.size {
        Some(size) => syntax.notation.hint_for(item, size),
        None if notation::pair(item).is_some() => "; --notation pair counts from 0".into(),
        None if has_bars(item.bytes()) || is_line_of_labels(item.bytes()) => AXES_HINT.into(),
        None => String::new(),
    };
    ErrorKind::InvalidMove.because(format!("{place} is {found}, not {wanted}{hint}"))
}
