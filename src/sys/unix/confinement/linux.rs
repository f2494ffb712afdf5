//! Confinement on Linux: Landlock restricts files, and seccomp restricts everything else.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::system_calls;

/// The system's programs and libraries, and what they read to start.
pub const SYSTEM_PATHS: &str = "
    /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /home/linuxbrew/.linuxbrew
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include /usr/local/share
    /etc/ld.so.cache /etc/localtime /etc/locale.alias /etc/ssl/openssl.cnf /etc/ssl/certs
    /etc/pki/tls/openssl.cnf /etc/crypto-policies /etc/perl /etc/mono /etc/java*  /etc/python3*
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
";

/// The latest Landlock version that is used. Later ones add rights over sockets, which seccomp
/// refuses altogether.
const LATEST_ABI: i32 = 6;

pub fn confine(
    command: Command,
    readable: &[PathBuf],
    scratch: &Path,
    landlock_abi: Option<i32>,
) -> anyhow::Result<Command> {
    let abi = ABI::from(landlock_abi.map_or(LATEST_ABI, |abi| abi.min(LATEST_ABI)));
    let scopes_signals = restrict_files(readable, scratch, abi)
        .context("this system has no Landlock, which takes Linux 5.13 or later and must be among its enabled security modules")?;
    // Without its capabilities, root cannot lift the limits again.
    let none = CapabilitySet::empty();
    let capabilities = CapabilitySets {
        effective: none,
        permitted: none,
        inheritable: none,
    };
    set_capabilities(None, capabilities).context("cannot give up the capabilities")?;
    system_calls::restrict(scopes_signals).context("cannot filter system calls")?;
    Ok(command)
}

/// Restricts file access. Returns whether signals are confined too, which takes Linux 6.12.
fn restrict_files(readable: &[PathBuf], scratch: &Path, abi: ABI) -> anyhow::Result<bool> {
    let files_only = || Ruleset::default().handle_access(AccessFs::from_all(abi));
    // Some kernels of RHEL 9 report a version that has the scope, and reject it all the same.
    let with_signals = || {
        let strict = files_only()?.set_compatibility(CompatLevel::HardRequirement);
        strict.scope(Scope::Signal)?.create()
    };
    let scoped = Scope::from_all(abi)
        .contains(Scope::Signal)
        .then(with_signals);
    let (ruleset, scopes_signals) = match scoped {
        Some(Ok(ruleset)) => (ruleset.set_compatibility(CompatLevel::BestEffort), true),
        _ => (files_only()?.create()?, false),
    };
    let writable = [scratch, Path::new("/dev/null")];
    let status = ruleset
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(abi)))?
        .restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced,
        "it is not enabled"
    );
    Ok(scopes_signals)
}
