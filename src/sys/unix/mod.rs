//! The system's side of gridbatch on Linux, macOS and their relatives.

pub mod confinement;
pub mod files;
pub mod processes;

#[cfg(target_os = "linux")]
mod descendants;
mod quoting;
