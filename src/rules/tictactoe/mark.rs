//! The two players.

use serde::{Deserialize, Serialize};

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
