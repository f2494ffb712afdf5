//! Whether mines are placed by the rules, whoever placed them.

use std::fmt;

use super::field::Field;
use super::placement::{Layout, MINE_LENGTH, Orientation};
use crate::rules::{Error, ErrorKind, Position, Size};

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
        match self.defect(field) {
            Some(defect) => Err(ErrorKind::InvalidBoard.because(defect.to_string())),
            None => Ok(()),
        }
    }

    pub(crate) fn defect(self, field: &Field) -> Option<Defect> {
        if field.size() != self.size {
            return Some(Defect::Size {
                found: field.size(),
                wanted: self.size,
            });
        }
        // Among more numbers than there are cells, one of the first is missing.
        let mut cells_by_mine = vec![Vec::new(); self.mines.min(self.size.cells() + 1)];
        for at in self.size.positions() {
            let Some(found) = field.mine(at) else {
                continue;
            };
            if found as usize > self.mines {
                let last = self.mines;
                return Some(Defect::Number { at, found, last });
            }
            if let Some(cells) = cells_by_mine.get_mut(found as usize - 1) {
                cells.push(at);
            }
        }
        let mut mines = (1..).zip(&cells_by_mine);
        mines.find_map(|(mine, cells)| self.defect_of_mine(mine, cells))
    }

    /// The cells are in reading order.
    fn defect_of_mine(self, mine: usize, cells: &[Position]) -> Option<Defect> {
        let are_in_a_row = cells.windows(2).all(|pair| {
            let [first, second] = [pair[0], pair[1]].map(|at| self.turn(at));
            second == Position::new(first.row, first.column + 1)
        });
        let along = self.orientation;
        match cells.len() {
            MINE_LENGTH if are_in_a_row => None,
            MINE_LENGTH => Some(Defect::Scattered { mine, along }),
            cells => Some(Defect::Length { mine, cells }),
        }
    }
}

/// How a field differs from its layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defect {
    Size {
        found: Size,
        wanted: Size,
    },
    Number {
        at: Position,
        found: u32,
        last: usize,
    },
    Length {
        mine: usize,
        cells: usize,
    },
    Scattered {
        mine: usize,
        along: Orientation,
    },
}

impl fmt::Display for Defect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Size { found, wanted } => write!(out, "the field is {found}, not {wanted}"),
            Self::Number { at, found, last } => {
                write!(
                    out,
                    "the cell at {at} holds {found}, but the last mine is {last}"
                )
            }
            Self::Length { mine, cells: 0 } => write!(out, "mine {mine} is missing"),
            Self::Length { mine, cells: 1 } => {
                write!(out, "mine {mine} covers 1 cell, not {MINE_LENGTH}")
            }
            Self::Length { mine, cells } => {
                write!(out, "mine {mine} covers {cells} cells, not {MINE_LENGTH}")
            }
            Self::Scattered { mine, along } => {
                let line = match along {
                    Orientation::Horizontal => "row",
                    Orientation::Vertical => "column",
                };
                write!(out, "mine {mine} does not lie in one piece along a {line}")
            }
        }
    }
}
