//! Linux, macOS and their relatives.

pub mod confinement;
pub mod files;
pub mod processes;

mod quoting;
