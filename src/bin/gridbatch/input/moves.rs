//! Every spelling of a list of moves.

use gridbatch::{Error, ErrorKind};

use super::board::valid_array;
use crate::model::{Record, Value, notation};
use crate::quote::excerpt;

/// Appends a JSON array of pairs, or pairs between `;` or line breaks.
pub fn read_moves(value: Value<'_>, record: &mut Record<'_>) {
    let text = value.unescaped();
    match valid_array(value).or_else(|| valid_array(Value::Text(&text))) {
        Some(items) => items.for_each(|item| read_move(Value::Json(item), record)),
        None => read_separated_moves(&text, record),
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
