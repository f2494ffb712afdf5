//! Moves and their points.

use super::Field;
use crate::grid::set_bits;
use crate::{Error, ErrorKind, Position};

/// A game in progress. It destroys the cells of the field that it borrows.
#[derive(Debug)]
pub struct Game<'a> {
    field: &'a mut Field,
    position: Position,
    /// The place of `position` among the field's cells.
    index: usize,
    score: i64,
    destroyed: usize,
    moves: usize,
}

/// What one move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The destination of a hit, or the cell that a sweep left behind.
    centre: Position,
    /// A bit for each destroyed cell of the 3x3 block around the centre, in reading order.
    block: u16,
    points: i64,
}

const HIT_POINTS: i64 = -3;
const CENTRE: u16 = 1 << 4;

impl<'a> Game<'a> {
    /// Puts the player on `start`, which must be an empty cell.
    pub fn new(field: &'a mut Field, start: Position) -> Result<Self, Error> {
        field.check_start(start)?;
        Ok(Self {
            index: field.index(start),
            field,
            position: start,
            score: 0,
            destroyed: 0,
            moves: 0,
        })
    }

    /// Moves the player to any cell of the field. A move onto a mine destroys that cell, for -3
    /// points. Any other destroys the mine cells around the cell left behind, for a point each.
    ///
    /// A move outside the field is refused, and changes nothing.
    #[inline(always)]
    pub fn step(&mut self, to: Position) -> Result<Step, Error> {
        let size = self.field.size();
        if !size.contains(to) {
            return Err(
                ErrorKind::InvalidMove.because(format!("the cell is outside the {size} field"))
            );
        }
        let (from, target) = (self.index, self.field.index(to));
        let (step, destroyed) = if std::mem::take(&mut self.field.cells[target]) != 0 {
            (
                Step {
                    centre: to,
                    block: CENTRE,
                    points: HIT_POINTS,
                },
                1,
            )
        } else {
            // The player's own cell is always empty, so the whole block can go.
            let (stride, mut block, mut swept) = (size.columns + 2, 0, 0);
            let around = &mut self.field.cells[from - stride - 1..][..2 * stride + 3];
            for row in 0..3 {
                for (column, cell) in around[row * stride..row * stride + 3]
                    .iter_mut()
                    .enumerate()
                {
                    let mined = std::mem::take(cell) != 0;
                    block |= u16::from(mined) << (row * 3 + column);
                    swept += usize::from(mined);
                }
            }
            (
                Step {
                    centre: self.position,
                    block,
                    points: swept as i64,
                },
                swept,
            )
        };
        self.field.cells_left -= destroyed;
        self.destroyed += destroyed;
        self.score += step.points;
        self.moves += 1;
        (self.position, self.index) = (to, target);
        Ok(step)
    }

    /// Whether no mine cell is left, which ends the game.
    #[inline]
    pub fn is_cleared(&self) -> bool {
        self.field.cells_left == 0
    }

    /// The field as it is now.
    pub fn field(&self) -> &Field {
        self.field
    }

    /// Where the player stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The points so far.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The mine cells destroyed so far, in either way.
    pub fn destroyed(&self) -> usize {
        self.destroyed
    }

    /// The moves made so far.
    pub fn moves_played(&self) -> usize {
        self.moves
    }
}

impl Step {
    /// What the move added to the score.
    pub fn points(self) -> i64 {
        self.points
    }

    /// Whether the player stepped on a mine.
    pub fn is_hit(self) -> bool {
        self.block == CENTRE
    }

    /// The cells that the move destroyed, in reading order.
    pub fn destroyed(self) -> impl Iterator<Item = Position> {
        let Position { row, column } = self.centre;
        set_bits(self.block.into())
            .map(move |bit| Position::new(row + bit / 3 - 1, column + bit % 3 - 1))
    }
}
