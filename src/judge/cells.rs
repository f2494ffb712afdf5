//! Cells as an answer: one, or a list.

use super::correct::Correct;
use super::form::parse_list;
use crate::games::Context;
use crate::record::{Notation, Value};
use crate::rules::{Move, Position, Size};

pub struct Cells {
    pub cells: Vec<Move>,
    /// The answer is written as a list, so it claims to be all the cells.
    pub is_list: bool,
}

/// How the given cells relate to the correct ones.
pub enum Share {
    All,
    /// The given cells are correct, but this many are missing.
    Part(usize),
    /// A cell is there twice, as in a one-hot vector.
    Repeats,
    /// A cell is wrong, or there is none.
    Wrong,
}

impl Cells {
    /// A list of pairs is read under any notation, since results always give pairs. They count
    /// from 1 under `pair1` alone.
    pub fn read(text: &str, notation: Notation, correct: &Correct) -> Option<Self> {
        let size = correct.context.size;
        let axes = correct.axes.filter(|_| notation == Notation::A1);
        let read_value = |value: Value<'_>| {
            let cell = notation.read(value, size)?;
            Some(axes.map_or(cell, |axes| axes.locate(cell)))
        };
        let read = |text: &str| read_value(Value::Text(text.as_bytes()));
        // A digit for each cell is a board, and not one large number.
        if text.len() == size.cells()
            && text.len() > 2
            && text.bytes().all(|byte| byte.is_ascii_digit())
        {
            return None;
        }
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
                read_value(item).or_else(|| pairs.read(item, size))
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

    /// Compares the cells with the `correct` ones, which are in reading order.
    pub fn share_of(&self, correct: &[Position]) -> Share {
        let mut given = self.cells.clone();
        given.sort();
        let is_correct = |&cell| correct.binary_search(&Position::from(cell)).is_ok();
        let are_correct = given.iter().all(is_correct);
        match correct.len().saturating_sub(given.len()) {
            _ if !given.is_sorted_by(|a, b| a < b) => Share::Repeats,
            0 if are_correct => Share::All,
            lacking if are_correct && !given.is_empty() => Share::Part(lacking),
            _ => Share::Wrong,
        }
    }

    /// Why one of the cells is no move, if so. `hint` says what may put a move off the board.
    pub fn why_illegal(&self, context: &Context, hint: &str) -> Option<String> {
        let is_illegal = |at: &Position| context.free_cells.binary_search(at).is_err();
        let mut positions = self.cells.iter().copied().map(Position::from);
        let at = positions.find(is_illegal)?;
        Some(if context.size.contains(at) {
            format!("a move to {at} is illegal, since that cell is not free")
        } else {
            format!("a move off the {} board is illegal{hint}", context.size)
        })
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
