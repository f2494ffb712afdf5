//! Starts and confines other people's programs, and takes their replies. When a run fails, it finds
//! the record that causes that, and shrinks it.

pub mod notebook;

mod adapter;
mod caller;
mod field;
mod interpreter;
mod launch;
mod process;
mod program;
mod protocol;
mod replies;
mod reply;
mod sandbox;
mod shrink;
mod supervisor;
mod template;

pub use adapter::{Callee, FieldForm, Language};
pub use caller::{Caller, callable_language};
pub use launch::{Invocation, Launch};
pub use program::{Program, TimeLimit};
pub use protocol::{Protocol, Request};
pub use replies::{MAX_TIMEOUTS, Replies};
pub use reply::{Reply, Symptom};
pub use sandbox::{Depot, Sandbox, SandboxArgs, can_be_copied, keep_depot, probe};
pub use shrink::{Failure, shrink};
pub use supervisor::{confine, supervise};
pub use template::{CommandTemplate, PLACEHOLDER};
