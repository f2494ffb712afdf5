//! The process that confines itself, and then becomes the command.

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::scratch::{Scratch, mirrored};
use crate::runner::launch::Launch;
use crate::runner::supervisor::{give_up, report_ready};
use crate::sys::{confinement, files};

/// Some builds of Python find their own library only by this.
const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

#[derive(Clone, Serialize, Deserialize)]
pub struct Policy {
    readable: Vec<OsString>,
    /// All that the command gets of the user's environment.
    environment: Vec<(OsString, OsString)>,
    /// The places of the user's folder and home in the scratch folder.
    folder: OsString,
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
            folder: mirrored(&folder)?.into(),
            home: mirrored(&env::home_dir().unwrap_or(folder))?.into(),
            landlock_abi,
        })
    }
}

/// The command that starts a confiner, which reads a launch of this length before the command's input.
pub fn start_confined(
    policy: &Policy,
    scratch: &Scratch,
    plan_length: usize,
) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command
        .args(["confine", &plan_length.to_string()])
        .arg(&scratch.root);
    command.env_clear().envs(policy.environment.iter().cloned());
    command.env("HOME", scratch.root.join(&policy.home));
    command.env("TMPDIR", &scratch.root);
    Ok(command)
}

pub fn confine(plan_length: usize, scratch: &Path) -> ! {
    let Err(error) = run(plan_length, scratch);
    give_up(&error)
}

fn run(plan_length: usize, scratch: &Path) -> anyhow::Result<Infallible> {
    let mut plan = vec![0; plan_length];
    // `Stdin` would read ahead, into the command's input.
    files::duplicate(io::stdin())?.read_exact(&mut plan)?;
    let launch: Launch = serde_json::from_slice(&plan)?;
    let policy = launch.policy.context("there is no policy")?;
    let readable: Vec<PathBuf> = policy.readable.into_iter().map(PathBuf::from).collect();
    let command = confinement::confine(
        launch.invocation.command(),
        &readable,
        scratch,
        policy.landlock_abi,
    )?;
    env::set_current_dir(scratch.join(policy.folder))?;
    report_ready()?;
    confinement::replace_process(command).context("cannot start the command")
}
