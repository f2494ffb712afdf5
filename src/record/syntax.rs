//! All that the readers know of a game.

use super::notation::Notation;
use crate::rules::Size;

/// How the records of a game are written.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    /// The name that gridbatch writes the board under.
    pub board_name: &'static str,
    /// Other names for the board, the better ones first. Those in one group are equally good.
    pub board_aliases: &'static [&'static [&'static str]],
    /// The game's other fields.
    pub keys: &'static [(&'static str, Key)],
    /// Whether a field of this name, which nothing asks for, may have been meant as a key.
    pub resembles_a_key: fn(&str) -> bool,
    /// `--keep NAME` declares that such a field is something else. Otherwise an option of the game must.
    pub keep_settles_doubt: bool,
    /// The characters of the cells that hold something.
    pub marks: &'static str,
    /// The characters of an empty cell, besides the space.
    pub visible_empties: &'static str,
    /// The size of every board, if it is known beforehand.
    pub size: Option<Size>,
    pub cells: CellKind,
    pub moves: MoveUse,
    /// The other keys can describe the board, so a record need not have one.
    pub is_board_optional: bool,
    pub notation: Notation,
}

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// One character that is not a digit.
    Mark,
    /// One character, which may be a digit. A space is a cell, unless spaces stand between all the cells.
    Count,
    /// A number of any length. Spaces are never cells, and the rules split a row themselves.
    Number,
}

/// What the moves of a record are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveUse {
    None,
    /// The moves lead to the board, and count only if the record has no board.
    InPlaceOfBoard,
    /// The moves are played on the board, so lines and bare values may be moves.
    BesideBoard,
}

impl Syntax {
    pub fn has_number_cells(&self) -> bool {
        self.cells == CellKind::Number
    }

    pub fn has_moves_beside_board(&self) -> bool {
        self.moves == MoveUse::BesideBoard
    }

    pub fn has_digits(&self) -> bool {
        self.cells != CellKind::Mark
    }

    /// Whether any rectangle is a board, even one of a single space or without cells.
    pub fn takes_any_shape(&self) -> bool {
        self.size.is_none() && !self.has_number_cells()
    }

    /// Whether a board of this many cells in one row has the right size.
    pub fn is_flat_board(&self, cells: usize) -> bool {
        self.size.is_some_and(|size| size.cells() == cells)
    }

    /// Whether a rectangle has the size of a board, or all its cells in one row.
    pub fn allows_shape(&self, rows: usize, columns: usize) -> bool {
        self.size
            .is_none_or(|size| size.cells() == rows * columns && (rows == size.rows || rows == 1))
    }

    pub fn is_cell(&self, cell: char) -> bool {
        cell == ' ' || self.marks.contains(cell) || self.visible_empties.contains(cell)
    }
}

/// A field that a command asks for, whatever the input calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u8);

impl Key {
    pub const ID: Self = Self(0);
    pub const BOARD: Self = Self(1);
    pub const MOVES: Self = Self(2);
    /// The answer that `check` looks for in a record.
    pub const EXPECTED: Self = Self(3);
    const FIRST_OWN: u8 = 4;

    pub(super) const COUNT: usize = u16::BITS as usize;

    /// Whether only one game has this key.
    pub fn is_own(self) -> bool {
        self.0 >= Self::FIRST_OWN
    }

    /// A key that only one game has. Each game numbers its own from 0.
    pub const fn own(number: u8) -> Self {
        assert!(((Self::FIRST_OWN + number) as usize) < Self::COUNT);
        Self(Self::FIRST_OWN + number)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u16);

impl KeySet {
    #[inline]
    pub fn insert(&mut self, key: Key) {
        self.0 |= 1 << key.index();
    }

    #[inline]
    pub fn contains(self, key: Key) -> bool {
        self.0 >> key.index() & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has the board, or the moves that can stand in its place.
    pub fn has_board_or_moves(self) -> bool {
        self.contains(Key::BOARD) || self.contains(Key::MOVES)
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Key> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            if bits == 0 {
                return None;
            }
            let key = Key(bits.trailing_zeros() as u8);
            bits &= bits - 1;
            Some(key)
        })
    }
}

impl From<Key> for KeySet {
    fn from(key: Key) -> Self {
        Self(1 << key.index())
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut set = Self::default();
        for key in keys {
            set.insert(key);
        }
        set
    }
}

/// A name in lower case and without separators, so that `firstPlayer` and `First player` are alike.
pub fn letters_and_digits(name: &str) -> impl Iterator<Item = char> {
    let kept = name.chars().filter(|character| character.is_alphanumeric());
    kept.map(|character| character.to_ascii_lowercase())
}
