//! `grade`: a mark for each submission, from the kinds of cases that it passes.

mod attempt;
mod command;
mod evidence;
mod feedback;
mod grader;
mod idleness;
mod lessons;
mod mark;
mod runner;
mod table;

pub use command::GradeArgs;
