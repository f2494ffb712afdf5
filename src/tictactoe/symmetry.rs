//! One name for all the rotations and reflections of a board.

use super::{Board, Mark};
use crate::Position;

impl Board {
    /// The least flat string of `.`, `O` and `X` among the board's rotations and reflections of
    /// the same shape: eight for a square, four otherwise.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Rules};
    ///
    /// assert_eq!(Board::from_rows(Rules::CLASSIC, &["XO.", "...", "..."])?.canonical(), ".......OX");
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn canonical(&self) -> String {
        let size = self.rules.size;
        // The three bits of a symmetry: flip the rows, flip the columns, swap the two.
        let image = |symmetry: u8| {
            size.positions().map(move |Position { row, column }| {
                let row = if symmetry & 1 == 0 {
                    row
                } else {
                    size.rows - 1 - row
                };
                let column = if symmetry & 2 == 0 {
                    column
                } else {
                    size.columns - 1 - column
                };
                let at = if symmetry & 4 == 0 {
                    Position::new(row, column)
                } else {
                    Position::new(column, row)
                };
                self.get(at).map_or(".", Mark::name)
            })
        };
        let symmetries = if size.rows == size.columns { 8 } else { 4 };
        let least = (1..symmetries).fold(0, |least, next| {
            if image(next).lt(image(least)) {
                next
            } else {
                least
            }
        });
        image(least).collect()
    }
}
