//! Which m,n,k game is played.

use crate::bits::WORD_BITS;
use crate::error::{Error, ErrorKind};
use crate::grid::Size;

/// The size of a board, and how many marks in a line win on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) size: Size,
    pub(super) win: usize,
}

/// A row is one machine word.
const MAX_SIDE: usize = WORD_BITS;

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
