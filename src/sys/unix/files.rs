//! Files and pipes on Unix.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// A standard stream as a file, which has no buffer and hides no error.
pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// Whether the file is on a disk, and not a pipe or a device.
pub fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// Whether the names in a folder, such as `/dev/fd`, stand for files that are open already.
pub fn lists_descriptors(folder: &Path) -> bool {
    let Ok(folder) = fs::canonicalize(folder) else {
        return false;
    };
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

/// Gives a new file the owner and the permissions of the one that it will replace.
pub fn inherit_access(new: &File, old: &Metadata) -> io::Result<()> {
    // Only root may give a file away, but the members of a group may keep that.
    if fchown(new, Some(old.uid()), Some(old.gid())).is_err() {
        fchown(new, None, Some(old.gid())).ok();
    }
    new.set_permissions(old.permissions())
}

/// Whether the reader of a pipe has gone, found without writing to it.
pub fn has_lost_its_reader(pipe: &File) -> bool {
    // macOS reports a hang-up only along with an event that was asked for.
    let mut watched = [PollFd::new(pipe, PollFlags::OUT)];
    let at_once = Timespec::default();
    poll(&mut watched, Some(&at_once)).is_ok()
        && watched[0]
            .revents()
            .intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Asks for a large pipe buffer, which about halves the time between two pipes. It does nothing for
/// other files.
#[cfg(target_os = "linux")]
pub fn widen_pipe(pipe: &impl AsFd) {
    const CAPACITY: usize = 1 << 20;
    rustix::pipe::fcntl_setpipe_size(pipe, CAPACITY).ok();
}

#[cfg(not(target_os = "linux"))]
pub fn widen_pipe(_: &impl AsFd) {}

pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Removes a folder that a stranger's code has filled. `rm` copes with any depth, and `chmod` with
/// folders that were made unreadable.
pub fn remove_folder(folder: &Path) {
    const REMOVE: &str = r#"rm -rf -- "$0" || { chmod -R u+rwx "$0"; rm -rf -- "$0"; }"#;
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", REMOVE])
        .arg(folder)
        .env("PATH", "/usr/bin:/bin");
    let is_removed = shell
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success());
    if !is_removed {
        std::fs::remove_dir_all(folder).ok();
    }
}

/// Keeps other users out of a folder.
pub fn make_private(folder: &Path) -> io::Result<()> {
    std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    make_private(file)
}
