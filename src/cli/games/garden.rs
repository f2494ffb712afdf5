//! The options for gardens.

use anyhow::Context;
use clap::Args;

use super::plot::PlotArgs;
use super::{CorpusArgs, JobArgs, PairArgs, parse_position};
use crate::games::Corpus;
use crate::games::garden::corpus::{NoGuessGardens, corpus};
use crate::games::garden::job::Annotate;
use crate::games::garden::syntax::GardenText;
use crate::input::Symbols;
use crate::output::OutputFormat;
use crate::record::Notation;
use crate::rules::Position;

#[derive(Args)]
pub struct AnnotateArgs {
    /// What to write for a count of 0 [default: as in the garden]
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    empty: Option<char>,
    /// The first cell to open, for --with no-guess, in gardens without a "start"
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_position, hide_short_help = true)]
    start: Option<Position>,
    #[command(flatten)]
    pairs: PairArgs,
}

impl JobArgs for AnnotateArgs {
    type Job = Annotate;

    fn job(self, _: &Symbols) -> anyhow::Result<Annotate> {
        let start = self.pairs.start(self.start)?;
        Ok(Annotate::new(self.empty, start, self.pairs.notation))
    }
}

#[derive(Args)]
pub struct GardenCorpusArgs {
    #[command(flatten)]
    plot: PlotArgs,
    /// Every garden of --size, on up to 25 cells
    #[arg(long, requires = "size", conflicts_with_all = ["level", "malformed"])]
    all: bool,
    /// Only gardens that can be cleared without a guess; needs --level, or --size and --flowers
    #[arg(long, conflicts_with = "all")]
    no_guess: bool,
    /// The first cell to open, for --no-guess [default: the middle]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_position, requires = "no_guess")]
    start: Option<Position>,
}

impl CorpusArgs for GardenCorpusArgs {
    type Job = Annotate;

    fn corpus(&self, _: u64, format: OutputFormat) -> anyhow::Result<Box<dyn Corpus<GardenText>>> {
        let plot = self.plot.plot()?;
        if self.no_guess {
            let plot = plot.context("--no-guess needs --level, or --size and --flowers")?;
            return Ok(Box::new(NoGuessGardens::new(plot, self.start)?));
        }
        let flowers = plot.map(|plot| plot.flowers);
        // Only JSON can write a garden without cells.
        corpus(
            self.plot.size(),
            flowers,
            self.all,
            format == OutputFormat::Jsonl,
        )
    }

    /// The answer shows empty cells as the garden does.
    fn job(&self, format: OutputFormat) -> anyhow::Result<Annotate> {
        let empty_cell = if format == OutputFormat::Jsonl {
            ' '
        } else {
            '.'
        };
        Ok(Annotate::new(Some(empty_cell), None, Notation::Pair))
    }
}
