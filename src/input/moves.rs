//! Every spelling of a list of moves.

use super::board::{AXES_HINT, has_bars, is_line_of_labels};
use super::parser::Parser;
use crate::record::json::scan;
use crate::record::masks::{BLOCK, find_any};
use crate::record::{
    MoveObject, Mover, Notation, Record, Syntax, Value, excerpt, notation, whole_digits,
};
use crate::rules::{Error, ErrorKind, Move, Position};

/// On a board of up to this many cells, each cell's number has one digit.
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

    /// Reads the JSON at `start` in one pass and gives its end, if it is a list of moves on one line.
    /// The record has no moves before, and has none after `None`.
    pub fn read_sound_moves(
        self,
        list: &'a [u8],
        start: usize,
        record: &mut Record<'a>,
    ) -> Option<usize> {
        let syntax = self.syntax();
        let end = scan::items::<false>(
            list,
            start,
            #[inline(always)]
            |start| {
                let mut object = MoveObject::default();
                let (to, end) = if let Some(end) = object.scan(list, start) {
                    let move_index = record.moves.len();
                    let cells = object
                        .movers()
                        .filter_map(|mover| self.options.cells.read(mover));
                    cells.for_each(|cell| record.movers.push(Mover { move_index, cell }));
                    (
                        on_the_board(syntax.notation.read_object(&object)?, syntax)?,
                        end,
                    )
                } else {
                    let end = scan::skip_value::<false>(list, start)?;
                    let item = Some(&list[start..end])
                        .filter(|item| !matches!(item, [b'"', ..] if may_name_its_player(item)))?;
                    (parse_move(Value::Json(item), syntax)?, end)
                };
                record.moves.push(to);
                Some(end)
            },
        );
        if end.is_none() {
            record.moves.clear();
            record.movers.clear();
        }
        end
    }

    /// Appends moves that have no brackets around them all.
    pub fn read_separated_moves(self, text: &[u8], record: &mut Record<'a>) {
        let syntax = self.syntax();
        if syntax.notation.is_pair() {
            let items = text.split(|&byte| byte == b';' || byte == b'\n');
            let is_blank = |item: &[u8]| {
                !item.first().is_some_and(u8::is_ascii_graphic)
                    && Value::Text(item).text().trim().is_empty()
            };
            items
                .filter(|item| !is_blank(item))
                .for_each(|item| self.read_text_move(item, record));
        } else if let Some(separator) = sole_separator(text) {
            each_word(
                text,
                separator,
                #[inline(always)]
                |item| self.read_text_move(item, record),
            );
        } else {
            let read = |item: &str| self.read_text_move(item.as_bytes(), record);
            split_cells(&String::from_utf8_lossy(text), syntax, read);
        }
    }

    #[inline(always)]
    fn read_text_move(self, item: &[u8], record: &mut Record<'_>) {
        let Syntax { notation, size, .. } = self.syntax();
        match notation.read_short(item, size.unwrap_or_default()) {
            Some(to) if record.moves_fault.is_none() => record.moves.push(to),
            _ => self.read_move(Value::Text(item), record),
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
                self.read_text_move(field, record);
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

    /// Appends one move. After a move that cannot be read, the rest are dropped.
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
#[inline(always)]
pub fn parse_move(item: Value<'_>, syntax: &Syntax) -> Option<Move> {
    let short = syntax
        .notation
        .read_short(item.plain_bytes(), syntax.size.unwrap_or_default());
    short.or_else(|| parse_any_move(item, syntax))
}

#[inline(never)]
fn parse_any_move(item: Value<'_>, syntax: &Syntax) -> Option<Move> {
    if syntax.notation.is_pair() {
        return syntax.notation.read_pair(item);
    }
    on_the_board(
        syntax
            .notation
            .read(item, syntax.size.unwrap_or_default())?,
        syntax,
    )
}

#[inline]
fn on_the_board(to: Move, syntax: &Syntax) -> Option<Move> {
    let size = syntax.size.unwrap_or_default();
    (syntax.notation.is_pair() || size.contains(Position::from(to))).then_some(to)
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

/// The byte between the items, if the text is nothing but letters and digits with one of those between them.
fn sole_separator(text: &[u8]) -> Option<u8> {
    let separator = *text.iter().find(|byte| !byte.is_ascii_alphanumeric())?;
    let is_odd = |byte: u8, next: u8| {
        let is_separator = byte == separator;
        !is_separator & !byte.is_ascii_alphanumeric() | is_separator & (next == separator)
    };
    // Without a branch on any byte, the compiler makes vector code of this.
    let pairs = text.iter().zip(&text[1..]);
    let has_odd = pairs.fold(false, |found, (&byte, &next)| found | is_odd(byte, next));
    let has_items_at_ends =
        text.first()?.is_ascii_alphanumeric() && text.last()?.is_ascii_alphanumeric();
    (b" ,;_".contains(&separator) && has_items_at_ends && !has_odd).then_some(separator)
}

/// Passes on the words between separators. Masks find them, since a loop over bytes would be
/// mispredicted at each word whose length differs from the last.
#[inline(always)]
fn each_word(text: &[u8], separator: u8, mut take: impl FnMut(&[u8])) {
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    let mut last = [separator; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let mut start = 0;
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        let used = text.len() - index * BLOCK;
        let mut ends = find_any(block, [separator]) & u64::MAX >> (BLOCK - 1).saturating_sub(used);
        while ends != 0 {
            let end = index * BLOCK + ends.trailing_zeros() as usize;
            take(&text[start..end]);
            start = end + 1;
            ends &= ends - 1;
        }
    }
}

/// Passes on the items of a list with one kind of separator, or with none where that leaves no doubt.
fn split_cells(text: &str, syntax: &Syntax, mut take: impl FnMut(&str)) {
    let text = text.trim();
    let has_one_digit_cells = syntax
        .size
        .is_some_and(|size| size.cells() <= MAX_ONE_DIGIT_CELLS);
    let split_where =
        |is_boundary: &dyn Fn(u8, u8) -> bool, text: &str, take: &mut dyn FnMut(&str)| {
            let mut start = 0;
            for item in text
                .as_bytes()
                .chunk_by(|&before, &after| !is_boundary(before, after))
            {
                take(&text[start..start + item.len()]);
                start += item.len();
            }
        };
    if let Some(separator) = text.bytes().find(|byte| matches!(byte, b',' | b';' | b'_')) {
        text.split_terminator([char::from(separator)])
            .for_each(take);
    } else if text.is_empty() || text.contains(char::is_whitespace) {
        text.split_whitespace().for_each(take);
    } else if syntax.notation == Notation::A1 {
        split_where(
            &|before, after| before.is_ascii_digit() && after.is_ascii_alphabetic(),
            text,
            &mut take,
        );
    } else if has_one_digit_cells && let Some(digits) = whole_digits(text) {
        split_where(&|_, _| true, digits, &mut take);
    } else {
        take(text);
    }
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
