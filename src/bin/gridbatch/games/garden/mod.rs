//! Flower Field, also known as Minesweeper.

mod args;
mod corpus;
mod job;
mod judge;
mod syntax;

pub use args::{AnnotateArgs, GardenCorpusArgs};
