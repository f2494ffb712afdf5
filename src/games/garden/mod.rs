//! Flower Field, also known as Minesweeper.

pub mod autoplay;
pub mod corpus;
pub mod job;
pub mod playable;
pub mod referee;
pub mod start;
pub mod syntax;

mod judge;
mod suite;
