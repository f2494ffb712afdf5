//! Finds where an interpreter is installed.
//!
//! The interpreter is asked before it is confined. The command that starts it may be a pyenv
//! script, which needs much more access than the interpreter does.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use serde::Deserialize;

use super::adapter;
use super::language::{Adapter, Language};
use super::launch::{Invocation, Launch};
use super::process::{self, Limits};
use super::reply::Reply;
use crate::sys::processes;

const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Default, Deserialize)]
pub struct Interpreter {
    pub executable: PathBuf,
    /// The options that the `--interpreter` command gave it.
    options: Vec<String>,
    /// Where Python looks for modules.
    pub import_path: Vec<PathBuf>,
    #[serde(default)]
    pub has_numpy: bool,
    /// The endings of its language that this version cannot load.
    #[serde(default)]
    pub unknown_endings: Vec<String>,
    /// The adapter's sources in compiled form, as one line. Compiling them takes a quarter of a
    /// short run.
    pub compiled_adapter: Option<String>,
    /// The other folders that the interpreter needs.
    pub installation: Vec<PathBuf>,
}

impl Interpreter {
    /// Describes a tool that has no adapter to ask, such as a compiler.
    pub fn at(executable: PathBuf, installation: Vec<PathBuf>) -> Self {
        Self {
            executable,
            installation,
            ..Self::default()
        }
    }

    /// Finds the interpreter that `--interpreter` names, or else the language's usual one.
    pub fn find(language: &Language, command: Option<&str>) -> anyhow::Result<Self> {
        let adapter = language
            .adapter
            .as_ref()
            .expect("the language has an interpreter");
        let name = command.unwrap_or(adapter.interpreters[0]);
        let located = match command {
            Some(command) => Self::locate(adapter, Launch::new(through_shell(command, adapter))),
            None => Self::locate_program(adapter, name),
        };
        let language = language.name;
        located.map_err(|cause| {
            anyhow!("cannot run {name:?} as {language}: {cause}; --interpreter CMD names another")
        })
    }

    /// Asks the interpreter that `launch` starts.
    pub fn locate(adapter: &Adapter, mut launch: Launch) -> anyhow::Result<Self> {
        launch.preamble = adapter::preamble(adapter, None, &());
        let (output, _) = process::run(
            &launch,
            b"",
            Limits::of_one_reply(TIMEOUT),
            adapter::is_reply,
        );
        match output.lines.first().map(|line| adapter::read_reply(line)) {
            Some(Reply::Returned(place)) => Ok(serde_json::from_str(&place.json)?),
            _ => {
                let errors = String::from_utf8_lossy(&output.errors);
                bail!(
                    "{}",
                    errors.trim().lines().last().unwrap_or("it gave no answer")
                )
            }
        }
    }

    /// Asks the interpreter with this name or path. No shell is used: on Windows it would look in
    /// the current folder first, where a student's file could take the interpreter's place.
    pub fn locate_program(adapter: &Adapter, name: &str) -> anyhow::Result<Self> {
        let executable = which::which(name)
            .ok()
            .context("there is no such program")?;
        let unasked = Self::at(executable, Vec::new());
        Self::locate(adapter, Launch::new(unasked.start(adapter)))
    }

    pub fn start(&self, adapter: &Adapter) -> Invocation {
        let words = adapter.options.iter().chain([&adapter.starter]);
        self.invocation(words.map(OsString::from))
    }

    pub fn invocation(&self, arguments: impl Iterator<Item = OsString>) -> Invocation {
        let options = self.options.iter().map(OsString::from);
        Invocation::Direct(
            self.executable.clone().into(),
            options.chain(arguments).collect(),
        )
    }

    /// Every path that the interpreter reads.
    pub fn installed(&self) -> Vec<PathBuf> {
        let own = [self.executable.clone()];
        [&own[..], &self.import_path, &self.installation].concat()
    }
}

/// Starts an adapter with the command of `--interpreter`.
pub fn through_shell(command: &str, adapter: &Adapter) -> Invocation {
    let command = processes::from_search_path(command);
    let options = adapter.options.join(" ");
    Invocation::Shell(format!("{command} {options} \"{}\"", adapter.starter))
}
