//! `--exec`: puts the cases to a program, finds the guilty record of a run that fails, and shrinks it.

mod case;
mod examiner;
mod process;
mod program;
mod replies;
mod reply;
mod shrink;
mod supervisor;

pub use case::collect_cases;
pub use examiner::Examiner;
pub use program::Program;
pub use supervisor::supervise;
