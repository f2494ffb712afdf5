//! A second gridbatch process that stands between a check and each run of a command.
//!
//! Every descendant of the supervisor was started by the command, so it can end them all. The check
//! itself could not tell them from children that it inherited, such as a shell's `<(...)`.
//!
//! The supervisor's standard input carries the [`Launch`] and the command's input, and then stays
//! open as a lifeline. It closes when the check drops the run, and also when the check is killed.
//! For an interactive command, what else comes through it is passed on.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::Context;

use super::launch::Launch;
use super::sandbox::Scratch;
use crate::phrases::{Excess, Phrase};
use crate::sys::processes::{self, ProcessTree};
use crate::sys::{self, Usage, confinement, files};

/// The supervisor's exit code when it has cut the command off.
const ABANDONED: i32 = 1;
/// How often a confined command's memory and disk use are measured.
const INSPECTION_INTERVAL: Duration = Duration::from_millis(100);
const MAX_PROCESSES: usize = 128;
/// This byte closes the input of an interactive command, while the lifeline stays open. JSON never
/// contains it.
pub const END_OF_INPUT: &[u8] = b"\0";
const RELAY_SIZE: usize = 64 << 10;

/// The check's handle on a run. Dropping it ends all the run's processes.
pub struct Supervisor {
    process: Child,
    /// The starts of the paths in its scratch folder, the longest first.
    pub scratch_paths: Vec<String>,
}

impl Supervisor {
    /// Starts the command. Its two output pipes stay open until all its processes have ended.
    pub fn spawn(launch: &Launch, input: &[u8]) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        let plan = serde_json::to_vec(launch)?;
        let input = [&launch.preamble, input].concat();
        let mut command = Command::new(env::current_exe()?);
        command.args([
            "supervise",
            &plan.len().to_string(),
            &input.len().to_string(),
        ]);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        processes::detach(&mut command);
        let mut supervisor = Self {
            process: command.spawn()?,
            scratch_paths: Vec::new(),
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
        let mut stdout = stdout.take().expect("standard output was piped");
        let stderr = stderr.take().expect("standard error was piped");
        files::widen_pipe(&stdout);
        // This cannot block for long, since the supervisor reads all the input first.
        lifeline.write_all(&plan)?;
        lifeline.write_all(&input)?;
        // A byte at a time, since the command's own output follows.
        let report = serde_json::Deserializer::from_reader(&mut stdout)
            .into_iter()
            .next();
        let Some(Ok(scratch_paths)) = report else {
            return Err(io::Error::other(io::read_to_string(stderr)?.trim()));
        };
        supervisor.scratch_paths = scratch_paths;
        Ok((supervisor, stdout, stderr))
    }

    /// Gives an interactive command more input. If it has ended, its output says so.
    pub fn send(&mut self, input: &[u8]) {
        if let Some(lifeline) = &mut self.process.stdin {
            lifeline.write_all(input).ok();
        }
    }

