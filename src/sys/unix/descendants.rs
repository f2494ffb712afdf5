//! All that this process has started, also what left its group, as `setsid` and `timeout` do. Only
//! Linux lets us find those.

use std::{fs, iter};

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait, waitpid,
};

/// From now on, a descendant whose parent ends becomes our child.
pub fn adopt_orphans() {
    set_child_subreaper(Some(getpid())).ok();
}

/// Each round orphans the next generation.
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

/// The bytes of each live descendant that no file backs. Pages shared since a fork count for each.
pub fn memory_by_process() -> impl Iterator<Item = u64> {
    let mut waiting = listed_children(getpid());
    let descendants = iter::from_fn(move || {
        let process = waiting.pop()?;
        waiting.extend(listed_children(process));
        Some(process)
    });
    descendants.filter_map(anonymous_memory)
}

fn all_processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?))
}

/// Much quicker than to ask every process for its parent, but it may miss one while others end.
fn listed_children(process: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{process}/task"));
    let threads = threads.into_iter().flatten().flatten();
    let lists: String = threads
        .flat_map(|thread| fs::read_to_string(thread.path().join("children")))
        .collect();
    lists.split_whitespace().filter_map(parse_pid).collect()
}

fn parent(process: Pid) -> Option<Pid> {
    parse_pid(&status_field(process, "PPid:")?)
}

/// `None` for a process that has ended.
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
