//! The minefield game.

pub mod conventions;
pub mod corpus;
pub mod job;
pub mod picture;
mod placements;
pub mod settings;
pub mod syntax;

mod function;
mod judge;
mod suite;
