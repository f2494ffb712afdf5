//! Moves and their points.

use super::field::Field;
use crate::rules::bits::set_bits;
use crate::rules::{Error, ErrorKind, Position};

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
/// The side of the block of cells that a sweep covers.
const BLOCK_SIDE: usize = 3;
const CENTRE: u16 = 1 << (BLOCK_SIDE + 1);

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
        let target = self.field.index(to);
        let is_hit = std::mem::take(&mut self.field.cells[target]) != 0;
        let step = if is_hit {
            Step {
                centre: to,
                block: CENTRE,
                points: HIT_POINTS,
            }
        } else {
            self.sweep()
        };
        let destroyed = if is_hit { 1 } else { step.points as usize };
        self.field.cells_left -= destroyed;
        self.destroyed += destroyed;
        self.score += step.points;
        self.moves += 1;
        self.position = to;
        self.index = target;
        Ok(step)
    }

    /// Empties the block around the player, whose own cell is always empty.
    #[inline(always)]
    fn sweep(&mut self) -> Step {
        let stride = self.field.stride();
        let corner = self.index - stride - 1;
        let around = &mut self.field.cells[corner..][..2 * stride + BLOCK_SIDE];
        let mut block = 0;
        let mut points = 0;
        for row in 0..BLOCK_SIDE {
            let cells = &mut around[row * stride..][..BLOCK_SIDE];
            for (column, cell) in cells.iter_mut().enumerate() {
                let is_mined = std::mem::take(cell) != 0;
                block |= u16::from(is_mined) << (row * BLOCK_SIDE + column);
                points += i64::from(is_mined);
            }
        }
        Step {
            centre: self.position,
            block,
            points,
        }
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
        set_bits(self.block.into()).map(move |bit| {
            Position::new(row + bit / BLOCK_SIDE - 1, column + bit % BLOCK_SIDE - 1)
        })
    }
}
