//! Files and pipes on Windows.

use std::fs::{File, Metadata};
use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;

/// A standard stream as a file, which has no buffer and hides no error.
pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Whether the file is on a disk, and not a pipe or a device such as `NUL`.
pub fn is_regular(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk())
}

/// Windows has no folder like `/dev/fd`.
pub fn lists_descriptors(_: &Path) -> bool {
    false
}

/// Does nothing, since a new file takes its access rules from its folder.
pub fn inherit_access(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Always false: only the next write shows that the reader of a pipe has gone.
pub fn has_lost_its_reader(_: &File) -> bool {
    false
}

/// Does nothing, since a pipe's size is fixed when it is made.
pub fn widen_pipe(_: &impl AsHandle) {}

/// Links a folder. That takes a privilege that most users lack, so this may do nothing.
pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    if target.is_file() {
        return std::fs::copy(target, link).map(drop);
    }
    std::os::windows::fs::symlink_dir(target, link).or(Ok(()))
}

pub fn remove_folder(folder: &Path) {
    std::fs::remove_dir_all(folder).ok();
}

/// Does nothing, since each user has a temporary folder of their own.
pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Does nothing, since Windows decides by the file's ending.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
