//! Gardens that are partly opened.

mod args;
mod corpus;
mod job;
mod judge;
mod picture;
mod report;
mod shrink;
mod syntax;

pub use args::{DeduceArgs, PuzzleCorpusArgs};
