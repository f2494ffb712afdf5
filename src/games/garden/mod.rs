//! Flower Field, also known as Minesweeper.

pub mod autoplay;
#[cfg(feature = "cli")]
pub mod corpus;
pub mod job;
pub mod options;
#[cfg(feature = "cli")]
pub mod playable;
#[cfg(feature = "cli")]
pub mod referee;
pub mod start;
pub mod syntax;

mod judge;
#[cfg(feature = "cli")]
mod suite;
