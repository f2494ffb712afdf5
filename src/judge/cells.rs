//! Cells as an answer: one, or a list.

use super::form::parse_list;
use crate::record::{Notation, Value};
use crate::rules::{Move, Position, Size};

pub struct Cells {
    pub cells: Vec<Move>,
    /// It is written as a list, so it claims to be all of them.
    pub is_list: bool,
}

/// How some cells stand to the correct ones.
#[derive(PartialEq)]
pub enum Share {
    All,
    Part,
    /// One is wrong or there twice, or there is none.
    Wrong,
}

impl Cells {
    /// A list of pairs is read under any notation, since results always give pairs. They count
    /// from 1 under `pair1` alone.
    pub fn read(text: &str, notation: Notation, size: Size) -> Option<Self> {
        let read = |text: &str| notation.read(Value::Text(text.as_bytes()), size);
        if let Some(cell) = read(text) {
            return Some(Self {
                cells: vec![cell],
                is_list: false,
            });
        }
        let pairs = if notation.is_pair() {
            notation
        } else {
            Notation::Pair
        };
        let cells = if let Some(list) = parse_list(text) {
            let read_item = |item: &serde_json::Value| {
                let json = item.to_string();
                let item = Value::Json(json.as_bytes());
                notation.read(item, size).or_else(|| pairs.read(item, size))
            };
            list.as_array()?.iter().map(read_item).collect()
        } else {
            let words = text.split([',', ';', '_', ' ', '\t', '\n', '\r']);
            separated_pairs(text, pairs)
                .or_else(|| words.filter(|word| !word.is_empty()).map(read).collect())
        };
        Some(Self {
            cells: cells?,
            is_list: true,
        })
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.cells.iter().copied().map(Position::from)
    }

    /// `correct` is in reading order.
    pub fn share_of(&self, correct: &[Position]) -> Share {
        let mut given: Vec<Position> = self.positions().collect();
        given.sort();
        let are_distinct = given.is_sorted_by(|a, b| a < b);
        if given == correct {
            Share::All
        } else if are_distinct
            && !given.is_empty()
            && given.iter().all(|cell| correct.binary_search(cell).is_ok())
        {
            Share::Part
        } else {
            Share::Wrong
        }
    }
}

/// Reads `0,0;0,2` or `0,0 0,2`, as `--to csv` and `--to text` write them.
fn separated_pairs(text: &str, notation: Notation) -> Option<Vec<Move>> {
    let pairs: Vec<&str> = if text.contains(';') {
        text.split_terminator(';').collect()
    } else {
        text.split_whitespace().collect()
    };
    let read = |pair: &str| {
        let to = notation.read(Value::Text(pair.as_bytes()), Size::default());
        to.filter(|_| pair.contains(','))
    };
    (pairs.len() > 1).then(|| pairs.into_iter().map(read).collect())?
}
