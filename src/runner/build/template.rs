//! A command of `grade --exec` or `--build`, and the paths that it names.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::tools::{installation, locate};
use crate::runner::language::Language;
use crate::runner::launch::{Invocation, Launch};
use crate::runner::sandbox::{FILE_VARIABLE, Needs, Sandbox, mirrored};
use crate::runner::solution::Solution;
use crate::sys::processes;

/// Stands for the submission's file in a command.
pub const PLACEHOLDER: &str = "{}";
/// The characters that can separate a path from the rest of a word, as in `--config=a` and `a;b`.
const SEPARATORS: &str = " \t\n;&|<>()=:,'\"";

pub struct CommandTemplate {
    line: String,
    /// The words, and the parts of words, that contain the placeholder.
    patterns: Vec<String>,
    /// What the sandbox must allow, or `None` if the command runs unconfined in the user's own
    /// folder.
    needs: Option<Needs>,
}

impl CommandTemplate {
    pub fn new(template: &str, runs_in_scratch: bool) -> Self {
        let mut words = processes::words(template);
        let parts = words
            .iter()
            .flat_map(|word| word.split(|c| SEPARATORS.contains(c)));
        words.extend(parts.map(String::from).collect::<Vec<_>>());
        words.sort();
        words.dedup();
        words.retain(|word| !word.is_empty() && word != PLACEHOLDER);
        let (patterns, words): (Vec<_>, Vec<_>) = words
            .into_iter()
            .partition(|word| word.contains(PLACEHOLDER));
        Self {
            line: processes::with_variable(template, PLACEHOLDER, FILE_VARIABLE),
            patterns,
            needs: runs_in_scratch.then(|| needs(&words)),
        }
    }

    /// Prepares a run of the command on a solution. `built` is the folder that a build has left.
    pub fn launch(
        &self,
        solution: &Solution,
        built: Option<&Path>,
        sandbox: &Sandbox,
    ) -> anyhow::Result<Launch> {
        let invocation = Invocation::Shell(self.line.clone());
        // Without the folder, `-x.py` would be an option, and `a.out` would be looked for in PATH.
        let path = Path::new(".").join(&solution.file);
        let mut launch = if let Some(mut needs) = self.needs.clone() {
            needs.built = built.map(Path::to_owned);
            // The author of the file may have made this name a link to a secret.
            let named = self.patterns.iter().map(|pattern| fill(pattern, &path));
            needs
                .named
                .extend(named.filter(|named| !named.is_symlink()));
            let mut launch = sandbox.launch(invocation, Some(solution), &needs)?;
            launch.workspace().start = Some(mirrored(".".as_ref())?.into());
            launch
        } else {
            Launch::new(invocation)
        };
        // A relative path already leads to the copy. For an absolute path, the supervisor fills in
        // the copy's path.
        if path.is_relative() || self.needs.is_none() {
            launch.variables.push((FILE_VARIABLE.into(), path.into()));
        }
        Ok(launch.for_solution())
    }
}

fn fill(pattern: &str, file: &Path) -> PathBuf {
    let parts: Vec<OsString> = pattern.split(PLACEHOLDER).map(OsString::from).collect();
    parts.join(file.as_os_str()).into()
}

fn needs(words: &[String]) -> Needs {
    let mut needs = Needs::default();
    let mut search_path: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // A script that the command names may start the usual interpreters itself.
    let unnamed = Language::all()
        .filter_map(|language| Some(language.adapter.as_ref()?.interpreters[0]))
        .filter(|name| !words.iter().any(|word| word == name));
    for word in words.iter().map(String::as_str).chain(unnamed) {
        let path = with_home(word);
        // The `/` or `.` of `tr / .` must not open the user's files.
        if !holds_own_folder(&path) {
            needs.named.push(path.clone());
        }
        let Ok(program) = which::which(&path) else {
            continue;
        };
        needs.installed.extend(installation(&program));
        let Some(interpreter) = locate(&program) else {
            continue;
        };
        needs.installed.extend(interpreter.installed());
        // Python looks for its virtual environment beside the path that started it.
        if path.components().count() > 1 {
            let parts = interpreter.installation.iter().cloned();
            needs
                .named
                .extend(parts.filter(|part| !holds_own_folder(part)));
        }
        // The real interpreter goes first in PATH, before the pyenv or nvm script that would start
        // it.
        let place = search_path
            .iter()
            .position(|folder| program.parent() == Some(folder));
        if let Some((place, folder)) = place.zip(interpreter.executable.parent()) {
            search_path.insert(place, folder.to_owned());
        }
    }
    search_path.dedup();
    needs.search_path = env::join_paths(search_path).ok();
    needs
}

fn with_home(word: &str) -> PathBuf {
    let rest = ["~/", "$HOME/", "${HOME}/"]
        .iter()
        .find_map(|home| word.strip_prefix(home));
    rest.zip(env::home_dir())
        .map_or(word.into(), |(rest, home)| home.join(rest))
}

fn holds_own_folder(path: &Path) -> bool {
    let own = [env::current_dir().ok(), env::home_dir()];
    let mut own = own
        .iter()
        .flatten()
        .filter_map(|folder| folder.canonicalize().ok());
    path.canonicalize()
        .is_ok_and(|real| own.any(|folder| folder.starts_with(&real)))
}
