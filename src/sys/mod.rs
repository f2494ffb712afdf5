//! All that differs between Unix and Windows. Both folders offer the same items.

use std::path::Path;

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{confinement, files, processes};
#[cfg(windows)]
pub use windows::{confinement, files, processes};

/// The memory limit of a confined command, for each of its processes and for all of them together.
pub const MAX_CONFINED_MEMORY: u64 = 2 << 30;

/// The memory and the hidden disk space that one process holds.
pub struct Usage {
    /// The anonymous memory in bytes: what no file backs.
    pub memory: u64,
    /// The inode and the size of each file that it keeps on the disk, although no folder lists it.
    pub unlinked_files: Vec<(u64, u64)>,
}

/// The folder that holds a file, which may be the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| *parent != "")
        .unwrap_or(Path::new("."))
}
