//! The system's side of gridbatch on Windows.

pub mod confinement;
pub mod files;
pub mod processes;
