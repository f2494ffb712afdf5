//! Makes a program of a function in a file.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde_json::Value as Json;

use super::adapter::Language;
use super::program::Program;
use super::protocol::{Protocol, Request};
use super::reply::Reply;
use crate::games::{Function, Judge};

#[derive(Clone)]
pub struct Caller {
    /// What `--interpreter` says.
    pub interpreter: Option<String>,
    pub timeout: Duration,
}

impl Caller {
    /// The language of a file, if the game's function can be written in it.
    pub fn language(file: &Path, function: &Function<impl Judge>) -> anyhow::Result<Language> {
        let language = Language::of(file)
            .context("only a file whose name ends in .py, .js, .mjs or .cjs can be called")?;
        ensure!(
            language.can_hold(function),
            "{} can be called only in Python",
            function.name
        );
        Ok(language)
    }

    /// Fails if the interpreter cannot run an adapter, whatever the file.
    pub fn try_interpreter(&self, language: Language, job: &impl Judge) -> anyhow::Result<()> {
        let program = self.program(language, Path::new(""), "", job);
        if let Reply::Crash(crash) = load(&program) {
            bail!(
                "cannot run {:?} as {language} ({}): {}; --interpreter CMD names another",
                self.interpreter(language),
                crash.ending,
                crash.last_words.join(" ")
            );
        }
        Ok(())
    }

    pub fn program(
        &self,
        language: Language,
        file: &Path,
        function: &str,
        job: &impl Judge,
    ) -> Program {
        let command = language.command(self.interpreter(language), file, function);
        Program::new(command, Protocol::Call, self.timeout, job)
    }

    fn interpreter(&self, language: Language) -> &str {
        self.interpreter
            .as_deref()
            .unwrap_or(language.usual_interpreter())
    }
}

/// Fails if the file does not give the function.
pub fn try_loading(program: &Program) -> anyhow::Result<()> {
    match load(program) {
        Reply::Threw(cause) => bail!(cause),
        Reply::Timeout(patience) => bail!("loading the file did not end in {patience:?}"),
        Reply::Crash(crash) => bail!("loading the file ended the process: {}", crash.cause()),
        Reply::Flood => bail!("loading the file gave far too much output"),
        _ => Ok(()),
    }
}

fn load(program: &Program) -> Reply {
    program.ask(&Request::of_call(&Json::Null), program.timeout)
}
