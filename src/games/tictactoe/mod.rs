//! Tic-tac-toe and the other m,n,k games.

pub mod corpus;
pub mod job;
pub mod starter;
pub mod syntax;

mod analysis;
mod judge;
mod numbering;
mod planted;
mod players;
mod report;
mod standing;
mod suite;
mod table;
