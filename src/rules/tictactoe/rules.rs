//! Which m,n,k game is played.

use super::mark::Mark;
use crate::rules::bits::WORD_BITS;
use crate::rules::{Error, ErrorKind, Size};

/// The size of a board, how many marks in a line win on it, and who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) size: Size,
    pub(super) win: usize,
    pub(super) first: Mark,
}

/// A row is one machine word.
const MAX_SIDE: usize = WORD_BITS;

impl Rules {
    /// Three in a line on 3x3, with X first.
    pub const CLASSIC: Self = Self {
        size: Size::new(3, 3),
        win: 3,
        first: Mark::X,
    };

    /// The rules for a board of 1x1 to 64x64 on which a line of `win` fits, with X first.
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
        Ok(Self {
            size,
            win,
            first: Mark::X,
        })
    }

    /// The same game, started by this player.
    ///
    /// ```
    /// use gridbatch::tictactoe::{Board, Mark, Rules, State};
    ///
    /// let board = Board::from_rows(Rules::CLASSIC.with_first(Mark::O), &["OX.", "...", "..."])?;
    /// assert_eq!(board.state()?, State::Ongoing(Mark::O));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    #[inline]
    pub const fn with_first(self, first: Mark) -> Self {
        Self { first, ..self }
    }

    /// The player who moves first.
    #[inline]
    pub const fn first(self) -> Mark {
        self.first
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
