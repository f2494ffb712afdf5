//! The tests that need a Unix shell.

mod exec;
mod files;
mod pipes;
