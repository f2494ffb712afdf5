//! Refuses to confine, since Windows offers no confinement without extra software.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const SYSTEM_PATHS: &str = "";

pub fn confine(_: Command, _: &[PathBuf], _: &Path, _: Option<i32>) -> anyhow::Result<Command> {
    anyhow::bail!("gridbatch has no confinement for Windows")
}

pub fn replace_process(_: Command) -> io::Result<Infallible> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn attempts(_: &Path) -> Vec<(&'static str, io::Result<()>)> {
    Vec::new()
}

pub fn require_measures() -> anyhow::Result<()> {
    Ok(())
}
