//! The command line.

mod check;
mod games;
mod generate;
mod shared;

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, CommandFactory, Parser, Subcommand};

pub use check::{CheckArgs, CheckFormat, CheckGame};
pub use games::{AnnotateArgs, ClassifyArgs, GameArgs, ReplayArgs, SettingsArgs};
pub use generate::{CorpusArgs, GardenMixArgs, GenerateGame};
use shared::InputArgs;
pub use shared::OutputArgs;

use crate::output::Format;

/// Exact answers for many grid-game boards at once
#[derive(Parser)]
#[command(
    name = "gridbatch",
    version,
    max_term_width = 110,
    after_help = "\
Example:
  gridbatch generate tictactoe --all | gridbatch classify --summary --to text

Exit status: 0, or 1 if a record was an error or a check did not pass, or 2 for wrong usage or a failed read or write."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say whether tic-tac-toe boards are ongoing, drawn, won or impossible
    #[command(after_help = "Example:\n  echo 'XXX/OO./...' | gridbatch classify")]
    Classify(BulkArgs<ClassifyArgs>),
    /// Count the flowers around each cell of Flower Field (Minesweeper) gardens
    #[command(after_help = "Example:\n  echo '.*./.../..*' | gridbatch annotate --to text")]
    Annotate(BulkArgs<AnnotateArgs>),
    /// Play minefield scripts, and give the score and what is left
    #[command(after_help = "Example:\n  printf '3,4\\n5,6\\n' | gridbatch replay --seed 7")]
    Replay(BulkArgs<ReplayArgs>),
    /// Play the minefield game at a prompt
    #[command(after_help = "Example:\n  gridbatch play --mines 10 --record game.txt")]
    Play(PlayArgs),
    /// Write boards or scripts, with their answers if asked
    #[command(
        subcommand,
        after_help = "Example:\n  gridbatch generate garden --level expert --count 1000 --answers"
    )]
    Generate(GenerateGame),
    /// Compare someone's answers or program with the correct answers
    #[command(
        subcommand,
        after_help = "Example:\n  gridbatch generate garden | gridbatch check garden --exec 'python3 solution.py'"
    )]
    Check(CheckGame),
    /// Write a shell's completion script
    #[command(after_help = "Example:\n  source <(gridbatch completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Write a manual page
    #[command(after_help = "Example:\n  gridbatch man check garden | man -l -")]
    Man {
        /// The command that the page is about [default: gridbatch itself]
        command: Vec<String>,
    },
    /// Run a command on behalf of check
    #[command(hide = true)]
    Supervise {
        input_length: usize,
        command_line: String,
    },
}

impl Cli {
    /// The definition of a command, given by its words.
    pub fn subcommand(words: &[String]) -> anyhow::Result<clap::Command> {
        let mut root = Self::command().disable_help_subcommand(true);
        root.build();
        let found = words
            .iter()
            .try_fold(&root, |command, word| command.find_subcommand(word));
        found.cloned().with_context(|| {
            format!(
                "there is no command {:?}; gridbatch --help lists them",
                words.join(" ")
            )
        })
    }
}

#[derive(Args)]
pub struct BulkArgs<G: GameArgs> {
    #[command(flatten)]
    pub game: G,
    #[command(flatten)]
    pub input: InputArgs,
    /// The format of the results [default: jsonl, or csv for -o NAME.csv]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    pub to: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
    /// Exit with 0 even if a record is an error
    #[arg(long, help_heading = "Output")]
    pub exit_zero: bool,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub settings: SettingsArgs,
    /// Save the game as a script for replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
}

/// A refusal by the rules as a usage error. The detail says what would work.
pub fn explain(error: gridbatch::Error) -> anyhow::Error {
    anyhow::Error::msg(error.detail().unwrap_or(error.kind().message()).to_owned())
}
