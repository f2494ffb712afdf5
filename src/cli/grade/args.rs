//! The options of `grade`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice};

use crate::cli::games::SuiteArgs;
use crate::cli::options::{TargetArgs, USUAL_TIMEOUT, parse_seconds};
use crate::output::OutputFormat;
use crate::runner::{FieldForm, PLACEHOLDER, SandboxArgs};

#[derive(Args)]
pub struct GradeArgs<G: SuiteArgs> {
    /// The submissions: Python or JavaScript files, or anything that --exec can run
    #[arg(value_name = "FILE", required = true)]
    pub(super) files: Vec<PathBuf>,
    /// Leave out these kinds, which the course did not ask for
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    pub(super) without: Vec<String>,
    /// Ask these kinds also in a language whose exercise lacks them
    #[arg(
        long,
        value_name = "KIND,...",
        value_delimiter = ',',
        hide_short_help = true
    )]
    pub(super) with: Vec<String>,
    /// Take any message for an error
    #[arg(long)]
    pub(super) lenient: bool,
    #[command(flatten)]
    pub(super) game: G,
    #[command(flatten)]
    pub(super) running: RunningArgs,
    /// Write a page for the author of each submission into this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub(super) feedback: Option<PathBuf>,
    /// The format of the marks [default: text, or what the name of -o says]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    pub(super) to: Option<OutputFormat>,
    /// When the table has colour
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Output",
        hide_short_help = true
    )]
    pub(super) color: ColorChoice,
    #[command(flatten, next_help_heading = "Output")]
    pub(super) target: TargetArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunningArgs {
    /// The function to call, if it does not have the exercise's name
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// The command that runs the files [default: python3 or node]
    #[arg(long, value_name = "CMD")]
    pub interpreter: Option<String>,
    /// Ask this shell command as check --exec does, with the submission in place of {}
    #[arg(long, value_name = "CMD", value_parser = parse_template, conflicts_with_all = ["function", "interpreter"])]
    pub exec: Option<String>,
    /// How long a submission may take to answer one case
    #[arg(long, value_name = "SECONDS", default_value = USUAL_TIMEOUT, value_parser = parse_seconds)]
    pub timeout: Duration,
    /// How long a submission may take in all
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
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
