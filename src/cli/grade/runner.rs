//! Makes programs of the submissions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::class::{Class, is_document};
use crate::cli::options::{USUAL_TIMEOUT, parse_seconds};
use crate::games::{Conventions, Exercise};
use crate::phrases::Phrase;
use crate::runner::{
    Caller, Candidate, CommandTemplate, FieldForm, Language, LoadedFile, PLACEHOLDER, Program,
    Protocol, Sandbox, SandboxArgs, Solution, TimeLimit, Wanted, callable_language,
};

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunningArgs {
    /// The names that the function may have, in place of the exercise's
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        hide_short_help = true
    )]
    pub function: Vec<String>,
    /// The command that runs the files [default: python3 or node]
    #[arg(long, value_name = "CMD", hide_short_help = true)]
    pub interpreter: Option<String>,
    /// Ask this shell command as check --exec does, with the submission in place of {}
    #[arg(long, value_name = "CMD", value_parser = parse_template, conflicts_with_all = ["function", "interpreter"])]
    pub exec: Option<String>,
    /// How long a submission may take to answer one case
    #[arg(long, value_name = "SECONDS", default_value = USUAL_TIMEOUT, value_parser = parse_seconds, hide_short_help = true)]
    pub timeout: Duration,
    /// How long a submission may take in all
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds, hide_short_help = true)]
    pub time_limit: Duration,
    /// How a minefield is handed over [default: the way that gives the better mark]
    #[arg(
        long,
        value_name = "FORM",
        conflicts_with = "exec",
        hide_short_help = true
    )]
    pub field: Option<FieldForm>,
    #[command(flatten)]
    pub sandbox: SandboxArgs,
}

impl RunningArgs {
    /// Whether a file of a student's could be their solution. The command of `--exec` may take any program.
    pub fn could_run<J: Exercise>(&self, file: &Path) -> bool {
        match self.exec {
            Some(_) => !is_document(&file.to_string_lossy()),
            None => callable_language(file, &J::function()).is_ok(),
        }
    }
}

fn parse_template(text: &str) -> Result<String, &'static str> {
    if text.contains(PLACEHOLDER) {
        Ok(text.into())
    } else {
        Err("write {} where the submission goes, as in 'ruby {}'")
    }
}

pub struct Runner {
    sandbox: Sandbox,
    /// What `--exec` says.
    template: Option<CommandTemplate>,
    /// Without that, one for each language that a submission is in.
    callers: Vec<Caller>,
    forms: Vec<FieldForm>,
    timeout: Duration,
    pub time_limit: Duration,
    /// The names that the exercise's main function may have.
    pub function_names: Vec<String>,
}

impl Runner {
    /// Fails if nothing can be confined or an interpreter is missing, since that is nobody's mark.
    pub fn new<J: Exercise>(
        args: RunningArgs,
        class: &Class,
        outputs: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let forms = FieldForm::choices::<J>(args.field)?;
        let solutions = class
            .submissions
            .iter()
            .flat_map(|submission| &submission.solutions);
        let files: Vec<&Solution> = solutions.collect();
        let named = files.iter().filter(|solution| solution.tree.is_none());
        let named: Vec<PathBuf> = named.map(|solution| solution.file.clone()).collect();
        let sandbox = Sandbox::new(args.sandbox, &named, &[outputs, &class.folders()].concat())?;
        let template = args
            .exec
            .map(|template| CommandTemplate::new(&template, &sandbox));
        let mut callers: Vec<Caller> = Vec::new();
        for solution in files.iter().filter(|_| template.is_none()) {
            if let Ok(language) = callable_language(&solution.file, &J::function())
                && callers.iter().all(|caller| caller.language != language)
            {
                callers.push(Caller::new(
                    language,
                    args.interpreter.clone(),
                    args.timeout,
                    &sandbox,
                )?);
            }
        }
        let mut function_names = args.function;
        if function_names.is_empty() {
            function_names.extend(J::function().names.iter().map(|&name| name.into()));
        }
        Ok(Self {
            sandbox,
            template,
            callers,
            forms,
            timeout: args.timeout,
            time_limit: args.time_limit,
            function_names,
        })
    }

    pub fn calls_functions(&self) -> bool {
        self.template.is_none()
    }

    pub fn wanted(&self, names: Vec<String>, conventions: Conventions) -> Wanted {
        let forms = self.forms.clone();
        Wanted {
            names,
            conventions,
            forms,
        }
    }

    pub fn protocol(&self) -> Protocol {
        match self.template {
            Some(_) => Protocol::Lines,
            None => Protocol::Call,
        }
    }

    /// Why a command did not start, with the likely mend if it was refused something.
    pub fn explain(&self, cause: String) -> String {
        if self.sandbox.is_confined() && cause.contains("Permission denied") {
            return format!("{cause}; it is confined, and --allow PATH lets it read more");
        }
        cause
    }

    /// What calls the functions of a file, unless it is run as a command.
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
            if let Err(cause) = callable_language(&solution.file, &J::function()) {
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

    /// An error that is a [`Phrase`] is the submission's fault.
    pub fn program<J: Exercise>(
        &self,
        candidate: &Candidate<'_>,
        job: &J,
    ) -> anyhow::Result<Program> {
        let solution = candidate.solution;
        if let Some(template) = &self.template {
            let unreadable = |error: std::io::Error| Phrase::Unreadable(error.to_string());
            solution.file.metadata().map_err(unreadable)?;
            let launch = template.launch(solution, &self.sandbox)?;
            return Ok(Program::new(launch, Protocol::Lines, self.timeout, job));
        }
        let called = self.caller(solution).zip(candidate.callee.as_ref());
        let (caller, callee) = called.expect("a function was found by its caller");
        caller.program(solution, callee, &self.sandbox, job)
    }
}
