//! Starts shell commands, and ends every process that they start.

use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::{env, io};

use win32job::{ExtendedLimitInfo, Job};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// The exit code for a command that does not exist.
pub const NOT_FOUND: i32 = 9009;

/// Python's installer for Windows makes no `python3`.
pub const PYTHON: &str = "python";

/// A command line with a variable in place of each `placeholder`, so that its value is taken as it
/// is, whatever quotes are around it.
pub fn with_variable(template: &str, placeholder: &str, name: &str) -> String {
    // Single quotes mean nothing to cmd, so they would become part of the value.
    let template = template.replace(&format!("'{placeholder}'"), placeholder);
    let replace = |(index, part): (usize, &str)| match index % 2 {
        0 => part.replace(placeholder, &format!("\"%{name}%\"")),
        _ => part.replace(placeholder, &format!("%{name}%")),
    };
    let parts: Vec<String> = template.split('"').enumerate().map(replace).collect();
    parts.join("\"")
}

/// The words of a command line, without their quotes.
pub fn words(command_line: &str) -> Vec<String> {
    shlex::split(&command_line.replace('\\', "/").replace('\'', "\\'")).unwrap_or_default()
}

/// A command line whose program is the one in `PATH`. cmd would look in the current folder first,
/// where a student's file could stand in for it.
pub fn from_search_path(command_line: &str) -> String {
    let name = command_line.split(' ').next().unwrap_or_default();
    match which::which(name) {
        Ok(program) => format!("\"{}\"{}", program.display(), &command_line[name.len()..]),
        Err(_) => command_line.into(),
    }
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

pub fn time_waited_below(_: &Child) -> Option<std::time::Duration> {
    None
}

/// Whether the shell says with this code that it could not start the command. Under `/c` it gives
/// 1 for that, as a program that fails does, so it takes a look for the program.
pub fn is_failure_to_start(code: i32, command_line: &str) -> bool {
    const BUILT_IN: [&str; 10] = [
        "call", "cd", "chdir", "echo", "exit", "for", "if", "pushd", "set", "type",
    ];
    let is_found = |program: &str| which::which(program).is_ok();
    let is_missing = |program: &String| {
        !program.contains(['%', '(', '&', '|'])
            && !BUILT_IN.contains(&&*program.to_lowercase())
            && !is_found(program)
            && !is_found(&format!("./{program}"))
    };
    code == NOT_FOUND || code == 1 && words(command_line).first().is_some_and(is_missing)
}

/// Ctrl-C does not reach a detached process, and there are no other signals.
pub fn outlive_signals() -> io::Result<()> {
    Ok(())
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

    /// Nothing is confined here, so nothing needs to be measured.
    pub fn usage_by_process(&self) -> impl Iterator<Item = crate::sys::Usage> {
        std::iter::empty()
    }

    /// Tidies up, and ends this process, which closes the job and so ends the tree.
    pub fn exit(self, code: i32, tidy_up: impl FnOnce()) -> ! {
        tidy_up();
        std::process::exit(code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_is_quoted_once() {
        for template in ["a {}", "a \"{}\"", "a '{}'"] {
            assert_eq!(with_variable(template, "{}", "V"), "a \"%V%\"");
        }
    }

    #[test]
    fn status_1_is_a_failure_to_start_only_for_a_missing_program() {
        assert!(is_failure_to_start(1, "no-such-program a.py"));
        assert!(!is_failure_to_start(1, "cmd /c exit 1") && !is_failure_to_start(1, "exit 1"));
    }
}
