//! The options of `check`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::commands::options::{GameArgs, InputArgs, OutputArgs};
use crate::games::JobArgs;
use crate::output::Format;

/// Any longer wait is as good as for ever, and might overflow a deadline.
const MAX_SECONDS: f64 = 1e9;

#[derive(Args)]
pub struct CheckArgs<G: JobArgs> {
    #[command(flatten)]
    pub(super) game: GameArgs<G>,
    #[command(flatten)]
    pub(super) answers: AnswerArgs,
    #[command(flatten)]
    pub(super) input: InputArgs,
    /// The format of the report [default: text, jsonl for --summary, or csv for -o NAME.csv]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    pub(super) to: Option<CheckFormat>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Answers")]
pub struct AnswerArgs {
    /// The field or column of each record that holds its answer
    #[arg(long, value_name = "NAME", default_value = "expected", conflicts_with_all = ["against", "exec"])]
    pub expected: String,
    /// Take an answer from each line of FILE, in order
    #[arg(long, value_name = "FILE", conflicts_with = "exec")]
    pub against: Option<PathBuf>,
    /// Ask a shell command, which reads a JSON record on each line and prints an answer on each
    #[arg(long, value_name = "CMD")]
    pub exec: Option<String>,
    /// Run CMD once for each record, with the record as text; all that it prints is the answer
    #[arg(long, requires = "exec")]
    pub each: bool,
    /// A bare answer is the value of this key of the result, such as value, best, turn or bbbv
    #[arg(long, value_name = "KEY")]
    pub compare: Option<String>,
    /// Translate a data set's own words, as in 'positive=X,negative=O|draw'
    #[arg(
        long,
        value_name = "LABEL=WORD,...",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    pub labels: Vec<String>,
    /// Let a program's answer pass if it is right but not full, such as "invalid" for an error
    #[arg(long)]
    pub lenient: bool,
    /// How long CMD may take to answer one record
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub timeout: Duration,
    /// Go on after 20 crashes or 3 timeouts
    #[arg(long)]
    pub keep_going: bool,
    /// Save the smallest failing case as a JSON Lines record
    #[arg(long, value_name = "FILE", requires = "exec")]
    pub counterexample: Option<PathBuf>,
}

impl AnswerArgs {
    pub fn are_in_records(&self) -> bool {
        self.against.is_none() && self.exec.is_none()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    /// The failures, grouped by cause
    Text,
    /// A verdict for each record, as JSON
    Jsonl,
    /// A verdict for each record, as a table
    Csv,
    /// JUnit XML, with the totals and the first 1,000 failures
    Junit,
}

impl CheckFormat {
    /// The format when `--to` is not given.
    pub fn usual(output: &OutputArgs) -> Self {
        match output.target.usual_format() {
            Format::Csv => Self::Csv,
            _ if output.summary => Self::Jsonl,
            _ => Self::Text,
        }
    }

    /// The format of its records or its summary.
    pub fn of_records(self) -> Format {
        match self {
            Self::Jsonl => Format::Jsonl,
            Self::Csv => Format::Csv,
            Self::Text | Self::Junit => Format::Text,
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(MAX_SECONDS))),
        _ => Err("give a number of seconds above 0, such as 0.5"),
    }
}
