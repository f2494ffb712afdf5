//! The options of `generate`.

use clap::{Args, Subcommand, ValueEnum};
use gridbatch::Size;

use super::games::{LayoutArgs, RulesArgs, size};
use super::shared::TargetArgs;
use crate::output::Format;

#[derive(Subcommand)]
pub enum GenerateGame {
    /// Boards that reach every state and every rule error
    #[command(
        visible_alias = "classify",
        after_help = "Example:\n  gridbatch generate tictactoe --all --legal --answers"
    )]
    Tictactoe {
        #[command(flatten)]
        rules: RulesArgs,
        /// Every grid, on up to 16 cells
        #[arg(long, conflicts_with = "malformed")]
        all: bool,
        /// Only boards that a game can reach
        #[arg(long)]
        legal: bool,
        #[command(flatten)]
        corpus: CorpusArgs,
    },
    /// Gardens of many sizes and densities
    #[command(
        visible_alias = "annotate",
        after_help = "Example:\n  gridbatch generate garden --size 8x8 --flowers 10 --to text"
    )]
    Garden {
        #[command(flatten)]
        mix: GardenMixArgs,
        #[command(flatten)]
        corpus: CorpusArgs,
    },
    /// Scripts that reach every outcome, with hits and sweeps
    #[command(
        visible_alias = "replay",
        after_help = "Example:\n  gridbatch generate minefield --mines 12 --seed 3 --answers"
    )]
    Minefield {
        #[command(flatten)]
        layout: LayoutArgs,
        #[command(flatten)]
        corpus: CorpusArgs,
    },
}

#[derive(Args)]
pub struct GardenMixArgs {
    /// The size of every garden
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: Option<Size>,
    /// Exactly this many flowers; needs --size
    #[arg(long, value_name = "N", requires = "size")]
    flowers: Option<usize>,
    /// The size and flowers of a Minesweeper level
    #[arg(long, conflicts_with_all = ["size", "flowers", "all"])]
    level: Option<Level>,
    /// Every garden of --size, on up to 25 cells
    #[arg(long, requires = "size", conflicts_with = "malformed")]
    pub all: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// 9x9 with 10 flowers
    Beginner,
    /// 16x16 with 40
    Intermediate,
    /// 16x30 with 99
    Expert,
}

impl GardenMixArgs {
    pub fn size_and_flowers(&self) -> (Option<Size>, Option<usize>) {
        let (rows, columns, flowers) = match self.level {
            None => return (self.size, self.flowers),
            Some(Level::Beginner) => (9, 9, 10),
            Some(Level::Intermediate) => (16, 16, 40),
            Some(Level::Expert) => (16, 30, 99),
        };
        (Some(Size::new(rows, columns)), Some(flowers))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Corpus")]
pub struct CorpusArgs {
    /// How many records to write [default: 100, or all with --all]
    #[arg(long, value_name = "N")]
    pub count: Option<u64>,
    /// Leave out the first N records, to make a later part of the same corpus
    #[arg(long, value_name = "N", default_value = "0", value_parser = clap::value_parser!(u64).range(..1 << 62))]
    pub skip: u64,
    /// Each seed gives its own corpus, the same in every release
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// Add each record's result as "expected"
    #[arg(long)]
    pub answers: bool,
    /// Make every tenth record an invalid board or an invalid move
    #[arg(long)]
    pub malformed: bool,
    /// The format of the records [default: jsonl, or csv for -o NAME.csv]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    #[command(flatten)]
    pub target: TargetArgs,
}
