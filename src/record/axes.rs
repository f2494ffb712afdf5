//! The labels around a drawn board, which give a cell such as `c3` its meaning.

use crate::rules::Move;

#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub rows: Axis,
    pub columns: Axis,
}

/// Labels that count up or down by one.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub has_letters: bool,
    /// The lowest label. The letter `a` counts as 1.
    pub lowest: i64,
    pub length: usize,
    /// The lowest label is at the bottom or on the right, as the ranks of a chess board are.
    pub is_reversed: bool,
}

impl Axes {
    /// The cell that these labels name. `cell` is what `a1` notation gives without labels: its
    /// number and its letter, both from 0.
    pub fn locate(self, [number, letter]: Move) -> Move {
        let Self { rows, columns } = self;
        if rows.has_letters && !columns.has_letters {
            return [rows.index(letter), columns.index(number)];
        }
        // A number finds no label among letters, nor a letter among numbers, so each then counts from the top left.
        let row = if rows.has_letters {
            number
        } else {
            rows.index(number)
        };
        let column = if columns.has_letters {
            columns.index(letter)
        } else {
            letter
        };
        [row, column]
    }
}

impl Axis {
    /// Where the label `label_from_zero + 1` stands. The index is off the board if there is no such label.
    fn index(self, label_from_zero: i64) -> i64 {
        let steps = label_from_zero.saturating_sub(self.lowest - 1);
        if self.is_reversed {
            (self.length as i64 - 1).saturating_sub(steps)
        } else {
            steps
        }
    }
}
