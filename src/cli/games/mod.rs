//! Each game's own options, and how they make its job, its corpus or its suite.

pub mod garden;
pub mod minefield;
pub mod puzzle;
pub mod tictactoe;

mod plot;

use anyhow::Context;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::games::garden::start::StartSource;
use crate::games::{Corpus, Exercise, Job, Suite};
use crate::input::Symbols;
use crate::output::OutputFormat;
use crate::record::{Notation, notation};
use crate::rules::{Position, Size};

/// A game's options for its own command and for `check`.
pub trait JobArgs: clap::Args {
    type Job: Job<Extra: clap::ValueEnum>;

    fn job(self, symbols: &Symbols) -> anyhow::Result<Self::Job>;
}

/// A game's options for `generate`.
pub trait CorpusArgs: clap::Args + 'static {
    type Job: Job + Default;

    fn corpus(
        &self,
        seed: u64,
        format: OutputFormat,
    ) -> anyhow::Result<Box<dyn Corpus<<Self::Job as Job>::Subject>>>;

    /// What gives the results for `--answers`.
    fn job(&self, _: OutputFormat) -> anyhow::Result<Self::Job> {
        Ok(Self::Job::default())
    }
}

/// A game's options for `grade`.
pub trait SuiteArgs: clap::Args {
    type Exercise: Exercise + Sync;

    fn suite(self) -> Suite<Self::Exercise>;
}

/// For a game whose cells are always pairs.
#[derive(clap::Args)]
pub struct PairArgs {
    /// Whether rows and columns count from 0, or with pair1 from 1
    #[arg(
        long,
        default_value = "pair",
        ignore_case = true,
        value_parser = PossibleValuesParser::new(["pair", "pair1"]).try_map(|name| Notation::from_str(&name, true)),
        hide_short_help = true
    )]
    notation: Notation,
}

impl PairArgs {
    /// The cell that `--start` means.
    fn start(&self, written: Option<Position>) -> anyhow::Result<Option<Position>> {
        let read = |written: Position| {
            let start = self.notation.move_of(written.into()).map(Position::from);
            start.with_context(|| format!("--start needs {}", self.notation.describe_pair()))
        };
        written.map(read).transpose()
    }

    fn starts(&self, written: Option<Position>) -> anyhow::Result<StartSource> {
        Ok(StartSource {
            usual: self.start(written)?,
            notation: self.notation,
        })
    }
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    notation::parse_size(text)
        .filter(|size| size.cells() > 0)
        .ok_or("give rows and columns, each at least 1, such as 10x10")
}

fn parse_position(text: &str) -> Result<Position, &'static str> {
    notation::parse_pair(text)
        .map(Position::from)
        .ok_or("give a row and a column, such as 3,4")
}
