//! Seeded placement. It constructs a field and never retries, so every count that fits succeeds.

use super::field::Field;
use crate::rules::{Dice, Error, ErrorKind, Position, Size};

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

pub(super) const MINE_LENGTH: usize = 3;
const PLACEMENT_STREAM: u64 = 0;
const START_STREAM: u64 = 1;

/// A run of cells that mines may lie in, as if they lay in rows.
#[derive(Clone, Copy)]
struct Stretch {
    first: Position,
    length: usize,
}

impl Stretch {
    /// The most mines that fit.
    fn room(self) -> usize {
        self.length / MINE_LENGTH
    }
}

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
        let room: usize = stretches.clone().map(Stretch::room).sum();
        let most = room.min((size.cells() - 1) / MINE_LENGTH);
        if mines > most {
            let detail = format!(
                "at most {most} mines fit on {size} in that orientation beside the start, not {mines}"
            );
            return Err(ErrorKind::InvalidScript.because(detail));
        }

        let mut dice = Dice::new(seed, PLACEMENT_STREAM);
        // Three lists in one allocation, since that is a good part of the time for a small field.
        let mut lists = vec![0; 3 * mines];
        let (numbers, lists) = lists.split_at_mut(mines);
        let (places, indices) = lists.split_at_mut(mines);
        for (number, slot) in (1..).zip(&mut *numbers) {
            *slot = number;
        }
        dice.shuffle(numbers);
        let mut numbers = numbers.iter().rev();

        // First the mines are shared out among the stretches, by choosing among all their places.
        dice.select_indices(room, places);
        let mut places = &*places;
        let mut room_so_far = 0;
        for stretch in stretches {
            room_so_far += stretch.room();
            let count = places
                .iter()
                .take(stretch.room())
                .filter(|&&place| place < room_so_far)
                .count();
            places = &places[count..];
            // A stretch is a sequence of mines and single empty cells, in any order.
            let indices = &mut indices[..count];
            dice.select_indices(stretch.length - count * (MINE_LENGTH - 1), indices);
            for ((earlier_mines, &index), &number) in indices.iter().enumerate().zip(&mut numbers) {
                let column = stretch.first.column + index + earlier_mines * (MINE_LENGTH - 1);
                self.lay(
                    number as u32,
                    Position::new(stretch.first.row, column),
                    &mut field,
                );
            }
        }
        field.cells_left = mines * MINE_LENGTH;
        Ok(field)
    }

    fn lay(self, number: u32, first: Position, field: &mut Field) {
        for column in first.column..first.column + MINE_LENGTH {
            let index = field.index(self.turn(Position::new(first.row, column)));
            field.cells[index] = number;
        }
    }

    /// One stretch for each row, and one more where `start` divides its row.
    fn stretches(self, start: Option<Position>) -> impl Iterator<Item = Stretch> + Clone {
        let corner = self.turn(Position::new(self.size.rows, self.size.columns));
        let start = start.map(|start| self.turn(start));
        let up_to_start = (0..corner.row).map(move |row| {
            let length = start
                .filter(|start| start.row == row)
                .map_or(corner.column, |start| start.column);
            Stretch {
                first: Position::new(row, 0),
                length,
            }
        });
        let after_start = start.map(|Position { row, column }| Stretch {
            first: Position::new(row, column + 1),
            length: corner.column - column - 1,
        });
        up_to_start.chain(after_start)
    }

    /// Swaps the row and the column if the mines are vertical.
    pub(super) fn turn(self, at: Position) -> Position {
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
        let empty_cells = self.size().cells() - self.cells_left;
        let mut to_skip = Dice::new(seed, START_STREAM).below(empty_cells);
        for (row, cells) in self.rows().enumerate() {
            let in_row = cells.iter().filter(|&&mine| mine == 0).count();
            let mut columns = (0..cells.len()).filter(|&column| cells[column] == 0);
            if to_skip < in_row
                && let Some(column) = columns.nth(to_skip)
            {
                return Ok(Position::new(row, column));
            }
            to_skip -= in_row;
        }
        Err(ErrorKind::InvalidScript.because("the field has no empty cell to start on"))
    }
}
