//! How people write coordinates and sizes.

use super::move_object::MoveObject;
use super::number::whole_number;
use super::value::Value;
use crate::record::json::{Items, python};
#[cfg(feature = "cli")]
use crate::rules::Position;
use crate::rules::minefield::QUIT;
use crate::rules::{Move, Size};

const LETTERS: i64 = 26;

/// How a move is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Notation {
    /// A row and a column from 0: the middle of the top row of 3x3 is 0,1
    #[default]
    Pair,
    /// Row and column from 1: that cell is 1,2
    Pair1,
    /// The number of the cell in reading order, from 0: that cell is 1
    Cell0,
    /// The number of the cell from 1: that cell is 2
    Cell1,
    /// A letter for the column, and the row from 1 at the top: that cell is b1
    A1,
}

impl Notation {
    /// The hint for a move that may be in another notation. It is appended to an error's detail.
    pub(crate) const HINT: &str = "; --notation says how moves are written";

    /// Reads one move, which may be off a board of this size.
    #[inline]
    pub(crate) fn read(self, value: Value<'_>, size: Size) -> Option<Move> {
        match self {
            Self::Pair => pair(value),
            Self::Pair1 => Some(pair(value)?.map(|number| number - 1)),
            Self::Cell0 => numbered_cell(coordinate(value)?, size),
            Self::Cell1 => numbered_cell(coordinate(value)?.saturating_sub(1), size),
            Self::A1 => lettered_cell(value.unescaped().trim_ascii())
                .or_else(|| MoveObject::read(&value.text(), |object| self.read_object(object))),
        }
    }

    /// Reads the usual spellings of a move on the board. Any other is left to [`Self::read`].
    #[inline(always)]
    pub(crate) fn read_short(self, text: &[u8], size: Size) -> Option<Move> {
        let to = match self {
            Self::Pair | Self::Pair1 => return self.move_of(short_pair(text)?),
            Self::Cell0 => numbered_cell(short_number(text)?, size)?,
            Self::Cell1 => numbered_cell(short_number(text)? - 1, size)?,
            Self::A1 => short_lettered_cell(text)?,
        };
        size.contains(to.into()).then_some(to)
    }

    /// Reads an object that names its row and its column.
    #[inline]
    pub(crate) fn read_object(self, object: &MoveObject<'_>) -> Option<Move> {
        let [row, column] = object.coordinates()?;
        match self {
            Self::Pair | Self::Pair1 => self.move_of([coordinate(row)?, coordinate(column)?]),
            Self::A1 => Some([coordinate(row)? - 1, letter_column(column)?]),
            Self::Cell0 | Self::Cell1 => None,
        }
    }

    /// A cell of a board of up to 26 columns, as this notation writes it.
    #[cfg(feature = "cli")]
    pub(crate) fn write(self, Position { row, column }: Position, size: Size) -> serde_json::Value {
        let number = row * size.columns + column;
        match self {
            Self::Pair => [row, column].into(),
            Self::Pair1 => [row + 1, column + 1].into(),
            Self::Cell0 => number.into(),
            Self::Cell1 => (number + 1).into(),
            Self::A1 => format!("{}{}", char::from(b'a' + column as u8), row + 1).into(),
        }
    }

    pub(crate) fn is_pair(self) -> bool {
        matches!(self, Self::Pair | Self::Pair1)
    }

    /// The move that a pair stands for, unless it is too low to count from 1.
    #[inline]
    pub(crate) fn move_of(self, pair: Move) -> Option<Move> {
        if self != Self::Pair1 || pair == QUIT {
            return Some(pair);
        }
        let counts_from_one = pair.iter().all(|&number| number >= 1);
        counts_from_one.then(|| pair.map(|number| number - 1))
    }

    /// Reads a cell that is a pair under every notation, such as a start.
    #[inline]
    pub(crate) fn read_pair(self, value: Value<'_>) -> Option<Move> {
        self.move_of(pair(value)?)
    }

