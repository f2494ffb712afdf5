//! Starts shell commands, and ends every process that they start.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

#[cfg(target_os = "linux")]
use super::descendants;
pub use super::quoting::with_variable;
use crate::sys::Usage;

/// A shell reports a death by a signal as this plus the signal's number.
const SIGNAL_BASE: i32 = 128;
const LAST_SIGNAL: i32 = 31;

const NOT_EXECUTABLE: i32 = 126;
/// The shell's exit code for a command that does not exist.
pub const NOT_FOUND: i32 = 127;

pub const PYTHON: &str = "python3";

/// The words of a command line, without their quotes.
pub fn words(command_line: &str) -> Vec<String> {
    shlex::split(command_line).unwrap_or_default()
}

/// Returns the command line unchanged, since `sh` looks for a program only in `PATH`.
pub fn from_search_path(command_line: &str) -> String {
    command_line.into()
}

pub fn shell(command_line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command_line);
    shell
}

/// Keeps Ctrl-C, and any other signal to our process group, away from the command.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// The exit code that passes a status on, as a shell does.
pub fn exit_code(status: ExitStatus) -> i32 {
    status
        .code()
        .unwrap_or(SIGNAL_BASE + status.signal().unwrap_or(0))
}

/// Describes an [`exit_code`] in words.
pub fn describe_exit(code: i32) -> String {
    match code - SIGNAL_BASE {
        signal @ 1..=LAST_SIGNAL => ExitStatus::from_raw(signal).to_string(),
        _ => format!("exit status: {code}"),
    }
}

/// Whether the shell says with this code that it could not start the command.
pub fn is_failure_to_start(code: i32, _command_line: &str) -> bool {
    code == NOT_FOUND || code == NOT_EXECUTABLE
}

/// Makes this process survive termination signals: `pkill gridbatch` must not end a process that
/// still has to tidy up.
pub fn outlive_signals() -> io::Result<()> {
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    Ok(())
}

/// The longest that a thread of a process's descendants has waited for a processor. Only Linux says.
#[cfg(target_os = "linux")]
pub fn time_waited_below(process: &Child) -> Option<Duration> {
    descendants::time_waited_below(Pid::from_child(process))
}

#[cfg(not(target_os = "linux"))]
pub fn time_waited_below(_: &Child) -> Option<Duration> {
    None
}

/// A process and its descendants. The process that creates a tree must have no other children.
pub struct ProcessTree {
    group: Pid,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        #[cfg(target_os = "linux")]
        descendants::adopt_orphans();
        let root = command.process_group(0).spawn()?;
        // This comes after the spawn, so that the command inherits a signal that was being ignored.
        outlive_signals()?;
        let group = Pid::from_child(&root);
        Ok((Self { group }, root))
    }

    /// The usage of each process in the tree. The list is empty except on Linux.
    pub fn usage_by_process(&self) -> impl Iterator<Item = Usage> {
        #[cfg(target_os = "linux")]
        return descendants::usage_by_process();
        #[cfg(not(target_os = "linux"))]
        std::iter::empty()
    }

    /// Ends the tree, tidies up, and ends this process.
    pub fn exit(self, code: i32, tidy_up: impl FnOnce()) -> ! {
        kill_process_group(self.group, Signal::KILL).ok();
        #[cfg(target_os = "linux")]
        descendants::kill_all();
        tidy_up();
        std::process::exit(code)
    }
}
