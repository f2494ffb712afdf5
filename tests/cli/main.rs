//! The real binary, as its users run it.

mod check;
mod docs;
mod files;
mod formats;
mod fuzz;
mod games;
mod generate;
mod limits;
mod output;
mod pinned;
mod pipes;
#[cfg(unix)]
mod shell;
mod spellings;
mod support;
