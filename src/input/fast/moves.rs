//! The gaps of a template that moves fill: a list of them, or a column for each.

use super::pattern::{ShortText, WORD};
use crate::input::lines::count_lines;
use crate::input::{ends_the_game, may_name_its_player, parse_move};
use crate::record::{Notation, Syntax, Value};
use crate::rules::Move;

pub struct MovesSlot {
    opening: ShortText,
    /// The text between a row and its column.
    inner: ShortText,
    /// The text between two moves.
    outer: ShortText,
    closing: ShortText,
    usual: Option<UsualMove>,
    notation: Notation,
    /// The line breaks between two moves. There are no others.
    pub line_breaks: u64,
}

impl MovesSlot {
    /// Learns the punctuation of a list. `moves` is what the format's reader made of `text`.
    pub fn learn(text: &[u8], moves: &[Move], notation: Notation) -> Option<Self> {
        // An object may have its column first.
        if text.contains(&b'{') {
            return None;
        }
        let mut runs = text
            .chunk_by(|a, b| is_in_number(*a) == is_in_number(*b))
            .peekable();
        let opening = runs
            .next_if(|run| !is_in_number(run[0]))
            .unwrap_or_default();
        let [inner, outer] = [runs.nth(1)?, runs.nth(1)?];
        let closing = runs
            .last()
            .filter(|run| !is_in_number(run[0]))
            .unwrap_or_default();
        // Alone, a move such as `[3,4]` would be a list of two numbers.
        let has_one_bracket = opening.iter().filter(|&&byte| byte == b'[').count() == 1;
        if has_one_bracket
            || [opening, inner, closing]
                .iter()
                .any(|run| run.contains(&b'\n'))
        {
            return None;
        }
        let slot = Self {
            opening: ShortText::new(opening)?,
            inner: ShortText::new(inner)?,
            outer: ShortText::new(outer)?,
            closing: ShortText::new(closing)?,
            usual: UsualMove::new(inner, outer),
            notation,
            line_breaks: count_lines(outer),
        };
        let padded = [text, &[0; WORD]].concat();
        let mut found = Vec::new();
        let is_right = slot.read(&padded, &mut found) == Some(text.len()) && found == moves;
        is_right.then_some(slot)
    }

    /// Appends the moves that `bytes` start with, and gives their length. There is at least one.
    pub fn read(&self, bytes: &[u8], moves: &mut Vec<Move>) -> Option<usize> {
        let start = moves.len();
        let length = self.read_pairs(bytes, moves)?;
        if self.notation != Notation::Pair {
            for to in &mut moves[start..] {
                *to = self.notation.move_of(*to)?;
            }
        }
        Some(length)
    }

    #[inline]
    fn read_pairs(&self, bytes: &[u8], moves: &mut Vec<Move>) -> Option<usize> {
        let mut rest = self.opening.skip(bytes)?;
        loop {
            while let Some((to, after)) = self.usual.as_ref().and_then(|usual| usual.split(rest)) {
                moves.push(to);
                rest = after;
            }
            let (row, after_row) = split_number(rest)?;
            let (column, after_move) = split_number(self.inner.skip(after_row)?)?;
            moves.push([row, column]);
            match self.outer.skip(after_move) {
                Some(next @ [first, ..]) if is_in_number(*first) => rest = next,
                _ => return Some(bytes.len() - self.closing.skip(after_move)?.len()),
            }
        }
    }
}

#[inline]
fn is_in_number(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'-'
}

/// Takes -1, and up to two digits. A third is no punctuation, so it sends the record to its reader.
#[inline]
fn split_number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let digit = |byte: &u8| i64::from(byte - b'0');
    match bytes {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            Some((10 * digit(tens) + digit(ones), rest))
        }
        [ones @ b'0'..=b'9', rest @ ..] => Some((digit(ones), rest)),
        [b'-', b'1', rest @ ..] => Some((-1, rest)),
        _ => None,
    }
}

/// A move of two single digits with the punctuation up to the next, read as one word.
struct UsualMove {
    /// The text, with zeros for the digits, of which only the high four bits are compared.
    text: ShortText,
    column_index: usize,
}

impl UsualMove {
    fn new(inner: &[u8], outer: &[u8]) -> Option<Self> {
        const LOW_HALF: u8 = 0xf;
        let mut text = ShortText::new(&[b"0", inner, b"0", outer].concat())?;
        let column_index = 1 + inner.len();
        let mut low_halves = [0; WORD];
        low_halves[0] = LOW_HALF;
        low_halves[column_index] = LOW_HALF;
        text.ignore(low_halves);
        Some(Self { text, column_index })
    }

    #[inline]
    fn split<'b>(&self, bytes: &'b [u8]) -> Option<(Move, &'b [u8])> {
        let word = bytes.first_chunk::<WORD>()?;
        let rest = self.text.skip(bytes)?;
        let digits = [word[0], word[self.column_index % WORD]];
        let is_usual = digits[0] <= b'9' && digits[1] <= b'9' && rest.first()?.is_ascii_digit();
        is_usual.then(|| (digits.map(|digit| i64::from(digit - b'0')), rest))
    }
}

pub struct MoveFieldsSlot<'a> {
    delimiter: u8,
    count: usize,
    syntax: &'a Syntax,
    /// The move that each digit is, since most fields are one.
    digits: [Option<Move>; 10],
}

impl<'a> MoveFieldsSlot<'a> {
    pub fn new(delimiter: u8, count: usize, syntax: &'a Syntax) -> Self {
        Self {
            delimiter,
            count,
            syntax,
            digits: std::array::from_fn(|digit| {
                parse_move(Value::Text(&[b'0' + digit as u8]), syntax)
            }),
        }
    }

    /// Appends the moves that `bytes` start with, and gives their length. There is at least one,
    /// since whether a row without any is a record depends on its other fields.
    #[inline]
    pub fn read(&self, bytes: &[u8], moves: &mut Vec<Move>) -> Option<usize> {
        let mut rest = bytes;
        let mut has_ended = false;
        for index in 0..self.count {
            if index > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            let length = rest
                .iter()
                .position(|&byte| byte == self.delimiter || byte < b' ')?;
            match rest.split_off(..length)? {
                field if ends_the_game(field) => has_ended = true,
                _ if has_ended => return None,
                &[digit @ b'0'..=b'9'] => moves.push(self.digits[usize::from(digit - b'0')]?),
                field if may_name_its_player(field) => return None,
                field => moves.push(parse_move(Value::Text(field), self.syntax)?),
            }
        }
        (!moves.is_empty()).then_some(bytes.len() - rest.len())
    }
}
