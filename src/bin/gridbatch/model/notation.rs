//! How people write moves, sizes and orientations.

use gridbatch::minefield::Orientation;
use gridbatch::{Error, ErrorKind, Position, Size};
use serde_json::value::RawValue;

use super::Value;

/// A row and a column as they were written, so possibly outside any grid.
pub type Move = [i64; 2];

pub const QUIT: Move = [-1, -1];

/// The mend for an unknown cell, to follow the cause.
pub const SYMBOLS_HINT: &str = "; --symbols FROM=TO maps other cells";

/// What word processors and web pages put in place of `-`.
const MINUS_SIGNS: [char; 13] = [
    '-', '\u{ad}', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}',
    '\u{2043}', '\u{2212}', '\u{fe58}', '\u{fe63}', '\u{ff0d}',
];

/// A negative coordinate becomes one that is outside every grid.
#[inline]
pub fn position([row, column]: Move) -> Position {
    let index = |number: i64| usize::try_from(number.cast_unsigned()).unwrap_or(usize::MAX);
    Position::new(index(row), index(column))
}

pub fn move_to(at: Position) -> Move {
    [at.row as i64, at.column as i64]
}

/// A number too large to hold is still a whole number, and outside every grid.
fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, digits) = text
        .strip_prefix(MINUS_SIGNS)
        .map_or((1, text), |digits| (-1, digits));
    let whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    whole.then(|| sign * digits.parse().unwrap_or(i64::MAX))
}

/// `3,4`, `(3, 4)`, `[3, 4]` or `3 4`.
pub fn pair(text: &str) -> Option<Move> {
    if let Some((pair, [])) = quick_numbers(text.as_bytes()) {
        return Some(pair);
    }
    let text = text.trim();
    let inside = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
    let text = inside('(', ')')
        .or_else(|| inside('[', ']'))
        .unwrap_or(text)
        .trim();
    let (row, column) = text
        .split_once(',')
        .or_else(|| text.split_once(char::is_whitespace))?;
    Some([whole_number(row)?, whole_number(column)?])
}

#[inline]
pub fn pair_value(value: Value<'_>) -> Option<Move> {
    match quick_pair(value.bytes()) {
        Some((pair, [])) => Some(pair),
        _ => pair(&value.text()),
    }
}

/// `10x10`, or a pair.
pub fn size(text: &str) -> Option<Size> {
    let [rows, columns] = pair(&text.replace(['x', 'X', '×'], ","))?;
    Some(Size::new(rows.try_into().ok()?, columns.try_into().ok()?))
}

pub fn orientation(text: &str) -> Option<Orientation> {
    match text.trim().to_ascii_lowercase().as_str() {
        "horizontal" => Some(Orientation::Horizontal),
        "vertical" => Some(Orientation::Vertical),
        _ => None,
    }
}

/// Replaces `moves` with a JSON array of pairs, or with pairs between `;` or line breaks.
#[inline]
pub fn read_moves(value: Value<'_>, moves: &mut Vec<Move>) -> Result<(), Error> {
    moves.clear();
    if quick_moves(value.bytes(), moves).is_none() {
        *moves = plain_moves(value)?;
    }
    Ok(())
}

fn plain_moves(value: Value<'_>) -> Result<Vec<Move>, Error> {
    let text = value.text();
    let read = |(index, item): (usize, &str)| {
        pair(item).ok_or_else(|| not_a_move(&format!("move {}", index + 1), item))
    };
    if text.trim_start().starts_with('[')
        && let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(&text)
    {
        return items
            .iter()
            .enumerate()
            .map(|(index, item)| read((index, &Value::Json(item.get().as_bytes()).text())))
            .collect();
    }
    text.split([';', '\n'])
        .filter(|item| !item.trim().is_empty())
        .enumerate()
        .map(read)
        .collect()
}

