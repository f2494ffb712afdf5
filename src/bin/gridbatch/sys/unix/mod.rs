//! Linux, macOS and their relatives.

pub mod files;
pub mod processes;
