//! Turns each submission into a program that can be asked.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::Args;

use super::class::{Class, is_document};
use crate::cli::options::{USUAL_TIMEOUT, parse_seconds};
use crate::games::{Conventions, Exercise};
use crate::phrases::Phrase;
use crate::runner::{
    Builder, Caller, Candidate, Entry, FieldForm, Interface, Language, LoadedFile, PLACEHOLDER,
    Program, Protocol, Sandbox, SandboxArgs, Solution, TimeLimit, Wanted, callable_language,
};

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunningArgs {
    /// The names that the function or method may have, in place of the exercise's
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        conflicts_with_all = ["exec", "each", "contest"],
        hide_short_help = true
    )]
    pub function: Vec<String>,
    /// The command that runs the files [default: python3 or node]
    #[arg(
        long,
        value_name = "CMD",
        conflicts_with = "exec",
        hide_short_help = true
    )]
    pub interpreter: Option<String>,
    /// Ask this shell command as check --exec does, with the submission in place of {}
    #[arg(long, value_name = "CMD", hide_short_help = true)]
    pub exec: Option<String>,
    /// Run this shell command once for each submission, before --exec
    #[arg(long, value_name = "CMD", requires = "exec", hide_short_help = true)]
    pub build: Option<String>,
    /// How long a submission may take to answer one case
    #[arg(long, value_name = "SECONDS", default_value = USUAL_TIMEOUT, value_parser = parse_seconds, hide_short_help = true)]
    pub timeout: Duration,
    /// How long a submission may take in all, and as long again to compile; with --each, 180
    #[arg(long, value_name = "SECONDS", default_value = "60", default_value_if("each", "true", "180"), value_parser = parse_seconds, hide_short_help = true)]
    pub time_limit: Duration,
    /// How a minefield is handed over [default: the way that gives the better mark]
    #[arg(
        long,
        value_name = "FORM",
        conflicts_with_all = ["exec", "each"],
        hide_short_help = true
    )]
    pub field: Option<FieldForm>,
    #[command(flatten)]
    pub sandbox: SandboxArgs,
}

impl RunningArgs {
    pub fn require_placeholder(&self) -> anyhow::Result<()> {
        let mut commands = self.exec.iter().chain(&self.build);
        ensure!(
            self.exec.is_none() || commands.any(|command| command.contains(PLACEHOLDER)),
            "write {PLACEHOLDER} where the submission goes, as in --exec 'ruby {{}}' or --build 'cc {{}}' --exec ./a.out"
        );
        Ok(())
    }

    /// Why a file of a student's cannot be their solution. The command of `--exec` may take any program.
    pub fn obstacle<J: Exercise>(&self, file: &Path, interface: &Interface) -> Option<Phrase> {
        let is_program = match (&self.exec, interface.protocol) {
            (Some(_), _) => !is_document(&file.to_string_lossy()),
            (None, Protocol::Call) => {
                return callable_language(file, &J::FUNCTION, interface).err();
            }
            (None, _) => Language::of_source(file).is_some(),
        };
        let files = file.display().to_string();
        (!is_program).then_some(Phrase::NoProgram { files })
    }
}

pub struct Runner {
    pub sandbox: Sandbox,
    pub interface: Interface,
    /// Makes programs that read and print, unless functions are called.
    pub builder: Option<Builder>,
    /// If functions are called: a caller for each language that some submission is in.
    callers: Vec<Caller>,
    forms: Vec<FieldForm>,
    timeout: Duration,
    pub time_limit: Duration,
    /// The names that the exercise's main function may have.
    pub function_names: Vec<String>,
}

