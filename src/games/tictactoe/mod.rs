//! Tic-tac-toe and the other m,n,k games.

#[cfg(feature = "cli")]
pub mod corpus;
pub mod job;
pub mod options;
pub mod starter;
pub mod syntax;

mod analysis;
mod judge;
mod numbering;
#[cfg(feature = "cli")]
mod planted;
pub mod players;
pub mod report;
mod standing;
#[cfg(feature = "cli")]
mod suite;
mod table;
