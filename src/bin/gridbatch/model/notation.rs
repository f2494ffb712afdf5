//! How people write coordinates and sizes.

use gridbatch::{Error, Position, Size};

use super::value::Value;

/// A row and a column as they were written, so possibly outside any grid.
pub type Move = [i64; 2];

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

/// Reads `3,4`, `(3, 4)`, `[3, 4]` or `3 4`.
#[inline]
pub fn pair(value: Value<'_>) -> Option<Move> {
    match *value.bytes() {
        [row @ b'0'..=b'9', b',', column @ b'0'..=b'9']
        | [b'[', row @ b'0'..=b'9', b',', column @ b'0'..=b'9', b']'] => {
            Some([row, column].map(|digit| i64::from(digit - b'0')))
        }
        _ => parse_pair(&value.text()),
    }
}

pub fn parse_pair(text: &str) -> Option<Move> {
    let text = text.trim();
    let between = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
    let text = between('(', ')')
        .or_else(|| between('[', ']'))
        .unwrap_or(text)
        .trim();
    let (row, column) = text
        .split_once(',')
        .or_else(|| text.split_once(char::is_whitespace))?;
    Some([whole_number(row)?, whole_number(column)?])
}

/// A number too large to hold is still a whole number, and outside every grid.
fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, digits) = match text.strip_prefix(MINUS_SIGNS) {
        Some(digits) => (-1, digits),
        None => (1, text),
    };
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(sign * digits.parse().unwrap_or(i64::MAX))
}

/// Reads `10x10`, or a pair.
pub fn parse_size(text: &str) -> Option<Size> {
    let [rows, columns] = parse_pair(&text.replace(['x', 'X', '×'], ","))?;
    Some(Size::new(rows.try_into().ok()?, columns.try_into().ok()?))
}

/// Says which move an error is about.
pub fn at_move(index: usize, [row, column]: Move, error: Error) -> Error {
    let Some(detail) = error.detail() else {
        return error;
    };
    let number = index + 1;
    error.kind().because(format!(
        "move {number} goes to {row},{column}, but {detail}"
    ))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn single_digits_are_read_as_any_pair_is(text in r"[\[(]?[0-9:/][, ][0-9:/][\])]?") {
            prop_assert_eq!(pair(Value::Text(text.as_bytes())), parse_pair(&text));
        }
    }
}
