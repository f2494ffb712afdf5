//! Makes programs of the submissions.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::args::RunningArgs;
use crate::commands::check::exec::{Caller, Language, Program, Protocol, ShellCommand};
use crate::games::Exercise;

pub struct Runner {
    /// What `--exec` says.
    template: Option<String>,
    caller: Caller,
    /// The name of the exercise's function.
    pub function: String,
}

impl Runner {
    pub fn new<J: Exercise>(args: RunningArgs) -> Self {
        Self {
            template: args.exec,
            caller: Caller {
                interpreter: args.interpreter,
                timeout: args.timeout,
            },
            function: args.function.unwrap_or(J::function().name.into()),
        }
    }

    pub fn protocol(&self) -> Protocol {
        match self.template {
            Some(_) => Protocol::Lines,
            None => Protocol::Call,
        }
    }

    /// The language that a file is called in, unless it is run as a command.
    pub fn language(&self, file: &Path) -> Option<Language> {
        Language::of(file).filter(|_| self.template.is_none())
    }

    /// A missing interpreter is nobody's mark.
    pub fn try_interpreters<J: Exercise>(&self, files: &[PathBuf], job: &J) -> anyhow::Result<()> {
        let mut tried = Vec::new();
        for language in files.iter().filter_map(|file| self.language(file)) {
            if !tried.contains(&language) && language.can_hold(&J::function()) {
                self.caller.try_interpreter(language, job)?;
                tried.push(language);
            }
        }
        Ok(())
    }

    /// `name` is the function to call, if one is called.
    pub fn program<J: Exercise>(
        &self,
        file: &Path,
        name: &str,
        job: &J,
    ) -> anyhow::Result<Program> {
        file.metadata().context("the file cannot be read")?;
        Ok(match &self.template {
            Some(template) => {
                let command = ShellCommand::on_file(template, file);
                Program::new(command, Protocol::Lines, self.caller.timeout, job)
            }
            None => {
                let language = Caller::language(file, &J::function())?;
                self.caller.program(language, file, name, job)
            }
        })
    }
}
