//! Shell commands, and the end of all that they start.

use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::{env, io};

use win32job::{ExtendedLimitInfo, Job};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// The exit code for a command that does not exist.
pub const NOT_FOUND: i32 = 9009;

/// Python's installer for Windows makes no `python3`.
pub const PYTHON: &str = "python";

/// The text in a command line that the shell replaces with a variable's value, as one word.
pub fn quoted_variable(name: &str) -> String {
    format!("\"%{name}%\"")
}

pub fn shell(command_line: &str) -> Command {
    let mut shell = Command::new(env::var_os("ComSpec").unwrap_or_else(|| "cmd.exe".into()));
    // With /s, cmd drops the outer quotes and leaves the rest as it was typed. /d skips its start-up scripts.
    shell.raw_arg(format!("/d /s /c \"{command_line}\""));
    shell
}

/// Keeps Ctrl-C away from the command.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// The exit code that passes a status on.
pub fn exit_code(status: ExitStatus) -> i32 {
    status
        .code()
        .expect("every Windows process ends with a code")
}

/// Tells people what an [`exit_code`] means. Faults are known by their hexadecimal codes.
pub fn describe_exit(code: i32) -> String {
    if code < 0 {
        format!("exit status: {code:#x}")
    } else {
        format!("exit status: {code}")
    }
}

/// Whether the shell says with this code that it could not start the command.
pub fn is_failure_to_start(code: i32) -> bool {
    code == NOT_FOUND
}

/// A process and its descendants. Whoever makes one must have no other children.
pub struct ProcessTree {
    /// We are in the job ourselves, so the command is in it from its first instruction.
    _job: Job,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        job.assign_current_process()?;
        let root = command.spawn()?;
        Ok((Self { _job: job }, root))
    }

    /// Ends this process, which closes the job and so ends the tree.
    pub fn exit(self, code: i32) -> ! {
        std::process::exit(code)
    }
}
