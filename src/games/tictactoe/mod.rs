//! Tic-tac-toe and the other m,n,k games.

mod args;
mod corpus;
mod grids;
mod job;
mod judge;
mod outcome;
mod planted;
mod report;
mod starter;
mod suite;
mod syntax;
mod table;

pub use args::{BoardCorpusArgs, ClassifyArgs};
pub use job::Classify;
