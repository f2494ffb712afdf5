//! What follows from a puzzle.

use serde::{Deserialize, Serialize};

use crate::rules::{Position, Size};

/// What a player can do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// Some hidden cell is a flower in no layout.
    Safe,
    /// Every hidden cell is a flower in every layout.
    Solved,
    /// Every hidden cell that could be opened may hold a flower.
    Guess,
}

/// The certain cells of a puzzle, and its chances if they were asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deduction {
    pub(super) size: Size,
    pub(super) safe: Vec<Position>,
    pub(super) flags: Vec<Position>,
    pub(super) is_all_certain: bool,
    /// The chance of each cell in reading order. It is empty if chances were not asked for.
    pub(super) chances: Vec<Option<f64>>,
}

impl Deduction {
    /// What a player can do next.
    pub fn state(&self) -> State {
        if !self.safe.is_empty() {
            State::Safe
        } else if self.is_all_certain {
            State::Solved
        } else {
            State::Guess
        }
    }

    /// The hidden cells that are a flower in no layout, in reading order.
    pub fn safe(&self) -> &[Position] {
        &self.safe
    }

    /// The hidden cells that are a flower in every layout, in reading order.
    pub fn flags(&self) -> &[Position] {
        &self.flags
    }

    /// The share of the layouts that have a flower in a hidden cell. It is 0 or 1 only if the cell
    /// is certain. Only [`Solver::chances`](super::Solver::chances) works these out.
    #[inline]
    pub fn chance(&self, at: Position) -> Option<f64> {
        if !self.size.contains(at) {
            return None;
        }
        *self.chances.get(at.row * self.size.columns + at.column)?
    }
}
