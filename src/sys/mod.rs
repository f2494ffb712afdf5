//! All that differs between Unix and Windows. Both folders offer the same items.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{confinement, files, processes};
#[cfg(windows)]
pub use windows::{confinement, files, processes};
