//! `grade`: a mark for each submission, from the kinds of cases that it passes.

mod args;
mod attempt;
mod evidence;
mod feedback;
mod grader;
mod idleness;
mod lessons;
mod mark;
mod run;
mod runner;
mod table;

pub use args::GradeArgs;
