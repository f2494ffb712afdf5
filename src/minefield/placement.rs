//! Seeded placement. It constructs a field and never retries, so every count that fits succeeds.

use super::Field;
use crate::dice::Dice;
use crate::{Error, ErrorKind, Position, Size};

/// The way that every mine of a field lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
}

/// What to place. The default is 5 horizontal mines on 10x10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size of the field.
    pub size: Size,
    /// The number of mines, each three cells long.
    pub mines: usize,
    /// The way that they lie.
    pub orientation: Orientation,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            size: Size::new(10, 10),
            mines: 5,
            orientation: Orientation::Horizontal,
        }
    }
}

const MINE_LENGTH: usize = 3;
const PLACEMENT_STREAM: u64 = 0;
const START_STREAM: u64 = 1;

impl Layout {
    /// Lays the mines at random, numbered from 1, leaving `start` empty, or some cell if there is none.
    /// The same arguments give the same field on every platform and in every release.
    ///
    /// ```
    /// use gridbatch::minefield::Layout;
    ///
    /// let layout = Layout { mines: 30, ..Layout::default() };
    /// assert_eq!(layout.place(7, None)?.cells_left(), 90);
    /// assert!(Layout { mines: 31, ..layout }.place(7, None).is_err());
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn place(self, seed: u64, start: Option<Position>) -> Result<Field, Error> {
        let Self { size, mines, .. } = self;
        if size.cells() == 0 {
            return Err(
                ErrorKind::InvalidScript.because(format!("a field of size {size} has no cells"))
            );
        }
        let mut field = Field::default();
        field.reset(size)?;
        if let Some(start) = start {
            field.check_start(start)?;
        }
        let stretches = self.stretches(start);
        let room: usize = stretches
            .iter()
            .map(|(_, length)| length / MINE_LENGTH)
            .sum();
        let most = room.min((size.cells() - 1) / MINE_LENGTH);
        if mines > most {
            let detail = format!(
                "at most {most} mines fit on {size} in that orientation beside the start, not {mines}"
            );
            return Err(ErrorKind::InvalidScript.because(detail));
        }

        let mut dice = Dice::new(seed, PLACEMENT_STREAM);
        let mut numbers: Vec<u32> = (1..=mines as u32).collect();
        dice.shuffle(&mut numbers);
        let mut used = dice.select(mines, room).collect::<Vec<bool>>().into_iter();
        for (mut at, length) in stretches {
            let count = used
                .by_ref()
                .take(length / MINE_LENGTH)
                .filter(|&used| used)
                .count();
            // A stretch is a sequence of mines and single empty cells, in any order.
            for is_mine in dice.select(count, length - count * (MINE_LENGTH - 1)) {
                let (number, cells) = if is_mine {
                    (numbers.pop().unwrap_or(0), MINE_LENGTH)
                } else {
                    (0, 1)
                };
                for _ in 0..cells {
                    let index = field.index(self.turn(at));
                    field.cells[index] = number;
                    at.column += 1;
                }
            }
        }
        field.cells_left = mines * MINE_LENGTH;
        Ok(field)
    }

    /// The first cell and the length of each run of cells that mines may lie in, as if they lay in rows.
    fn stretches(self, start: Option<Position>) -> Vec<(Position, usize)> {
        let corner = self.turn(Position::new(self.size.rows, self.size.columns));
        let mut stretches: Vec<_> = (0..corner.row)
            .map(|row| (Position::new(row, 0), corner.column))
            .collect();
        if let Some(Position { row, column }) = start.map(|start| self.turn(start)) {
            stretches[row].1 = column;
            stretches.push((Position::new(row, column + 1), corner.column - column - 1));
        }
        stretches
    }

    fn turn(self, at: Position) -> Position {
        match self.orientation {
            Orientation::Horizontal => at,
            Orientation::Vertical => Position::new(at.column, at.row),
        }
    }
}

impl Field {
    /// An empty cell, drawn from the seed.
    ///
    /// ```
    /// use gridbatch::{Position, minefield::Field};
    ///
    /// assert_eq!(Field::from_rows(&["11.1"])?.draw_start(7)?, Position::new(0, 2));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn draw_start(&self, seed: u64) -> Result<Position, Error> {
        let choice = Dice::new(seed, START_STREAM).below(self.size().cells() - self.cells_left);
        let start = self
            .size()
            .positions()
            .filter(|&at| self.mine(at).is_none())
            .nth(choice);
        start.ok_or_else(|| {
            ErrorKind::InvalidScript.because("the field has no empty cell to start on")
        })
    }

    pub(super) fn check_start(&self, start: Position) -> Result<(), Error> {
        let detail = match self.mine(start) {
            Some(mine) => format!("the start {start} is on mine {mine}, not on an empty cell"),
            None if self.size().contains(start) => return Ok(()),
            None => format!("the start is outside the {} field", self.size()),
        };
        Err(ErrorKind::InvalidScript.because(detail))
    }
}
