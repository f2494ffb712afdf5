//! What the operating system can tell and do about a pipe.

use std::fs::File;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Asks for a large pipe buffer, which about halves the time between two pipes. Other files refuse.
pub fn widen(file: &File) {
    #[cfg(target_os = "linux")]
    rustix::pipe::fcntl_setpipe_size(file, 1 << 20).ok();
    #[cfg(not(target_os = "linux"))]
    let _ = file;
}

/// Whether the reader of a pipe has gone, found without writing to it.
pub fn is_closed(file: &File) -> bool {
    let mut watched = [PollFd::new(file, PollFlags::empty())];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}
