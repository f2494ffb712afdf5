//! All that a supervisor is told about the command that it is to run.

use std::ffi::OsString;
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::sandbox::{Policy, Workspace};
use crate::sys::processes;

#[derive(Clone, Serialize, Deserialize)]
pub enum Invocation {
    Shell(String),
    /// A program and its arguments.
    Direct(OsString, Vec<String>),
}

impl Invocation {
    pub fn command(&self) -> Command {
        match self {
            Self::Shell(line) => processes::shell(line),
            Self::Direct(program, arguments) => {
                let mut command = Command::new(program);
                command.args(arguments);
                command
            }
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Launch {
    pub invocation: Invocation,
    pub variables: Vec<(String, OsString)>,
    /// What each run finds in a scratch folder of its own.
    pub workspace: Option<Workspace>,
    /// It needs a workspace.
    pub policy: Option<Policy>,
    /// What each run reads before its requests.
    #[serde(skip)]
    pub preamble: Vec<u8>,
}

impl Launch {
    /// With the user's rights, in the user's folder.
    pub fn new(invocation: Invocation) -> Self {
        Self {
            invocation,
            variables: Vec::new(),
            workspace: None,
            policy: None,
            preamble: Vec::new(),
        }
    }

    /// A mark must be the same on every run, and on a machine with any number of cores.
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

    /// The command line, unless it needs no shell.
    pub fn line(&self) -> &str {
        match &self.invocation {
            Invocation::Shell(line) => line,
            Invocation::Direct(..) => "",
        }
    }
}
