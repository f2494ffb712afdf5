//! Starts and confines other people's programs, and takes their replies. When a run fails, it finds
//! the record that causes that, and shrinks it.

pub mod notebook;

mod adapter;
mod bot;
mod bot_play;
mod build;
mod caller;
mod candidate;
mod contents;
mod heading;
mod interface;
mod interpreter;
mod language;
mod launch;
mod process;
mod program;
mod replies;
mod reply;
mod sandbox;
mod session;
mod shrink;
mod solution;
mod supervisor;
mod survey;
mod time_limit;
mod trials;

pub use bot_play::BotPlay;
pub use build::{Builder, Executable, PLACEHOLDER};
pub use caller::{Caller, callable_language};
pub use candidate::{Callee, Candidate, Entry, FieldForm, Wanted};
pub use contents::LoadedFile;
pub use heading::is_heading;
pub use interface::{Interface, Protocol, Request};
pub use language::{Adapter, Language};
pub use launch::{Invocation, Launch};
pub use program::Program;
pub use replies::{MAX_TIMEOUTS, Replies};
pub use reply::{Exception, Reply, Returned, Symptom};
pub use sandbox::{Sandbox, SandboxArgs, TempTree, keep_temp_tree, probe};
pub use shrink::{Failure, shrink};
pub use solution::{MAX_FILE_SIZE, Solution};
pub use supervisor::{confine, supervise};
pub use time_limit::TimeLimit;
pub use trials::best_on_trials;
