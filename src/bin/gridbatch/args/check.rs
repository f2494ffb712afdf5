//! The options of `check`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum};

use super::shared::{InputArgs, OutputArgs};
use super::{AnnotateArgs, ClassifyArgs, GameArgs, ReplayArgs};

#[derive(Subcommand)]
pub enum CheckGame {
    /// Check the states of tic-tac-toe boards
    #[command(
        visible_alias = "classify",
        after_help = "\
Example:
  gridbatch check tictactoe endgames.csv --expected class --labels 'true=X,false=O|draw'"
    )]
    Tictactoe(CheckArgs<ClassifyArgs>),
    /// Check the counts of gardens
    #[command(
        visible_alias = "annotate",
        after_help = "\
Example:
  gridbatch generate garden | gridbatch check garden --exec 'python3 solution.py'"
    )]
    Garden(CheckArgs<AnnotateArgs>),
    /// Check the results of minefield scripts
    #[command(
        visible_alias = "replay",
        after_help = "Example:\n  gridbatch check minefield scripts.jsonl --against results.jsonl"
    )]
    Minefield(CheckArgs<ReplayArgs>),
}

#[derive(Args)]
pub struct CheckArgs<G: GameArgs> {
    #[command(flatten)]
    pub game: G,
    #[command(flatten)]
    pub answers: AnswerArgs,
    #[command(flatten)]
    pub input: InputArgs,
    /// The format of the report [default: text, jsonl for --summary, or csv for -o NAME.csv]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    pub to: Option<CheckFormat>,
    #[command(flatten)]
    pub output: OutputArgs,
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
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Go on after 20 crashes or 3 timeouts
    #[arg(long)]
    pub keep_going: bool,
    /// Save the smallest failing case as a JSON Lines record
    #[arg(long, value_name = "FILE", requires = "exec")]
    pub counterexample: Option<PathBuf>,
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(1e9)))
        .ok_or("give a number of seconds above 0, such as 0.5")
}
