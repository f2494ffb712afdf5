//! Verdicts as records, or gathered for a report. Each worker has a recorder, and all that they
//! record goes to one reporter.

mod attempt;
mod exhibit;
mod failures;
mod junit;
mod people;
mod recorder;
mod reporter;

pub use attempt::JudgedAnswer;
pub use exhibit::Exhibit;
pub use recorder::{Recorder, Verdicts};
pub use reporter::{Reporter, open};