    /// What such a cell looks like, for a message.
    pub(crate) fn describe_pair(self) -> &'static str {
        match self {
            Self::Pair1 => "a row and a column from 1, such as 3,4; --notation pair counts from 0",
            _ => "a row and a column, such as 3,4",
        }
    }

    /// A hint for a pair that is off the board, if another way of counting would explain it.
    pub(crate) fn hint(self, to: Move, size: Size) -> Option<String> {
        let [row, column] = to;
        match self {
            _ if size.contains(to.into()) => None,
            Self::Pair1 if to != QUIT => Some(format!(
                "; counting from 1, it is written {},{}",
                row + 1,
                column + 1
            )),
            _ => self.fitting(Value::Text(format!("{row},{column}").as_bytes()), size),
        }
    }

    /// A hint for a move as it was written.
    pub(crate) fn hint_for(self, written: Value<'_>, size: Size) -> String {
        self.fitting(written, size).unwrap_or(Self::HINT.into())
    }

    /// Names the other notations that put a move on the board.
    fn fitting(self, written: Value<'_>, size: Size) -> Option<String> {
        let all = [
            (Self::Pair, "pair"),
            (Self::Pair1, "pair1"),
            (Self::Cell0, "cell0"),
            (Self::Cell1, "cell1"),
            (Self::A1, "a1"),
        ];
        let fits = |other: Self| {
            other
                .read(written, size)
                .is_some_and(|to| size.contains(to.into()))
        };
        let fitting = all
            .iter()
            .filter(|&&(other, _)| other != self && fits(other));
        let names: Vec<&str> = fitting.map(|&(_, name)| name).collect();
        let hint = format!("; it would fit --notation {}", names.join(" or "));
        (!names.is_empty()).then_some(hint)
    }

    /// What a move looks like on a board of this size, for a message.
    pub(crate) fn describe(self, size: Size) -> String {
        match self {
            Self::Pair => "two whole numbers such as 3,4".into(),
            Self::Pair1 => "two whole numbers from 1 such as 3,4".into(),
            Self::Cell0 => format!("a cell from 0 to {}", size.cells().saturating_sub(1)),
            Self::Cell1 => format!("a cell from 1 to {}", size.cells()),
            Self::A1 => format!("a cell of the {size} board such as b1"),
        }
    }
}

#[inline]
fn numbered_cell(index: i64, size: Size) -> Option<Move> {
    let columns = size.columns as i64;
    Some([
        index.checked_div_euclid(columns)?,
        index.rem_euclid(columns),
    ])
}

/// Reads one letter and up to two digits.
#[inline(always)]
fn short_lettered_cell(text: &[u8]) -> Option<Move> {
    let (letter, digits) = text.split_first()?;
    let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
    let row = short_number(digits).filter(|_| i64::from(column) < LETTERS)?;
    Some([row - 1, column.into()])
}

/// Reads one or two digits, without a branch on which it is.
#[inline(always)]
fn short_number(digits: &[u8]) -> Option<i64> {
    let [first, last] = [digits.first()?, digits.last()?].map(|digit| digit.wrapping_sub(b'0'));
    let tens = i64::from(first) * (digits.len() as i64 - 1);
    ((first < 10) & (last < 10) & (digits.len() <= 2)).then_some(10 * tens + i64::from(last))
}

/// Reads `3,4`, `[3, 4]`, `(3, 4)` or `3 4` with short numbers.
#[inline(always)]
fn short_pair(text: &[u8]) -> Option<Move> {
    let ([b'[', inside @ .., b']'] | [b'(', inside @ .., b')'] | inside) = text;
    let (row, rest) = inside.split_at_checked(1 + usize::from(inside.get(1)?.is_ascii_digit()))?;
    let ([b',', b' ', column @ ..] | [b',' | b' ', column @ ..]) = rest else {
        return None;
    };
    Some([short_number(row)?, short_number(column)?])
}

