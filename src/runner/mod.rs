//! Starts and confines other people's programs, and takes their replies. When a run fails, it finds
//! the record that causes that, and shrinks it.

pub mod notebook;

mod adapter;
mod caller;
mod candidate;
mod interpreter;
mod language;
mod launch;
mod process;
mod program;
mod protocol;
mod replies;
mod reply;
mod sandbox;
mod shrink;
mod solution;
mod supervisor;
mod survey;
mod template;
mod time_limit;
mod trials;

pub use caller::{Caller, callable_language};
pub use candidate::{Callee, Candidate, FieldForm, Wanted};
pub use language::Language;
pub use launch::{Invocation, Launch};
pub use program::Program;
pub use protocol::{Protocol, Request};
pub use replies::{MAX_TIMEOUTS, Replies};
pub use reply::{Exception, Reply, Symptom};
pub use sandbox::{Sandbox, SandboxArgs, TempTree, keep_temp_tree, probe};
pub use shrink::{Failure, shrink};
pub use solution::{MAX_FILE_SIZE, Solution};
pub use supervisor::{confine, supervise};
pub use survey::LoadedFile;
pub use template::{CommandTemplate, PLACEHOLDER};
pub use time_limit::TimeLimit;
pub use trials::best_on_trials;
