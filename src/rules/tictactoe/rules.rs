//! The two players, and which m,n,k game they play.

use serde::{Deserialize, Serialize};

use crate::rules::bits::WORD_BITS;
use crate::rules::{Error, ErrorKind, Size};

/// A player, or a cell that the player has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mark {
    /// The player who starts, unless the rules say otherwise.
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

    /// How a cell is written.
    #[inline]
    pub(crate) const fn symbol(cell: Option<Self>) -> u8 {
        match cell {
            None => b'.',
            Some(Self::X) => b'X',
            Some(Self::O) => b'O',
        }
    }

    /// What a character of a board stands for: a mark, `Some(None)` for an empty cell, or `None`
    /// if it is not a cell.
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