fn lettered_cell(text: &[u8]) -> Option<Move> {
    let digits_start = text.iter().position(|byte| !byte.is_ascii_alphabetic())?;
    let (letters, digits) = text.split_at(digits_start);
    if !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let row = coordinate(Value::Text(digits))? - 1;
    Some([row, letter_column(Value::Text(letters))?])
}

/// The index of the column `a`, `b` and so on. After `z` comes `aa`, as in a spreadsheet.
fn letter_column(letters: Value<'_>) -> Option<i64> {
    // `null` and `true` are letters too.
    if matches!(letters, Value::Json(json) if !json.starts_with(b"\"")) {
        return None;
    }
    let mut number = 0i64;
    for letter in letters.unescaped().trim_ascii() {
        let letter = letter
            .is_ascii_alphabetic()
            .then(|| letter.to_ascii_lowercase())?;
        number = number
            .saturating_mul(LETTERS)
            .saturating_add(i64::from(letter - b'a') + 1);
    }
    (number > 0).then(|| number - 1)
}

/// Reads `3,4`, `(3, 4)`, `[3, 4]`, `3 4` or `{"row":3,"col":4}`.
#[inline]
pub fn pair(value: Value<'_>) -> Option<Move> {
    short_pair(value.plain_bytes()).or_else(|| parse_pair(&value.text()))
}

pub fn parse_pair(text: &str) -> Option<Move> {
    let text = text.trim();
    typed_pair(text)
        .or_else(|| listed_pair(text))
        .or_else(|| MoveObject::read(text, |object| Notation::Pair.read_object(object)))
}

fn typed_pair(text: &str) -> Option<Move> {
    let between = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
    let text = between('(', ')')
        .or_else(|| between('[', ']'))
        .unwrap_or(text)
        .trim();
    let (row, column) = text
        .split_once(',')
        .or_else(|| text.split_once(char::is_whitespace))?;
    Some([parse_coordinate(row)?, parse_coordinate(column)?])
}

/// Reads a list of two items that are more than bare numbers, such as `["3", "4"]`.
fn listed_pair(text: &str) -> Option<Move> {
    let json = python::list_to_json(text)?;
    let items: Vec<&[u8]> = Items::new(json.as_bytes())?.collect();
    let [row, column] = items[..] else {
        return None;
    };
    Some([
        coordinate(Value::Json(row))?,
        coordinate(Value::Json(column))?,
    ])
}

#[inline]
fn coordinate(value: Value<'_>) -> Option<i64> {
    let ([digits @ .., b'.', b'0'] | digits) = value.bytes();
    short_number(digits).or_else(|| parse_coordinate(&value.text()))
}

/// A number too large to hold is outside every grid.
fn parse_coordinate(text: &str) -> Option<i64> {
    let largest = i128::from(i64::MAX);
    Some(whole_number(text)?.clamp(-largest, largest) as i64)
}

/// Reads `10x10`, or a pair.
pub fn parse_size(text: &str) -> Option<Size> {
    let [rows, columns] = parse_pair(&text.replace(['x', 'X', '×'], ","))?;
    Some(Size::new(rows.try_into().ok()?, columns.try_into().ok()?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn a_short_pair_is_read_as_any_pair_is(text in r"[\[(]?[0-9:/]{1,3}[, ]{1,2}[0-9:/]{1,3}[\])]?") {
            prop_assert_eq!(pair(Value::Text(text.as_bytes())), parse_pair(&text));
        }

        #[test]
        fn a_short_number_is_read_as_any_number_is(text in r"[0-9:/]{0,3}(\.[01])?") {
            prop_assert_eq!(coordinate(Value::Text(text.as_bytes())), parse_coordinate(&text));
        }

        #[test]
        fn a_short_cell_is_read_as_any_cell_is(text in r"[@AZ\[`az{][0-9:/]{0,2}") {
            prop_assert_eq!(short_lettered_cell(text.as_bytes()), lettered_cell(text.as_bytes()));
        }
    }
}
