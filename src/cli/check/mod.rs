//! `check`: someone's answers against the correct ones.
//!
//! Answers that are in the records or in a file are judged in the workers. A program is asked from
//! the pipeline's sink, where the cases arrive in order.

mod against;
mod answer_lines;
mod args;
mod checker;
mod examiner;
pub mod extract;
mod pending;
pub mod report;
mod run;

pub use args::CheckArgs;
