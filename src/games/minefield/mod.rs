//! The minefield game.

#[cfg(feature = "cli")]
pub mod conventions;
#[cfg(feature = "cli")]
pub mod corpus;
pub mod job;
pub mod options;
pub mod picture;
#[cfg(feature = "cli")]
mod placements;
pub mod settings;
pub mod syntax;

#[cfg(feature = "cli")]
mod function;
mod judge;
#[cfg(feature = "cli")]
mod suite;
