//! Tic-tac-toe and its larger relatives, the m,n,k games. X starts.
//!
//! ```
//! use gridbatch::tictactoe::{Board, Mark, Rules, State};
//! use gridbatch::ErrorKind;
//!
//! let state = |rows: &[&str]| Board::from_rows(Rules::CLASSIC, rows)?.state();
//! assert_eq!(state(&["X  ", " XO", "OX "]), Ok(State::Ongoing(Mark::O)));
//! assert_eq!(state(&["XX.", "...", "..."]), Err(ErrorKind::XWentTwice.into()));
//! ```

mod board;
mod solver;
mod state;
mod symmetry;

pub use board::Board;
pub use solver::{Solution, Solver};
pub use state::State;

use crate::{Error, ErrorKind, Size};

/// A player, or a cell that the player has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The player who starts.
    X,
    /// The other player.
    O,
}

impl Mark {
    /// The opponent.
    #[inline]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// `"X"` or `"O"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::O => "O",
        }
    }

    /// What a character of a board stands for: a mark, `Some(None)` for an empty cell, or `None`
    /// if it is no cell.
    #[inline]
    pub const fn read(cell: char) -> Option<Option<Self>> {
        match cell {
            'X' | 'x' => Some(Some(Self::X)),
            'O' | 'o' => Some(Some(Self::O)),
            ' ' | '.' | '·' | '_' | '-' | 'b' => Some(None),
            _ => None,
        }
    }
}

/// The size of a board, and how many marks in a line win on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    win: usize,
}

/// A row is one machine word.
const MAX_SIDE: usize = u64::BITS as usize;

impl Rules {
    /// Three in a line on 3x3.
    pub const CLASSIC: Self = Self {
        size: Size::new(3, 3),
        win: 3,
    };

    /// The rules for a board of 1x1 to 64x64 on which a line of `win` fits.
    ///
    /// ```
    /// use gridbatch::{Size, tictactoe::Rules};
    ///
    /// assert!(Rules::new(Size::new(15, 15), 5).is_ok());
    /// assert!(Rules::new(Size::new(3, 3), 4).is_err());
    /// ```
    pub fn new(size: Size, win: usize) -> Result<Self, Error> {
        let longest = size.rows.max(size.columns);
        if size.cells() == 0 || longest > MAX_SIDE {
            let detail = format!("a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {size}");
            return Err(ErrorKind::InvalidBoard.because(detail));
        }
        if !(1..=longest).contains(&win) {
            let detail =
                format!("a winning line on {size} is from 1 to {longest} cells long, not {win}");
            return Err(ErrorKind::InvalidBoard.because(detail));
        }
        Ok(Self { size, win })
    }

    /// The size of the board.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The length of a winning line. A longer one wins too.
    #[inline]
    pub const fn win(self) -> usize {
        self.win
    }
}
