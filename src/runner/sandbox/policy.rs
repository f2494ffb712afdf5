//! What a confined command may use, and the step that confines it.

use std::env;
use std::ffi::OsString;
use std::io::{self};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::scratch::{Scratch, mirrored};
use crate::sys::confinement;

/// Some builds of Python need this variable to find their own library.
const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

#[derive(Clone, Serialize, Deserialize)]
pub struct Policy {
    readable: Vec<OsString>,
    /// The only variables of the user's environment that the command gets.
    environment: Vec<(OsString, OsString)>,
    /// The place of the user's home in the scratch folder.
    home: OsString,
    landlock_abi: Option<i32>,
}

impl Policy {
    pub fn new(
        readable: Vec<PathBuf>,
        search_path: Option<OsString>,
        landlock_abi: Option<i32>,
    ) -> anyhow::Result<Self> {
        let is_passed_on =
            |name: &str| matches!(name, "PATH" | "LANG" | "LANGUAGE") || name.starts_with("LC_");
        let mut environment: Vec<_> = env::vars_os().collect();
        environment.retain(|(name, _)| name.to_str().is_some_and(is_passed_on));
        environment.extend(search_path.map(|path| ("PATH".into(), path)));
        if let Some(path) = env::var_os(LIBRARY_PATH) {
            let is_readable = |folder: &PathBuf| {
                let real = folder.canonicalize();
                real.is_ok_and(|real| readable.iter().any(|path| real.starts_with(path)))
            };
            let folders = env::join_paths(env::split_paths(&path).filter(is_readable))?;
            environment.push((LIBRARY_PATH.into(), folders));
        }
        let folder = env::current_dir()?;
        Ok(Self {
            readable: readable.into_iter().map(OsString::from).collect(),
            environment,
            home: mirrored(&env::home_dir().unwrap_or(folder))?.into(),
            landlock_abi,
        })
    }

    /// The command that starts the confining process. That process reads a launch of `plan_length`
    /// bytes before the command's input.
    pub fn start(&self, scratch: &Scratch, plan_length: usize) -> io::Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command
            .args(["confine", &plan_length.to_string()])
            .arg(&scratch.root);
        command.env_clear().envs(self.environment.iter().cloned());
        command.env("HOME", scratch.root.join(&self.home));
        command.env("TMPDIR", &scratch.root);
        Ok(command)
    }

    /// Confines this process, and returns the command to replace it with.
    pub fn enforce(&self, command: Command, scratch: &Path) -> anyhow::Result<Command> {
        let readable: Vec<PathBuf> = self.readable.iter().map(PathBuf::from).collect();
        confinement::confine(command, &readable, scratch, self.landlock_abi)
    }
}
