//! Makes a program of a function in a file.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::json;

use super::adapter::{Callee, FieldForm, Language};
use super::interpreter::Interpreter;
use super::launch::{Invocation, Launch};
use super::notebook;
use super::program::Program;
use super::protocol::{Protocol, Request};
use super::reply::Reply;
use super::sandbox::{Needs, Sandbox};
use crate::games::{Function, Judge};
use crate::phrases::{Mishap, Phrase};
use crate::sys::processes;

/// Calls functions in one language.
pub struct Caller {
    pub language: Language,
    pub interpreter: Interpreter,
    /// What `--interpreter` says.
    command: Option<String>,
    timeout: Duration,
}

/// The language of a file, if the game's function can be written in it.
pub fn callable_language(file: &Path, function: &Function<impl Judge>) -> Result<Language, Phrase> {
    let language = Language::of(file).ok_or(Phrase::UnknownEnding)?;
    if !language.can_hold(function) {
        return Err(Phrase::OnlyInPython {
            function: function.name,
        });
    }
    Ok(language)
}

impl Caller {
    /// Fails if the interpreter cannot run an adapter, whatever the file.
    pub fn new(
        language: Language,
        command: Option<String>,
        timeout: Duration,
        sandbox: &Sandbox,
    ) -> anyhow::Result<Self> {
        let name = command.as_deref().unwrap_or(language.usual_interpreter());
        let located = match &command {
            Some(command) => Interpreter::locate(language, through_shell(command, language)),
            None => Interpreter::locate_program(language, name),
        };
        let interpreter = located.map_err(|cause| {
            anyhow!("cannot run {name:?} as {language}: {cause}; --interpreter CMD names another")
        })?;
        if sandbox.is_confined() {
            let launch =
                sandbox.launch(interpreter.invocation(language), None, &needs(&interpreter))?;
            Interpreter::locate(language, launch).map_err(|cause| {
                anyhow!("{name:?} does not start when it is confined: {cause}; --allow PATH lets it read more, and --unconfined all")
            })?;
        }
        Ok(Self {
            language,
            interpreter,
            command,
            timeout,
        })
    }

    /// Fails if the file cannot be read.
    pub fn program(
        &self,
        file: &Path,
        target: Callee<'_>,
        sandbox: &Sandbox,
        job: &impl Judge,
    ) -> anyhow::Result<Program> {
        let is_confined = sandbox.is_confined();
        let start = match &self.command {
            // The command may be a sandbox of the user's own.
            Some(command) if !is_confined => through_shell(command, self.language),
            _ => Launch::new(self.interpreter.invocation(self.language)),
        };
        let mut launch = sandbox.launch(start.invocation, Some(file), &needs(&self.interpreter))?;
        let cells = notebook::is_notebook(file).then(|| notebook::read(file));
        launch.preamble = self.language.preamble(&json!({
            "call": target,
            "cells": cells.transpose()?,
            "import_path": self.interpreter.import_path,
            // With the user's rights, a solution may read what lies beside it.
            "original": (!is_confined).then(|| file.to_string_lossy()),
        }));
        Ok(Program::new(
            launch.for_solution(),
            Protocol::Call,
            self.timeout,
            job,
        ))
    }

    /// Fails if this form of field takes numpy and there is none, since no mark may depend on that.
    pub fn require(&self, field: FieldForm) -> anyhow::Result<()> {
        ensure!(
            field != FieldForm::Numpy || self.interpreter.has_numpy,
            "numpy is needed and missing; install it, or pass --field lists if the solutions do without it"
        );
        Ok(())
    }

    /// The same for a solution that has tried to import numpy.
    pub fn require_for<J: Judge>(&self, reply: &Reply) -> anyhow::Result<()> {
        match reply {
            Reply::Threw(mishap) => self.require_after::<J>(mishap),
            _ => Ok(()),
        }
    }

    /// What went wrong in the cells of a notebook, by the reply to loading it. Fails as [`Self::require_for`] does.
    pub fn setbacks<J: Judge>(&self, loaded: &Reply) -> anyhow::Result<Vec<Mishap>> {
        let Reply::Returned(list) = loaded else {
            return Ok(Vec::new());
        };
        let setbacks: Vec<Mishap> = serde_json::from_str(list).unwrap_or_default();
        for mishap in &setbacks {
            self.require_after::<J>(mishap)?;
        }
        Ok(setbacks)
    }

    fn require_after<J: Judge>(&self, mishap: &Mishap) -> anyhow::Result<()> {
        match mishap {
            Mishap::Exception { message, .. }
                if FieldForm::matters::<J>() && message.ends_with("No module named 'numpy'") =>
            {
                self.require(FieldForm::Numpy)
                    .context(Phrase::Mishap(mishap.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Fails if the file does not give the function.
    pub fn try_loading<J: Judge>(&self, program: &Program) -> anyhow::Result<()> {
        let reply = program.ask(&Request::to_load(), program.timeout);
        self.require_for::<J>(&reply)?;
        self.setbacks::<J>(&reply)?;
        match reply.why_unloaded() {
            Some(cause) => bail!(cause),
            None => Ok(()),
        }
    }
}

fn needs(interpreter: &Interpreter) -> Needs {
    Needs {
        installed: interpreter.installed(),
        ..Needs::default()
    }
}

fn through_shell(command: &str, language: Language) -> Launch {
    let (options, program) = language.start();
    let command = processes::from_search_path(command);
    let line = format!("{command} {} \"{program}\"", options.join(" "));
    Launch::new(Invocation::Shell(line))
}