    /// The longest that a thread of the command has waited for a processor, if the system says.
    pub fn time_waited(&self) -> Option<Duration> {
        processes::time_waited_below(&self.process)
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

/// Tells the check that the set-up is done. No command can be blamed for what happens before that.
fn report_ready(launch: &Launch, root: Option<&Path>) -> io::Result<()> {
    let workspace = launch.workspace.as_ref().zip(root);
    let paths = workspace.map(|(workspace, root)| workspace.paths_in(root));
    let mut stdout = io::stdout();
    serde_json::to_writer(&stdout, &paths.unwrap_or_default())?;
    stdout.flush()
}

/// The work of the supervisor process: runs the command, and exits with its code.
pub fn supervise(plan_length: usize, input_length: usize) -> ! {
    let Err(error) = run(plan_length, input_length);
    give_up(&error)
}

/// Exits as a shell does when it cannot start a command.
fn give_up(error: &anyhow::Error) -> ! {
    writeln!(io::stderr(), "{error:#}").ok();
    std::process::exit(processes::NOT_FOUND)
}

fn run(plan_length: usize, input_length: usize) -> anyhow::Result<Infallible> {
    let mut plan = vec![0; plan_length];
    let mut input = vec![0; input_length];
    io::stdin().read_exact(&mut plan)?;
    io::stdin().read_exact(&mut input)?;
    let launch: Launch = serde_json::from_slice(&plan)?;

    let scratch = launch.workspace.as_ref().map(Scratch::create).transpose();
    let scratch = scratch.context("cannot set up a scratch folder")?;
    let confinement = launch.policy.as_ref().zip(scratch.as_ref());
    let mut command = if let Some((policy, scratch)) = confinement {
        input.splice(..0, plan);
        policy.start(scratch, plan_length)?
    } else {
        let root = scratch.as_ref().map(|scratch| &*scratch.root);
        report_ready(&launch, root)?;
        launch.command(root)
    };
    command.envs(scratch.iter().flat_map(Scratch::variables));
    command.envs(launch.variables.iter().cloned());
    let (tree, child) =
        ProcessTree::spawn(command.stdin(Stdio::piped())).context("cannot start the command")?;

    let endings = feed_and_watch(child, input, launch.is_interactive);
    let code = wait(&endings, || excess(&tree, confinement?.1));
    tree.exit(code, || {
        let kept = scratch.filter(|_| code == 0).map(Scratch::keep_if_wanted);
        if let Some(Err(error)) = kept {
            writeln!(io::stderr(), "{error}").ok();
        }
    })
}

/// The work of the third process: confines itself, and then becomes the command.
pub fn confine(plan_length: usize, scratch: &Path) -> ! {
    let Err(error) = become_command(plan_length, scratch);
    give_up(&error)
}

fn become_command(plan_length: usize, scratch: &Path) -> anyhow::Result<Infallible> {
    let mut plan = vec![0; plan_length];
    // `Stdin` would read ahead, into the command's input.
    files::duplicate(io::stdin())?.read_exact(&mut plan)?;
    let launch: Launch = serde_json::from_slice(&plan)?;
    let policy = launch.policy.as_ref().context("there is no policy")?;
    let command = policy.enforce(launch.command(Some(scratch)), scratch)?;
    report_ready(&launch, Some(scratch))?;
    confinement::replace_process(command).context("cannot start the command")
}

/// Gives the child its input. The channel gets an exit code when the child ends or the lifeline
/// closes.
fn feed_and_watch(mut child: Child, input: Vec<u8>, is_interactive: bool) -> Receiver<i32> {
    let mut stdin = child.stdin.take().expect("standard input was piped");
    // The writer has a thread of its own, so that a command that does not read cannot hide a hang-up.
    let (feed, inputs) = mpsc::channel::<Vec<u8>>();
    let inputs = [input].into_iter().chain(inputs);
    // A command may end without reading, so a failed write is not a fault.
    thread::spawn(move || inputs.for_each(|input| _ = stdin.write_all(&input)));
    let (on_exit, endings) = mpsc::channel();
    let on_hang_up = on_exit.clone();
    thread::spawn(move || on_exit.send(child.wait().map_or(ABANDONED, processes::exit_code)));
    let mut feed = is_interactive.then_some(feed);
    thread::spawn(move || {
        let mut buffer = vec![0; RELAY_SIZE];
        while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
            feed.take_if(|_| buffer[..count].ends_with(END_OF_INPUT));
            if let Some(feed) = &feed {
                feed.send(buffer[..count].into()).ok();
            }
        }
        on_hang_up.send(ABANDONED)
    });
    endings
}

/// Waits for the first ending, or until the command has some `excess`.
fn wait(endings: &Receiver<i32>, excess: impl Fn() -> Option<Excess>) -> i32 {
    loop {
        match endings.recv_timeout(INSPECTION_INTERVAL) {
            Ok(code) => return code,
            Err(RecvTimeoutError::Disconnected) => return ABANDONED,
            Err(RecvTimeoutError::Timeout) if let Some(excess) = excess() => {
                writeln!(io::stderr(), "\n{}", Phrase::Stopped(excess)).ok();
                return ABANDONED;
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

/// The limit that a confined command has exceeded, if any. The system's own limits hold only for
/// one process or file.
fn excess(tree: &ProcessTree, scratch: &Scratch) -> Option<Excess> {
    let usages: Vec<Usage> = tree.usage_by_process().take(MAX_PROCESSES + 1).collect();
    let memory: u64 = usages.iter().map(|usage| usage.memory).sum();
    if usages.len() > MAX_PROCESSES {
        return Some(Excess::Processes);
    }
    if memory > sys::MAX_CONFINED_MEMORY {
        return Some(Excess::Memory);
    }
    let files = usages.into_iter().flat_map(|usage| usage.unlinked_files);
    let unlinked: HashMap<u64, u64> = files.collect();
    let is_overfull = scratch.is_overfull(unlinked.values().sum());
    is_overfull.then_some(Excess::Files)
}
