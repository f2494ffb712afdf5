//! Flower Field, also known as Minesweeper.

mod args;
mod corpus;
mod job;
mod judge;
mod no_guess;
mod suite;
mod syntax;

pub use args::{AnnotateArgs, GardenCorpusArgs};
pub use job::Annotate;
