//! Finds and ends all descendants of this process, also those that left its group, as `setsid` and
//! `timeout` do. Only Linux lets us find them.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, iter};

use anyhow::ensure;
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait, waitpid,
};

use super::confinement::MAX_FILE_SIZE;
use crate::sys::Usage;

/// From now on, a descendant whose parent ends becomes our child.
pub fn adopt_orphans() {
    set_child_subreaper(Some(getpid())).ok();
}

/// Kills the children in rounds. Each round orphans the next generation, which then become our
/// children.
pub fn kill_all() {
    // The list of processes is read only if there is a child at all.
    while wait(WaitOptions::NOHANG).is_ok() {
        let mut has_killed = false;
        for child in all_processes().filter(|&process| parent(process) == Some(getpid())) {
            if kill_process(child, Signal::KILL).is_ok() {
                waitpid(Some(child), WaitOptions::empty()).ok();
                has_killed = true;
            }
        }
        if !has_killed {
            break;
        }
    }
}

/// The usage of each descendant. Pages that are shared since a fork count for each process. A
/// zombie holds nothing, but is listed.
pub fn usage_by_process() -> impl Iterator<Item = Usage> {
    descendants_of(getpid()).map(|process| Usage {
        memory: anonymous_memory(process).unwrap_or(0),
        unlinked_files: unlinked_files(process),
    })
}

/// Fails if this kernel does not tell what [`usage_by_process`] needs.
pub fn require_measures() -> anyhow::Result<()> {
    ensure!(
        Path::new("/proc/thread-self/children").exists() && anonymous_memory(getpid()).is_some(),
        "this system's /proc does not list a process's children and memory, so their limits would not hold"
    );
    Ok(())
}

/// The longest that a thread below a process has been ready to run without a processor.
pub fn time_waited_below(process: Pid) -> Option<Duration> {
    let waited = |thread: PathBuf| {
        let times = fs::read_to_string(thread.join("schedstat")).ok()?;
        Some(Duration::from_nanos(times.split(' ').nth(1)?.parse().ok()?))
    };
    descendants_of(process)
        .flat_map(threads)
        .filter_map(waited)
        .max()
}

fn descendants_of(process: Pid) -> impl Iterator<Item = Pid> {
    let mut waiting = listed_children(process);
    iter::from_fn(move || {
        let process = waiting.pop()?;
        waiting.extend(listed_children(process));
        Some(process)
    })
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    entries(format!("/proc/{process}/task"))
}

fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The inode and size of each deleted file that a process still holds. Each thread can have
/// descriptors of its own. The size of a file that is only mapped is unknown, so it counts as the
/// largest allowed.
fn unlinked_files(process: Pid) -> Vec<(u64, u64)> {
    let maps = fs::read(format!("/proc/{process}/maps")).unwrap_or_default();
    let maps = String::from_utf8_lossy(&maps);
    let mapped = maps.lines().filter(|line| line.ends_with(" (deleted)"));
    let inodes = mapped.filter_map(|line| line.split_whitespace().nth(4)?.parse().ok());
    let mut files: Vec<(u64, u64)> = inodes.map(|inode| (inode, MAX_FILE_SIZE)).collect();
    let descriptors = threads(process).flat_map(|thread| entries(thread.join("fd")));
    let open = descriptors.flat_map(fs::metadata);
    let unlinked = open.filter(|file| file.is_file() && file.nlink() == 0);
    files.extend(unlinked.map(|file| (file.ino(), file.len())));
    files
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?))
}

/// The children that the kernel lists for a process. This is much quicker than asking every process
/// for its parent, but may miss a child while others end.
fn listed_children(process: Pid) -> Vec<Pid> {
    let lists: String = threads(process)
        .flat_map(|thread| fs::read_to_string(thread.join("children")))
        .collect();
    lists.split_whitespace().filter_map(parse_pid).collect()
}

fn parent(process: Pid) -> Option<Pid> {
    parse_pid(&status_field(process, "PPid:")?)
}

/// A process's anonymous memory, or `None` if it has ended.
fn anonymous_memory(process: Pid) -> Option<u64> {
    let field = status_field(process, "RssAnon:")?;
    let kibibytes: u64 = field.trim_end_matches(" kB").parse().ok()?;
    Some(kibibytes << 10)
}

fn status_field(process: Pid, name: &str) -> Option<String> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    Some(value.trim().to_owned())
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}
