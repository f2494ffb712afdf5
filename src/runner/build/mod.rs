//! From a submission's files to a program that reads its input and prints its answers.
//!
//! A compiler is confined as the program is, since a source file can include any other. It runs
//! once, and each run of the program then starts from a copy of the scratch folder that it left.

mod compile;
mod first_error;
mod template;
mod toolchain;
mod tools;

use std::path::Path;

use compile::{Product, Store};
use template::CommandTemplate;
pub use template::PLACEHOLDER;
use toolchain::InstalledToolchain;

use super::language::{Language, listed};
use super::launch::Launch;
use super::sandbox::Sandbox;
use super::solution::Solution;
use super::time_limit::TimeLimit;
use crate::phrases::Phrase;

/// A program that is ready to be run any number of times.
pub struct Executable {
    pub launch: Launch,
    /// Owns the built files that the launch copies, and removes them when it is dropped.
    _product: Option<Product>,
}

pub struct Builder(Recipe);

enum Recipe {
    /// `--exec` alone.
    Command(CommandTemplate),
    /// `--build`, and then `--exec`.
    Commands(Box<[CommandTemplate; 2]>, Store),
    ByEnding(Vec<InstalledToolchain>, Store),
}

impl Builder {
    pub fn of_commands(build: Option<&str>, run: &str, sandbox: &Sandbox) -> anyhow::Result<Self> {
        let Some(build) = build else {
            return Ok(Self(Recipe::Command(CommandTemplate::new(
                run,
                sandbox.is_confined(),
            ))));
        };
        let commands = [build, run].map(|command| CommandTemplate::new(command, true));
        Ok(Self(Recipe::Commands(commands.into(), Store::create()?)))
    }

    /// Builds each program by the language of its files. Fails if a language has no working tools,
    /// since that must not become a student's 0.
    pub fn by_ending(
        files: &[&Path],
        interpreter: Option<&str>,
        sandbox: &Sandbox,
    ) -> anyhow::Result<Self> {
        let store = Store::create()?;
        let is_used = |language: &&Language| {
            files
                .iter()
                .any(|file| Language::of_source(file) == Some(language))
        };
        let toolchains = Language::all()
            .filter(is_used)
            .map(|language| InstalledToolchain::find(language, interpreter, &store, sandbox));
        let toolchains = toolchains.collect::<anyhow::Result<_>>()?;
        Ok(Self(Recipe::ByEnding(toolchains, store)))
    }

    /// The files that may hold `main`. If none seems to, the first is returned, and the compiler
    /// says what is wrong.
    pub fn main_files<'s>(&self, solutions: &'s [Solution]) -> Vec<&'s Solution> {
        let Recipe::ByEnding(toolchains, _) = &self.0 else {
            return solutions.iter().collect();
        };
        let has_main = |solution: &&Solution| {
            toolchain_for(solution, toolchains).is_ok_and(|tools| tools.has_main(&solution.file))
        };
        let found: Vec<&Solution> = solutions.iter().filter(has_main).collect();
        if found.is_empty() {
            return solutions.iter().take(1).collect();
        }
        found
    }

    /// Builds one program. An error that is a [`Phrase`] is the submission's fault.
    pub fn build(
        &self,
        solution: &Solution,
        sandbox: &Sandbox,
        limit: &TimeLimit,
    ) -> anyhow::Result<Executable> {
        let unreadable = |error: std::io::Error| Phrase::Unreadable(error.to_string());
        solution.file.metadata().map_err(unreadable)?;
        match &self.0 {
            Recipe::Command(run) => Ok(Executable {
                launch: run.launch(solution, None, sandbox)?,
                _product: None,
            }),
            Recipe::Commands(commands, store) => {
                let [build, run] = &**commands;
                let product = store.compile(build.launch(solution, None, sandbox)?, limit, &[])?;
                Ok(Executable {
                    launch: run.launch(solution, Some(&product.folder), sandbox)?,
                    _product: Some(product),
                })
            }
            Recipe::ByEnding(toolchains, store) => {
                toolchain_for(solution, toolchains)?.build(solution, store, sandbox, limit)
            }
        }
    }
}

fn toolchain_for<'t>(
    solution: &Solution,
    toolchains: &'t [InstalledToolchain],
) -> Result<&'t InstalledToolchain, Phrase> {
    let language = Language::of_source(&solution.file);
    let found = toolchains
        .iter()
        .find(|tools| Some(tools.language) == language);
    found.ok_or_else(|| Phrase::NotAProgram {
        endings: listed(Language::all().flat_map(|language| language.toolchain.sources)),
    })
}
