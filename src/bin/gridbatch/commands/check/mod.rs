//! `check`: someone's answers against the correct ones.
//!
//! Answers that are in the records or in a file are judged in the workers. A program is asked from
//! the pipeline's sink, where the cases arrive in order.

// `grade` runs the same machinery for each submission.
pub(super) mod answer;
pub(super) mod exec;
pub(super) mod finding;
pub(super) mod question;

mod against;
mod args;
mod checker;
mod report;
mod run;

pub use args::CheckArgs;
pub use exec::{confine, probe, supervise};
