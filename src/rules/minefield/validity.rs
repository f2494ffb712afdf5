//! Whether mines are placed by the rules, whoever placed them.

use super::field::Field;
use super::placement::{Layout, MINE_LENGTH, Orientation};
use crate::rules::{Error, ErrorKind, Position};

impl Layout {
    /// Checks that a field has this size and holds just the mines 1 to `mines`, each on three cells
    /// in a row in this orientation.
    ///
    /// ```
    /// use gridbatch::Size;
    /// use gridbatch::minefield::{Field, Layout};
    ///
    /// let layout = Layout { size: Size::new(2, 4), mines: 2, ..Layout::default() };
    /// assert!(layout.validate(&Field::from_rows(&["222.", ".111"])?).is_ok());
    /// let error = layout.validate(&Field::from_rows(&["222.", "..11"])?).unwrap_err();
    /// assert_eq!(error.detail(), Some("mine 1 covers 2 cells, not 3"));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn validate(self, field: &Field) -> Result<(), Error> {
        let invalid = |detail: String| Err(ErrorKind::InvalidBoard.because(detail));
        if field.size() != self.size {
            return invalid(format!("the field is {}, not {}", field.size(), self.size));
        }
        // Among more numbers than there are cells, one of the first is missing.
        let mut cells_by_mine = vec![Vec::new(); self.mines.min(self.size.cells() + 1)];
        for at in self.size.positions() {
            let Some(mine) = field.mine(at) else { continue };
            if mine as usize > self.mines {
                let last = self.mines;
                return invalid(format!(
                    "the cell at {at} holds {mine}, but the last mine is {last}"
                ));
            }
            if let Some(cells) = cells_by_mine.get_mut(mine as usize - 1) {
                cells.push(at);
            }
        }
        for (mine, cells) in (1..).zip(&cells_by_mine) {
            if let Some(flaw) = self.flaw(cells) {
                return invalid(format!("mine {mine} {flaw}"));
            }
        }
        Ok(())
    }

    /// What is wrong with a mine on these cells, which are in reading order.
    fn flaw(self, cells: &[Position]) -> Option<String> {
        let are_in_a_row = cells.windows(2).all(|pair| {
            let [first, second] = [pair[0], pair[1]].map(|at| self.turn(at));
            second == Position::new(first.row, first.column + 1)
        });
        match (cells.len(), self.orientation) {
            (MINE_LENGTH, _) if are_in_a_row => None,
            (MINE_LENGTH, Orientation::Horizontal) => {
                Some("does not lie in one piece along a row".into())
            }
            (MINE_LENGTH, Orientation::Vertical) => {
                Some("does not lie in one piece along a column".into())
            }
            (0, _) => Some("is missing".into()),
            (1, _) => Some(format!("covers 1 cell, not {MINE_LENGTH}")),
            (count, _) => Some(format!("covers {count} cells, not {MINE_LENGTH}")),
        }
    }
}