impl Runner {
    /// Fails if confinement does not work or a language's tools are missing. Neither is a student's
    /// fault.
    pub fn new<J: Exercise>(
        args: RunningArgs,
        interface: Interface,
        class: &Class,
        outputs: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let forms = FieldForm::choices::<J>(args.field)?;
        let solutions = || {
            class
                .submissions
                .iter()
                .flat_map(|submission| &submission.solutions)
        };
        let named = solutions().filter(|solution| solution.tree.is_none());
        let named: Vec<PathBuf> = named.map(|solution| solution.file.clone()).collect();
        let files: Vec<&Path> = solutions().map(|solution| &*solution.file).collect();
        let sandbox = Sandbox::new(args.sandbox, &named, &[outputs, &class.folders()].concat())?;
        let builder = match (&args.exec, interface.protocol) {
            (Some(run), _) => Some(Builder::of_commands(args.build.as_deref(), run, &sandbox)?),
            (None, Protocol::Call) => None,
            (None, _) => Some(Builder::by_ending(
                &files,
                args.interpreter.as_deref(),
                &sandbox,
            )?),
        };
        let mut callers: Vec<Caller> = Vec::new();
        for file in files.iter().filter(|_| builder.is_none()) {
            if let Ok(language) = callable_language(file, &J::FUNCTION, &interface)
                && callers.iter().all(|caller| caller.language != language)
            {
                let command = args.interpreter.clone();
                callers.push(Caller::new(
                    language,
                    interface.clone(),
                    command,
                    args.timeout,
                    &sandbox,
                )?);
            }
        }
        let mut function_names = args.function;
        if function_names.is_empty() {
            function_names.extend(J::FUNCTION.names.iter().map(|&name| name.into()));
        }
        Ok(Self {
            sandbox,
            interface,
            builder,
            callers,
            forms,
            timeout: args.timeout,
            time_limit: args.time_limit,
            function_names,
        })
    }

    pub fn wanted(&self, names: Vec<String>, conventions: Conventions) -> Wanted {
        let forms = self.forms.clone();
        Wanted {
            names,
            conventions,
            forms,
        }
    }

    /// Why a command did not start, with the option that would help.
    pub fn explain(&self, cause: String) -> String {
        let denied = cause.strip_suffix(": Permission denied");
        let Some(denied) = denied.filter(|_| self.sandbox.is_confined()) else {
            return cause;
        };
        let program = denied.rsplit(": ").next().unwrap_or(denied);
        let hint = if which::which(program).is_ok() {
            "a confined command cannot reach that program; name it with --allow PATH"
        } else {
            "a confined command cannot make a file executable; compile it with --build CMD, or put its interpreter before it"
        };
        format!("{cause}; {hint}")
    }

    /// The caller for a file's language, or `None` if the file is run as a program.
    pub fn caller(&self, solution: &Solution) -> Option<&Caller> {
        let mut callers = self.callers.iter();
        callers.find(|caller| Language::of(&solution.file) == Some(caller.language))
    }

    /// Loads the files of one author, to see which of the `names` they give.
    pub fn survey<J: Exercise>(
        &self,
        solutions: &[&Solution],
        names: &[String],
        time_limit: &TimeLimit,
        job: &J,
    ) -> anyhow::Result<Vec<LoadedFile>> {
        let mut files = Vec::new();
        for &solution in solutions {
            if let Err(cause) = callable_language(&solution.file, &J::FUNCTION, &self.interface) {
                let (solution, contents) = (solution.clone(), Err(cause));
                files.push(LoadedFile { solution, contents });
            }
        }
        for caller in &self.callers {
            let mut own = solutions.to_vec();
            own.retain(|solution| Language::of(&solution.file) == Some(caller.language));
            files.extend(caller.survey(&own, names, &self.sandbox, Some(time_limit), job)?);
        }
        Ok(files)
    }

    /// The program for a candidate. An error that is a [`Phrase`] is the submission's fault.
    pub fn program<J: Exercise>(
        &self,
        candidate: &Candidate<'_>,
        job: &J,
    ) -> anyhow::Result<Program> {
        match &candidate.entry {
            Entry::Program(Err(cause)) => Err(cause.clone().into()),
            Entry::Program(Ok(executable)) => Ok(Program::new(
                executable.launch.clone(),
                self.interface.clone(),
                self.timeout,
                job,
            )),
            Entry::Function(callee) => {
                let caller = self
                    .caller(candidate.solution)
                    .expect("a function was found by its caller");
                caller.program(candidate.solution, callee, &self.sandbox, job)
            }
        }
    }
}
