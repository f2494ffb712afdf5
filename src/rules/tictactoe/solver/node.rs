//! The question that the search asks about a position.

use super::bitboard::Bitboard;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Win,
    AvoidLoss,
}

impl Goal {
    /// The goal that the opponent reaches if this one is missed.
    pub fn opposite(self) -> Self {
        match self {
            Self::Win => Self::AvoidLoss,
            Self::AvoidLoss => Self::Win,
        }
    }
}

/// A position in which nobody has a line yet, and the goal of the player to move.
#[derive(Clone, Copy)]
pub struct Node<'l> {
    pub position: Bitboard,
    pub goal: Goal,
    /// The lines that are open for each player.
    pub my_lines: &'l [u64],
    pub their_lines: &'l [u64],
}
