//! The minefield game.

pub mod corpus;
pub mod job;
pub mod picture;
pub mod placements;
pub mod settings;
pub mod syntax;

mod function;
mod judge;
mod suite;
