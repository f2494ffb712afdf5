//! The gap of a template that a column for each move fills.

use crate::input::moves::{ends_the_game, parse_move};
use crate::record::{Syntax, Value};
use crate::rules::Move;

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
                field => moves.push(parse_move(Value::Text(field), self.syntax)?),
            }
        }
        (!moves.is_empty()).then_some(bytes.len() - rest.len())
    }
}