pub fn not_a_move(place: &str, text: &str) -> Error {
    ErrorKind::InvalidMove.because(format!(
        "{place} is {}, not two whole numbers such as 3,4",
        excerpt(text)
    ))
}

/// Says which move an error is about.
pub fn at_move(index: usize, [row, column]: Move, error: Error) -> Error {
    match error.detail() {
        Some(detail) => error.kind().because(format!(
            "move {} goes to {row},{column}, but {detail}",
            index + 1
        )),
        None => error,
    }
}

/// The start of a text from the input, quoted for a message.
pub fn excerpt(text: &str) -> String {
    let (start, more) = text
        .char_indices()
        .nth(40)
        .map_or((text, ""), |(end, _)| (&text[..end], "..."));
    format!(
        "'{}'{more}",
        start.escape_debug().to_string().replace("\\\"", "\"")
    )
}

/// Takes arrays as programs write them, and leaves the rest to [`plain_moves`].
#[inline]
fn quick_moves(bytes: &[u8], moves: &mut Vec<Move>) -> Option<()> {
    let mut rest = bytes.strip_prefix(b"[")?;
    loop {
        while let Some((pair, length)) = digit_pair(rest) {
            moves.push(pair);
            rest = &rest[length..];
        }
        let (pair, after) = quick_pair(rest)?;
        moves.push(pair);
        if let b"]" = after {
            return Some(());
        }
        rest = after_comma(after)?;
    }
}

/// The commonest item of a list of moves, `[3,4],` or `[3, 4], `, read as one word. Also gives its length.
#[inline(always)]
pub fn digit_pair(bytes: &[u8]) -> Option<(Move, usize)> {
    let word = u64::from_le_bytes(*bytes.first_chunk()?);
    let read = |form: &[u8; 8], length: usize, second: u32| {
        let differences = (word ^ u64::from_le_bytes(*form)) & u64::MAX >> (64 - 8 * length);
        // Each digit differs from `0` by at most 9, so adding 6 does not carry out of its low half.
        let ones = 1 << 8 | 1 << second;
        let pair = [(differences >> 8) as u8, (differences >> second) as u8].map(i64::from);
        ((differences | differences.wrapping_add(6 * ones)) & !(0xf * ones) == 0)
            .then_some((pair, length))
    };
    if bytes[3] == b' ' {
        read(b"[0, 0], ", 8, 32)
    } else {
        read(b"[0,0],  ", 6, 24)
    }
}

#[inline(always)]
fn quick_pair(bytes: &[u8]) -> Option<(Move, &[u8])> {
    let (pair, rest) = quick_numbers(bytes.strip_prefix(b"[")?)?;
    Some((pair, rest.strip_prefix(b"]")?))
}

#[inline(always)]
fn quick_numbers(bytes: &[u8]) -> Option<(Move, &[u8])> {
    let (row, rest) = quick_number(bytes)?;
    let (column, rest) = quick_number(after_comma(rest)?)?;
    Some(([row, column], rest))
}

#[inline(always)]
fn quick_number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    match bytes {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            Some((i64::from((tens - b'0') * 10 + (ones - b'0')), rest))
        }
        [ones @ b'0'..=b'9', rest @ ..] => Some((i64::from(ones - b'0'), rest)),
        [b'-', b'1', rest @ ..] => Some((-1, rest)),
        _ => None,
    }
}

#[inline(always)]
fn after_comma(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b',', b' ', rest @ ..] | [b',', rest @ ..] => Some(rest),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn the_quick_reader_agrees_with_the_plain_one(text in r"\[(\[-?[0-9]{1,3}, ?[-0-9.]{1,2}\], ?){0,2}\[[0-9]{1,2},[0-9]\][\] ]") {
            let (value, mut moves) = (Value::Text(text.as_bytes()), vec![QUIT]);
            prop_assert_eq!(read_moves(value, &mut moves).map(|()| moves), plain_moves(value));
        }
    }
}
