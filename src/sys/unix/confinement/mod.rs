//! Takes away the rights that a stranger's code must not have, from this process and all that it
//! starts.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod macos;
#[cfg(target_os = "linux")]
mod system_calls;

use std::convert::Infallible;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use macos as system;
use rustix::process::{Resource, Rlimit, getppid, getrlimit, setrlimit, test_kill_process};
pub use system::SYSTEM_PATHS;

pub(super) const MAX_FILE_SIZE: u64 = 64 << 20;

/// Confines this process, and returns the command that completes the confinement. `landlock_abi` is
/// the latest version of Landlock to use.
pub fn confine(
    command: Command,
    readable: &[PathBuf],
    scratch: &Path,
    landlock_abi: Option<i32>,
) -> anyhow::Result<Command> {
    // A limit on the address space would break Java and WebAssembly, which reserve far more than they use.
    let has_memory_limit = lower_limit(Resource::Data, crate::sys::MAX_CONFINED_MEMORY);
    if cfg!(target_os = "linux") {
        has_memory_limit?;
    }
    lower_limit(Resource::Fsize, MAX_FILE_SIZE)?;
    lower_limit(Resource::Core, 0)?;
    // The user's shell may have left us the terminal, or any file.
    close_fds::set_fds_cloexec(3, &[]);
    system::confine(command, readable, scratch, landlock_abi)
}

fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = getrlimit(resource)
        .current
        .map_or(most, |now| now.min(most));
    let limit = Rlimit {
        current: Some(most),
        maximum: Some(most),
    };
    Ok(setrlimit(resource, limit)?)
}

/// Fails if this system's limits cannot be monitored.
pub fn require_measures() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    super::descendants::require_measures()?;
    Ok(())
}

/// Replaces this process with the command.
pub fn replace_process(mut command: Command) -> io::Result<Infallible> {
    Err(command.exec())
}

/// The forbidden actions that are particular to this system, each tried on a file or a process of
/// our own.
pub fn attempts(file: &Path) -> Vec<(&'static str, io::Result<()>)> {
    let change_mode = std::fs::set_permissions(file, PermissionsExt::from_mode(0o600));
    let signal = getppid().map_or(Ok(()), test_kill_process);
    vec![
        ("change a file's mode", change_mode),
        ("signal another process", signal.map_err(io::Error::from)),
    ]
}
