//! `grade`: a mark for each submission, from the kinds of cases that it passes.

mod assessment;
mod attempt;
mod best;
mod class;
mod command;
mod evidence;
mod feedback;
mod grader;
mod lessons;
mod marking;
mod one_answer;
mod outcome;
mod page_names;
mod points;
mod runner;
mod selection;
mod sheet;
mod submission;
mod table;
mod wording;

pub use command::GradeArgs;
