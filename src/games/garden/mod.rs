//! Flower Field, also known as Minesweeper.

pub mod corpus;
pub mod job;
pub mod no_guess;
pub mod syntax;

mod judge;
mod suite;
