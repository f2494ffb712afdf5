//! Makes programs of the submissions.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::class::Class;
use crate::cli::options::{USUAL_TIMEOUT, parse_seconds};
use crate::games::Exercise;
use crate::phrases::Phrase;
use crate::runner::{
    Callee, Caller, CommandTemplate, FieldForm, Language, PLACEHOLDER, Program, Protocol, Sandbox,
    SandboxArgs, callable_language,
};

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunningArgs {
    /// The function to call, if it does not have the exercise's name
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub function: Option<String>,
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
    /// The name of the exercise's function.
    pub function: String,
}

impl Runner {
    /// Fails if nothing can be confined or an interpreter is missing, since that is nobody's mark.
    pub fn new<J: Exercise>(
        args: RunningArgs,
        class: &Class,
        outputs: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let forms = FieldForm::choices::<J>(args.field)?;
        let files = class.files();
        let depot = class.depot.as_ref().map(|depot| depot.path.clone());
        let other_files = outputs.iter().chain(&class.path).chain(&depot);
        let other_files: Vec<PathBuf> = other_files.cloned().collect();
        let mut sandbox = Sandbox::new(args.sandbox, &files, &other_files)?;
        sandbox.depot = depot;
        let template = args
            .exec
            .map(|template| CommandTemplate::new(&template, &sandbox));
        let mut callers: Vec<Caller> = Vec::new();
        for file in files.iter().filter(|_| template.is_none()) {
            if let Ok(language) = callable_language(file, &J::function())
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
        Ok(Self {
            sandbox,
            template,
            callers,
            forms,
            timeout: args.timeout,
            time_limit: args.time_limit,
            function: args.function.unwrap_or(J::function().name.into()),
        })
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
    pub fn caller(&self, file: &Path) -> Option<&Caller> {
        let mut callers = self.callers.iter();
        callers.find(|caller| Language::of(file) == Some(caller.language))
    }

    /// The ways to hand a field to a file. The likelier comes first, since the other may use up the time.
    pub fn forms(&self, file: &Path) -> Vec<FieldForm> {
        let Some(caller) = self.caller(file) else {
            return vec![FieldForm::default()];
        };
        let mentions_numpy = || {
            file.is_file()
                && fs::read(file)
                    .is_ok_and(|source| memchr::memmem::find(&source, b"numpy").is_some())
        };
        let mut forms = self.forms.clone();
        if forms.len() > 1 && caller.interpreter.has_numpy && mentions_numpy() {
            forms.reverse();
        }
        forms
    }

    /// `target` is what is called, if anything is.
    pub fn program<J: Exercise>(
        &self,
        file: &Path,
        target: Callee<'_>,
        job: &J,
    ) -> anyhow::Result<Program> {
        file.metadata()
            .map_err(|error| Phrase::Unreadable(error.to_string()))?;
        if let Some(template) = &self.template {
            let launch = template.launch(file, &self.sandbox)?;
            return Ok(Program::new(launch, Protocol::Lines, self.timeout, job));
        }
        callable_language(file, &J::function())?;
        let caller = self.caller(file).expect("each language has a caller");
        caller.program(file, target, &self.sandbox, job)
    }
}
