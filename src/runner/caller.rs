//! Turns a function in a file into a program that can be asked like any other.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use serde_json::{Value as Json, json};

use super::candidate::Callee;
use super::interface::Interface;
use super::interpreter::{Interpreter, through_shell};
use super::language::{Adapter, Language, has_ending, listed};
use super::program::Program;
use super::sandbox::{Needs, Sandbox, mirrored};
use super::solution::Solution;
use super::{adapter, notebook};
use crate::games::{Function, Judge};
use crate::phrases::{CodeError, Phrase};

/// Calls functions in one language.
pub struct Caller {
    pub language: &'static Language,
    pub adapter: &'static Adapter,
    interface: Interface,
    interpreter: Interpreter,
    /// The value of `--interpreter`.
    command: Option<String>,
    timeout: Duration,
}

/// The language of a file, if the game's function can be called in it through this interface.
pub fn callable_language(
    file: &Path,
    function: &Function<impl Judge>,
    interface: &Interface,
) -> Result<&'static Language, Phrase> {
    let callable = Language::all().filter(|language| language.adapter.is_some());
    let knows_call = |language: &&Language| {
        let mut adapter = language.adapter.iter();
        adapter.any(|adapter| adapter.calls.contains(&function.call))
    };
    let language = Language::of(file).ok_or_else(|| Phrase::UnknownEnding {
        endings: listed(callable.clone().flat_map(|language| language.endings)),
    })?;
    match &language.adapter {
        None => Err(Phrase::NeedsProgramOption),
        Some(_) if !knows_call(&language) => Err(Phrase::WrongLanguage {
            function: function.names[0],
            languages: Vec::from_iter(callable.filter(knows_call).map(|other| other.name))
                .join(", "),
        }),
        Some(adapter) if interface.passes_an_array() && adapter.array.is_none() => {
            Err(Phrase::ArrayNeedsPython)
        }
        Some(_) => Ok(language),
    }
}

impl Caller {
    /// Finds the interpreter of a language that has an adapter. Fails if that interpreter cannot
    /// run the adapter.
    pub fn new(
        language: &'static Language,
        interface: Interface,
        command: Option<String>,
        timeout: Duration,
        sandbox: &Sandbox,
    ) -> anyhow::Result<Self> {
        let adapter = language.adapter.as_ref().expect("the language is callable");
        let interpreter = Interpreter::find(language, command.as_deref())?;
        if sandbox.is_confined() {
            let name = command.as_deref().unwrap_or(adapter.interpreters[0]);
            let launch = sandbox.launch(interpreter.start(adapter), None, &needs(&interpreter))?;
            Interpreter::locate(adapter, launch).map_err(|cause| {
                anyhow!("{name:?} does not start when it is confined: {cause}; --allow PATH lets it read more, and --unconfined all")
            })?;
        }
        ensure!(
            interpreter.has_numpy || !interface.passes_an_array(),
            "numpy is needed and missing; install it, or pass --shape cells if the solutions do without it"
        );
        Ok(Self {
            language,
            adapter,
            interface,
            interpreter,
            command,
            timeout,
        })
    }

    /// The program that calls a candidate. Fails only for a fault of this machine.
    pub fn program(
        &self,
        solution: &Solution,
        callee: &Callee<'_>,
        sandbox: &Sandbox,
        job: &impl Judge,
    ) -> anyhow::Result<Program> {
        if callee.convention.is_array {
            self.require_numpy()?;
        }
        let target = json!({
            "source": self.source(solution, sandbox)?,
            "name": callee.name,
            "convention": callee.convention,
        });
        self.adapter(solution, Some(target), &callee.contents.skips, sandbox, job)
    }

    /// Starts an adapter beside a copy of the solution and of its neighbours.
    pub(super) fn adapter(
        &self,
        solution: &Solution,
        target: Option<Json>,
        skips: &[String],
        sandbox: &Sandbox,
        job: &impl Judge,
    ) -> anyhow::Result<Program> {
        let start = match &self.command {
            // The command may be a sandbox of the user's own.
            Some(command) if !sandbox.is_confined() => through_shell(command, self.adapter),
            _ => self.interpreter.start(self.adapter),
        };
        let needs = needs(&self.interpreter);
        let mut launch = sandbox.launch(start, Some(solution), &needs)?;
        let import_path = &self.interpreter.import_path;
        let task = json!({"target": target, "skips": skips, "import_path": import_path});
        let compiled = self.interpreter.compiled_adapter.as_deref();
        launch.preamble = adapter::preamble(self.adapter, compiled, &task);
        Ok(Program::new(
            launch.for_solution(),
            self.interface.clone(),
            self.timeout,
            job,
        ))
    }

    /// What an adapter is told about a file that it is to load.
    pub(super) fn source(&self, solution: &Solution, sandbox: &Sandbox) -> Result<Json, Phrase> {
        let mut unknown = self.interpreter.unknown_endings.iter();
        if unknown.any(|ending| has_ending(&solution.file, &[ending])) {
            return Err(Phrase::NeedsNewerNode);
        }
        let bytes = solution.read()?;
        let is_notebook = notebook::is_notebook(&solution.file);
        let cells = is_notebook.then(|| notebook::read(&bytes, solution.file_name()));
        let place = |path: &Path| match mirrored(path) {
            Ok(place) => Ok(place.to_string_lossy().into_owned()),
            Err(error) => Err(Phrase::Unreadable(error.to_string())),
        };
        // With the user's rights, a solution may read what lies beside it.
        let is_in_reach = !sandbox.is_confined() && solution.tree.is_none();
        Ok(json!({
            "file": place(&solution.file)?,
            "folder": solution.working_folder().map(place).transpose()?,
            "cells": cells.transpose()?,
            "original": is_in_reach.then(|| solution.file.to_string_lossy()),
        }))
    }

    /// Fails if numpy is missing, since no mark for a minefield may depend on whether it is
    /// installed.
    fn require_numpy(&self) -> anyhow::Result<()> {
        ensure!(
            self.interpreter.has_numpy,
            "numpy is needed and missing; install it, or pass --field lists if the solutions do without it"
        );
        Ok(())
    }

    /// Fails if a solution could not import numpy in an exercise that allows it.
    pub fn require_numpy_after<J: Judge>(&self, cause: &Phrase) -> anyhow::Result<()> {
        let allows_numpy = J::FUNCTION.field_trials.is_some();
        match cause {
            Phrase::CodeError(CodeError::Exception { message, .. })
                if allows_numpy && message.ends_with("No module named 'numpy'") =>
            {
                self.require_numpy().context(cause.clone())
            }
            _ => Ok(()),
        }
    }
}

fn needs(interpreter: &Interpreter) -> Needs {
    Needs {
        installed: interpreter.installed(),
        ..Needs::default()
    }
}
