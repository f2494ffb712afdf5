//! Windows.

pub mod confinement;
pub mod files;
pub mod processes;
