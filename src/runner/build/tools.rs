//! Where a program that a command names is installed, so that it can be run confined.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::runner::interpreter::Interpreter;
use crate::runner::language::Language;

/// The folders of `PREFIX` that a program in `PREFIX/bin` may need.
const INSTALLED_FOLDERS: [&str; 5] = ["lib", "lib64", "libexec", "conf", "include"];

/// A program, and its libraries if it is installed in the usual way.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let real = program.canonicalize().unwrap_or_default();
    let prefix = real
        .parent()
        .filter(|folder| folder.ends_with("bin"))
        .and_then(Path::parent);
    let folders = prefix
        .into_iter()
        .flat_map(|prefix| INSTALLED_FOLDERS.map(|name| prefix.join(name)));
    folders.chain([program.to_owned()]).collect()
}

/// Asks a language's interpreter or compiler where it lives, since it may be a proxy of pyenv's or rustup's.
pub fn locate(program: &Path) -> Option<Interpreter> {
    let name = program.file_name()?.to_str()?;
    let name = name.strip_suffix(".exe").unwrap_or(name);
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    Language::all().find_map(|language| match (&language.adapter, &language.toolchain) {
        (Some(adapter), _) if adapter.interpreters.contains(&name) => {
            Interpreter::locate_program(adapter, program.to_str()?).ok()
        }
        (_, toolchain) if toolchain.builds.first()?.split(' ').next() == Some(name) => {
            ask_for_home(program, toolchain.home_query)
        }
        _ => None,
    })
}

fn ask_for_home(compiler: &Path, query: &[&str]) -> Option<Interpreter> {
    query.first()?;
    let output = Command::new(compiler)
        .args(query)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let home = Path::new(str::from_utf8(&output.stdout).ok()?.trim());
    let executable = home.join("bin").join(compiler.file_name()?);
    let installation = installation(&executable);
    executable
        .is_file()
        .then(|| Interpreter::at(executable, installation))
}
