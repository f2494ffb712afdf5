//! Every spelling of a list of moves.

use gridbatch::{Error, ErrorKind};

use super::board::valid_array;
use super::context::Context;
use crate::model::notation::{self, Move};
use crate::model::{Record, Value};
use crate::quote::excerpt;

impl Context<'_> {
    /// Appends a JSON array of pairs, or pairs between `;` or line breaks.
    pub fn read_moves(self, value: Value<'_>, record: &mut Record<'_>) {
        let count = record.moves.len();
        if self.options.fast_path.is_on() && read_digit_pairs(value.bytes(), &mut record.moves) {
            return;
        }
        record.moves.truncate(count);
        let text = value.unescaped();
        match valid_array(Value::Text(&text)) {
            Some(items) => items.for_each(|item| read_move(Value::Json(item), record)),
            None => read_separated_moves(&text, record),
        }
    }
}

/// Appends pairs between `;` or line breaks.
pub fn read_separated_moves(text: &[u8], record: &mut Record<'_>) {
    for item in text.split(|&byte| byte == b';' || byte == b'\n') {
        let item = Value::Text(item);
        match notation::pair(item) {
            Some(to) => record.moves.push(to),
            None if item.text().trim().is_empty() => {}
            None => refuse_move(item, record),
        }
    }
}

fn read_move(item: Value<'_>, record: &mut Record<'_>) {
    match notation::pair(item) {
        Some(to) => record.moves.push(to),
        None => refuse_move(item, record),
    }
}

fn refuse_move(item: Value<'_>, record: &mut Record<'_>) {
    let number = record.moves.len() + 1;
    record
        .moves_fault
        .get_or_insert_with(|| not_a_move(&format!("move {number}"), item));
}

pub fn not_a_move(place: &str, item: Value<'_>) -> Error {
    let found = excerpt(&item.text());
    ErrorKind::InvalidMove.because(format!(
        "{place} is {found}, not two whole numbers such as 3,4"
    ))
}

/// Reads an array such as `[[3,4],[0,1]]` or `[[3, 4], [0, 1]]`, and says whether it was one.
fn read_digit_pairs(json: &[u8], moves: &mut Vec<Move>) -> bool {
    let Some(mut rest) = json.strip_prefix(b"[") else {
        return false;
    };
    while let Some((to, after)) = split_digit_pair(rest) {
        moves.push(to);
        match after {
            [b',', b' ', next @ ..] | [b',', next @ ..] => rest = next,
            _ => return after == b"]",
        }
    }
    false
}

/// The move, and what follows it, if the text starts with one such as `[3,4]` or `[3, 4]`.
#[inline]
pub fn split_digit_pair(text: &[u8]) -> Option<(Move, &[u8])> {
    let ([b'[', row, b',', b' ', column, b']', rest @ ..]
    | [b'[', row, b',', column, b']', rest @ ..]) = text
    else {
        return None;
    };
    if !row.is_ascii_digit() || !column.is_ascii_digit() {
        return None;
    }
    Some(([row, column].map(|digit| i64::from(digit - b'0')), rest))
}
