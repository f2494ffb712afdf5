//! Verdicts as records, or gathered for a report. Each worker has a recorder, and all that they
//! record goes to one reporter.

mod findings;
mod judged;
mod junit;
mod people;
mod recorder;
mod reporter;
mod shown_failure;

pub use judged::JudgedAnswer;
pub use recorder::{Recorder, Verdicts};
pub use reporter::{Reporter, open};
pub use shown_failure::ShownFailure;
