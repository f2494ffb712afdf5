//! Flower Field, also known as Minesweeper.

pub mod corpus;
pub mod job;
pub mod syntax;

mod judge;
mod suite;
