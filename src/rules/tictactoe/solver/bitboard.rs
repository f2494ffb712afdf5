//! A position in two words, with a bit for each cell in reading order.

use crate::rules::Position;
use crate::rules::bits::{WORD_BITS, set_bits};
use crate::rules::tictactoe::symmetry::{image_of, symmetries};
use crate::rules::tictactoe::{Board, Mark, Rules};

/// The marks as the player to move sees them, so that X and O share what is known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bitboard {
    pub mine: u64,
    pub theirs: u64,
}

impl Bitboard {
    pub fn of(board: &Board, turn: Mark) -> Self {
        let columns = board.rules.size.columns;
        let marks = |mark: Mark| {
            let rows = board.rows.iter().enumerate();
            rows.map(|(index, row)| row[mark as usize] << (index * columns))
                .sum()
        };
        Self {
            mine: marks(turn),
            theirs: marks(turn.other()),
        }
    }

    #[inline]
    pub fn taken(self) -> u64 {
        self.mine | self.theirs
    }

    /// What the opponent sees after a move.
    #[inline]
    pub fn after(self, cell: usize) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine | 1 << cell,
        }
    }

    /// What the opponent would see if the player could pass.
    pub fn after_a_pass(self) -> Self {
        Self {
            mine: self.theirs,
            theirs: self.mine,
        }
    }
}

/// What the player to move gets under perfect play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Score {
    Loss,
    Draw,
    Win,
}

impl Score {
    #[inline]
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    pub fn winner(self, turn: Mark) -> Option<Mark> {
        match self {
            Self::Loss => Some(turn.other()),
            Self::Draw => None,
            Self::Win => Some(turn),
        }
    }
}

/// What all the positions of a game have in common.
pub struct Geometry {
    pub cells: u64,
    /// The cells of each winning line.
    pub lines: Vec<u64>,
    /// For each cell, the winning lines through it.
    lines_through: Vec<Vec<u64>>,
    /// For each rotation and reflection, where each cell goes.
    images: Vec<Vec<usize>>,
}

impl Geometry {
    pub fn new(rules: Rules) -> Self {
        let size = rules.size;
        let index = |at: Position| at.row * size.columns + at.column;
        let mut full = Board::new(rules);
        size.positions().for_each(|at| full.set(at, Some(Mark::X)));
        let bits = |line: Vec<Position>| line.into_iter().map(|at| 1 << index(at)).sum();
        let lines: Vec<u64> = full.lines(Mark::X).into_iter().map(bits).collect();
        let through = |cell: usize| {
            let all = lines.iter().copied();
            all.filter(|line| line >> cell & 1 == 1).collect()
        };
        let images = symmetries(size).map(|symmetry| {
            let image = |at| index(image_of(at, symmetry, size));
            size.positions().map(image).collect()
        });
        Self {
            cells: u64::MAX >> (WORD_BITS - size.cells()),
            lines_through: (0..size.cells()).map(through).collect(),
            images: images.collect(),
            lines,
        }
    }

    #[inline]
    pub fn free(&self, position: Bitboard) -> u64 {
        self.cells & !position.taken()
    }

    #[inline]
    pub fn completes_a_line(&self, position: Bitboard, cell: usize) -> bool {
        let marks = position.mine | 1 << cell;
        let mut lines = self.lines_through[cell].iter();
        lines.any(|line| line & !marks == 0)
    }

    /// The smallest of the rotations and reflections of a position, which is the same for them all.
    pub fn least_image(&self, position: Bitboard) -> Bitboard {
        let images = self.images.iter().map(|image| {
            let moved = |marks: u64| set_bits(marks).map(|cell| 1 << image[cell]).sum();
            Bitboard {
                mine: moved(position.mine),
                theirs: moved(position.theirs),
            }
        });
        images.fold(position, Bitboard::min)
    }
}
