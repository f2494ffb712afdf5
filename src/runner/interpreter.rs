//! Where an interpreter lives. It is asked before it is confined, since the command that starts
//! it may be a script of pyenv's, which needs much more than the interpreter does.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use serde::Deserialize;

use super::adapter;
use super::language::Language;
use super::launch::{Invocation, Launch};
use super::process::{self, Limits};
use super::reply::Reply;

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Default, Deserialize)]
pub struct Interpreter {
    pub executable: PathBuf,
    /// The options that its command gave it.
    options: Vec<String>,
    /// Where Python looks for modules.
    pub import_path: Vec<PathBuf>,
    #[serde(default)]
    pub has_numpy: bool,
    /// A line that stands for the adapter's sources. Compiling those takes a quarter of a short run.
    pub compiled_adapter: Option<String>,
    /// What it needs besides those.
    pub installation: Vec<PathBuf>,
}

impl Interpreter {
    /// Asks the interpreter that `launch` starts.
    pub fn locate(language: Language, mut launch: Launch) -> anyhow::Result<Self> {
        launch.preamble = adapter::preamble(language, None, &());
        let (output, _) = process::run(
            &launch,
            b"",
            Limits::of_one_reply(PATIENCE),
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

    /// Asks the program with this name or path. The shell of Windows would look in the current
    /// folder first, where a student's file could stand in for it.
    pub fn locate_program(language: Language, name: &str) -> anyhow::Result<Self> {
        let unasked = Self {
            executable: which::which(name)
                .ok()
                .context("there is no such program")?,
            ..Self::default()
        };
        Self::locate(language, Launch::new(unasked.invocation(language)))
    }

    /// Starts an adapter.
    pub fn invocation(&self, language: Language) -> Invocation {
        let (options, program) = adapter::start(language);
        let mut arguments = self.options.clone();
        arguments.extend(options.iter().chain([&program]).map(|&word| word.into()));
        Invocation::Direct(self.executable.clone().into(), arguments)
    }

    /// All that it reads.
    pub fn installed(&self) -> Vec<PathBuf> {
        let own = [self.executable.clone()];
        [&own[..], &self.import_path, &self.installation].concat()
    }
}
