//! Gardens that are partly opened.

mod args;
mod corpus;
mod job;
mod judge;
mod picture;
mod report;
mod shrink;
mod syntax;
mod total;

pub use args::{DeduceArgs, PuzzleCorpusArgs};
