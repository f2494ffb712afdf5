//! A second gridbatch process that stands between a check and each run of a shell command.
//!
//! Every descendant of the supervisor was started by the command, so it can end them all. The check
//! itself could not tell them from children that it inherited, such as a shell's `<(...)`.
//!
//! The supervisor's standard input carries the command's input, and then stays open as a lifeline.
//! It closes when the check drops the run, and also when the check is killed.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::{env, thread};

use anyhow::Context;

use super::shell::ShellCommand;
use crate::sys::files::widen_pipe;
use crate::sys::processes::{self, ProcessTree};

/// What the supervisor exits with when its lifeline has closed. Nobody is listening by then.
const ABANDONED: i32 = 1;

/// The check's handle on a run. Dropping it ends all the run's processes.
pub struct Supervisor {
    process: Child,
}

impl Supervisor {
    /// Starts the command. Its two output pipes stay open until all its processes have ended.
    pub fn spawn(
        shell: &ShellCommand,
        input: &[u8],
    ) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        let input = [&shell.preamble, input].concat();
        let mut command = Command::new(env::current_exe()?);
        command.args(["supervise", "--", &input.len().to_string(), &shell.line]);
        command.envs(shell.variable.clone());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        processes::detach(&mut command);
        let mut supervisor = Self {
            process: command.spawn()?,
        };

        let Child {
            stdin: Some(lifeline),
            stdout,
            stderr,
            ..
        } = &mut supervisor.process
        else {
            unreachable!("standard input was piped");
        };
        let stdout = stdout.take().expect("standard output was piped");
        let stderr = stderr.take().expect("standard error was piped");
        widen_pipe(&stdout);
        // This cannot block for long, since the supervisor reads all the input first.
        lifeline.write_all(&input)?;
        Ok((supervisor, stdout, stderr))
    }

    /// The command's exit code, if it has ended.
    pub fn try_wait(&mut self) -> io::Result<Option<i32>> {
        Ok(self.process.try_wait()?.map(processes::exit_code))
    }

    /// Waits for the command's exit code. Call it only once the output pipes have closed.
    pub fn wait(&mut self) -> io::Result<i32> {
        self.process.wait().map(processes::exit_code)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Waiting closes standard input first, which is the lifeline.
        self.process.wait().ok();
    }
}

/// The supervisor's side: runs the command, and exits with its code.
pub fn supervise(input_length: usize, command_line: &str) -> ! {
    match run(input_length, command_line) {
        Ok((tree, code)) => tree.exit(code),
        Err(error) => {
            writeln!(io::stderr(), "{error:#}").ok();
            std::process::exit(processes::NOT_FOUND)
        }
    }
}

/// Returns when the shell ends or the lifeline closes, whichever comes first.
fn run(input_length: usize, command_line: &str) -> anyhow::Result<(ProcessTree, i32)> {
    let mut input = vec![0; input_length];
    io::stdin().read_exact(&mut input)?;
    let mut command = processes::shell(command_line);
    let (tree, mut shell) =
        ProcessTree::spawn(command.stdin(Stdio::piped())).context("cannot start the shell")?;

    let mut stdin = shell.stdin.take().expect("standard input was piped");
    // A command may end without reading, so a failed write is no fault.
    thread::spawn(move || stdin.write_all(&input).ok());
    let (on_exit, endings) = mpsc::channel();
    let on_hang_up = on_exit.clone();
    thread::spawn(move || on_exit.send(shell.wait().map_or(ABANDONED, processes::exit_code)));
    thread::spawn(move || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        on_hang_up.send(ABANDONED)
    });
    Ok((tree, endings.recv()?))
}
