//! `grade`: a mark for each submission, from the kinds of cases that it passes.

mod assessment;
mod attempt;
mod best;
mod case;
mod class;
mod command;
mod delivery;
mod evidence;
mod feedback;
mod grader;
mod marking;
mod mistakes;
mod one_answer;
mod outcome;
mod pages;
mod points;
mod roster;
mod runner;
mod selection;
mod sheet;
mod submission;
mod table;
mod weights;
mod wording;

pub use command::GradeArgs;
