//! Winning lines.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x2};

use super::board::Board;
use super::rules::Mark;
use crate::rules::Position;
use crate::rules::bits::set_bits;

/// The step from each cell of a line to the next.
#[derive(Clone, Copy)]
struct Direction {
    down: usize,
    across: isize,
}

const DIRECTIONS: [Direction; 4] = [
    Direction { down: 0, across: 1 },
    Direction {
        down: 1,
        across: -1,
    },
    Direction { down: 1, across: 0 },
    Direction { down: 1, across: 1 },
];

impl Board {
    /// Whether the player has a winning line.
    pub fn has_line(&self, mark: Mark) -> bool {
        self.have_lines(0..self.rows.len())[mark as usize]
    }

    /// Whether X and O have a line within these rows. A row has a word for each, so one vector does
    /// the work for both, and no branch depends on a cell.
    #[inline]
    pub(super) fn have_lines(&self, rows: Range<usize>) -> [bool; 2] {
        let (rows, win) = (&self.rows[rows], self.rules.win);
        let found = dispatch!(Level::baseline(), simd => {
            let mut found = u64x2::splat(simd, 0);
            for (index, row) in rows.iter().enumerate() {
                let first = u64x2::load_array_ref(simd, row);
                let Some(below) = rows.get(index + 1..index + win) else {
                    found |= (1..win).fold(first, |across, _| across & across >> 1);
                    continue;
                };
                let [mut across, mut left, mut straight, mut right] = [first; 4];
                for row in below {
                    let cells = u64x2::load_array_ref(simd, row);
                    across &= across >> 1;
                    left = left >> 1 & cells;
                    straight &= cells;
                    right = right << 1 & cells;
                }
                found |= across | left | straight | right;
            }
            [found[0], found[1]]
        });
        found.map(|lines| lines != 0)
    }

    /// Each run of exactly the winning length, as its cells in reading order. The runs are sorted.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Mark, Rules};
    ///
    /// let board = Board::from_rows(Rules::CLASSIC, &["XOX", "OXO", "XOX"])?;
    /// assert_eq!(board.lines(Mark::X).len(), 2);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn lines(&self, mark: Mark) -> Vec<Vec<Position>> {
        let mut lines: Vec<Vec<Position>> = self.runs(mark).map(Iterator::collect).collect();
        lines.sort();
        // A line of one cell runs in all four directions.
        lines.dedup();
        lines
    }

    /// Taking that cell back leaves no line, so any order of the other moves is a real game.
    pub(super) fn one_cell_completes_every_line(&self, mark: Mark) -> bool {
        let on_every_line = |cell: Position| {
            self.runs(mark)
                .all(|mut run| run.any(|other| other == cell))
        };
        self.runs(mark)
            .next()
            .is_some_and(|mut first| first.any(on_every_line))
    }

    fn runs(&self, mark: Mark) -> impl Iterator<Item = impl Iterator<Item = Position>> {
        DIRECTIONS.into_iter().flat_map(move |direction| {
            (0..self.rows.len()).flat_map(move |row| {
                let columns = set_bits(self.line_starts(mark, direction, row));
                columns.map(move |column| self.run(Position::new(row, column), direction))
            })
        })
    }

    fn run(&self, start: Position, direction: Direction) -> impl Iterator<Item = Position> {
        (0..self.rules.win).map(move |step| {
            let row = start.row + step * direction.down;
            let column = start
                .column
                .wrapping_add_signed(step as isize * direction.across);
            Position::new(row, column)
        })
    }

    /// A bit for each column of `row` at which a line starts.
    #[inline]
    fn line_starts(&self, mark: Mark, direction: Direction, row: usize) -> u64 {
        let win = self.rules.win;
        if row + (win - 1) * direction.down >= self.rows.len() {
            return 0;
        }
        let mut starts = u64::MAX;
        for step in 0..win {
            let cells = self.rows[row + step * direction.down][mark as usize];
            starts &= match direction.across {
                ..0 => cells << step,
                0 => cells,
                1.. => cells >> step,
            };
        }
        starts
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Size;
    use crate::rules::tictactoe::Rules;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn a_player_has_a_line_if_one_is_listed(
            rows in 4..7usize,
            columns in prop::sample::select(&[4, 7, 64]),
            win in 1..5usize,
            cells in prop::collection::vec((0..7usize, 0..6usize, any::<bool>()), 0..30),
        ) {
            let mut board = Board::new(Rules::new(Size::new(rows, columns), win).unwrap());
            for (row, offset, is_x) in cells {
                // On a wide board, the marks lie on both sides of the word's end.
                let at = Position::new(row % rows, (columns - 3 + offset) % columns);
                board.set(at, Some(if is_x { Mark::X } else { Mark::O }));
            }
            for mark in [Mark::X, Mark::O] {
                prop_assert_eq!(board.has_line(mark), !board.lines(mark).is_empty());
            }
        }
    }
}
