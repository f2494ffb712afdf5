//! `--exec` and `--call`: puts the cases to a program, finds the guilty record of a run that fails,
//! and shrinks it.

mod adapter;
mod caller;
mod case;
mod examiner;
mod process;
mod program;
mod protocol;
mod replies;
mod reply;
mod shell;
mod shrink;
mod supervisor;

pub use adapter::Language;
pub use caller::{Caller, try_loading};
pub use case::collect_cases;
pub use examiner::{Examiner, MAX_TIMEOUTS};
pub use program::Program;
pub use protocol::{Protocol, Request};
pub use replies::Replies;
pub use reply::{Reply, Symptom};
pub use shell::{PLACEHOLDER, ShellCommand};
pub use shrink::Failure;
pub use supervisor::supervise;
