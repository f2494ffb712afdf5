//! `sandbox-exec` confines a command by a profile. Other systems lack it, and so cannot confine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

/// The system's programs and libraries, and what they read to start.
pub const SYSTEM_PATHS: &str = "
    /bin /sbin /usr/bin /usr/sbin /usr/lib /usr/libexec /usr/share /System/Library /System/Cryptexes
    /System/Volumes/Preboot/Cryptexes /Library/Frameworks /Library/Java /Library/Apple
    /Library/Developer/CommandLineTools /Applications/Xcode.app
    /usr/local/bin /usr/local/lib /usr/local/opt /usr/local/Cellar /usr/local/etc/openssl*
    /opt/homebrew/bin /opt/homebrew/lib /opt/homebrew/opt /opt/homebrew/Cellar /opt/homebrew/etc/openssl*
    /opt/local/bin /opt/local/lib /opt/local/Library
    /private/var/select /private/var/db/dyld /private/var/db/timezone /private/etc/ssl/openssl.cnf
    /dev/zero /dev/random /dev/urandom /dev/fd
";

const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-read* file-map-executable file-write* (subpath (param "SCRATCH")))
"#;

/// Wraps a command in `sandbox-exec`. Paths are passed as parameters, so that no file name can
/// change the profile.
pub fn confine(
    command: Command,
    readable: &[PathBuf],
    scratch: &Path,
    _: Option<i32>,
) -> anyhow::Result<Command> {
    ensure!(
        Path::new(SANDBOX_EXEC).exists(),
        "this system has no {SANDBOX_EXEC}"
    );
    let mut profile = PROFILE.to_owned();
    let mut sandbox = Command::new(SANDBOX_EXEC);
    sandbox.arg("-D").arg(parameter("SCRATCH", scratch));
    for (index, path) in readable.iter().enumerate() {
        let name = format!("PATH{index}");
        profile += &format!("(allow file-read* file-map-executable (subpath (param {name:?})))\n");
        sandbox.arg("-D").arg(parameter(&name, path));
    }
    sandbox.args(["-p", &profile, "--"]);
    sandbox.arg(command.get_program()).args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        sandbox.current_dir(folder);
    }
    Ok(sandbox)
}

fn parameter(name: &str, path: &Path) -> OsString {
    let mut assignment = OsString::from(format!("{name}="));
    assignment.push(path);
    assignment
}
