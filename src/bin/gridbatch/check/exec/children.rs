//! No process that a check starts outlives it.

use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, waitpgid, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// The process groups that are running. Whoever holds the lock keeps new ones from starting.
static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A shell command in a process group of its own, which is ended when this is dropped.
pub struct Group {
    shell: Child,
    id: Pid,
}

impl Group {
    /// Also gives the command's standard input, output and error.
    pub fn spawn(command: &str) -> io::Result<(Self, [Option<OwnedFd>; 3])> {
        let mut running = running();
        let mut shell = Command::new("sh");
        shell
            .arg("-c")
            .arg(command)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut shell = shell.spawn()?;
        let pipes = [
            shell.stdin.take().map(Into::into),
            shell.stdout.take().map(Into::into),
            shell.stderr.take().map(Into::into),
        ];
        let id = Pid::from_child(&shell);
        running.push(id);
        Ok((Self { shell, id }, pipes))
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.shell.try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut running = running();
        running.retain(|&id| id != self.id);
        self.shell.kill().ok();
        self.shell.wait().ok();
        end_group(self.id);
        if running.is_empty() {
            end_strays();
        }
    }
}

fn end_group(id: Pid) {
    kill_process_group(id, Signal::KILL).ok();
    while waitpgid(id, WaitOptions::empty()).is_ok() {}
}

/// Ends the processes that left their group, as `timeout` and `setsid` do. On Linux they have become ours.
fn end_strays() {
    // The list of processes is read only if there is a child at all.
    while rustix::process::wait(WaitOptions::NOHANG).is_ok() {
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids = processes.filter_map(|process| Pid::from_raw(process.file_name().to_str()?.parse().ok()?));
        let is_ours =
            |pid: &Pid| status(&pid.to_string(), "PPid:").is_some_and(|parent| parent == getpid().to_string());
        let ended = pids
            .filter(is_ours)
            .filter(|&pid| kill_process(pid, Signal::KILL).is_ok() && waitpid(Some(pid), WaitOptions::empty()).is_ok());
        if ended.count() == 0 {
            break;
        }
    }
}

/// A line of what Linux tells about a process.
fn status(process: &str, name: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(name)?.trim().to_owned()))
}

/// Adopts orphans, and ends every group when a signal ends the check.
pub fn watch() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid())).ok();
    let is_under_nohup = status("self", "SigIgn:")
        .and_then(|mask| u64::from_str_radix(&mask, 16).ok())
        .is_some_and(|mask| mask & 1 == 1);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain((!is_under_nohup).then_some(SIGHUP)))?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let running = running();
            running.iter().copied().for_each(end_group);
            end_strays();
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    });
    Ok(())
}
