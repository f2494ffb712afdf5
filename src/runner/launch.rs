//! All that a supervisor is told about the command that it is to run.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::sandbox::{Policy, Workspace};
use crate::sys::processes;

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Invocation {
    Shell(String),
    /// A program and its arguments.
    Direct(OsString, Vec<OsString>),
}

impl Invocation {
    /// Builds the command. It starts in `folder`, or else in the current folder.
    fn command(&self, folder: Option<&Path>) -> Command {
        let mut command = match self {
            Self::Shell(line) => processes::shell(line),
            Self::Direct(program, arguments) => {
                // Systems differ on where a relative program is looked for.
                let mut command = Command::new(folder.unwrap_or(Path::new("")).join(program));
                command.args(arguments);
                command
            }
        };
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    pub invocation: Invocation,
    pub variables: Vec<(String, OsString)>,
    /// The files that each run gets in its own scratch folder.
    pub workspace: Option<Workspace>,
    /// The confinement, which needs a `workspace`.
    pub policy: Option<Policy>,
    /// More input follows while the command runs.
    pub is_interactive: bool,
    /// What each run reads before its requests.
    #[serde(skip)]
    pub preamble: Vec<u8>,
}

impl Launch {
    /// A launch with the user's rights, in the user's folder.
    pub fn new(invocation: Invocation) -> Self {
        Self {
            invocation,
            variables: Vec::new(),
            workspace: None,
            policy: None,
            is_interactive: false,
            preamble: Vec::new(),
        }
    }

    /// Sets the environment for a solution, so that a mark is the same on every run and with any
    /// number of cores.
    pub fn for_solution(mut self) -> Self {
        let variables = [
            ("PYTHONHASHSEED", "0"),
            ("OPENBLAS_NUM_THREADS", "1"),
            // The threads of an older MKL need /dev/shm, and abort without it.
            ("MKL_THREADING_LAYER", "SEQUENTIAL"),
        ];
        self.variables
            .extend(variables.map(|(name, value)| (name.into(), value.into())));
        self
    }

    pub fn workspace(&mut self) -> &mut Workspace {
        self.workspace.get_or_insert_default()
    }

    /// The command, for a run whose scratch folder has this root.
    pub fn command(&self, root: Option<&Path>) -> Command {
        let start = self
            .workspace
            .as_ref()
            .and_then(|workspace| workspace.start.as_ref());
        let folder = root.zip(start).map(|(root, start)| root.join(start));
        self.invocation.command(folder.as_deref())
    }

    /// The shell command line, or an empty string if no shell is used.
    pub fn line(&self) -> &str {
        match &self.invocation {
            Invocation::Shell(line) => line,
            Invocation::Direct(..) => "",
        }
    }
}
