//! The options for puzzles.

use anyhow::ensure;
use clap::Args;

use super::plot::PlotArgs;
use super::{CorpusArgs, JobArgs};
use crate::games::Corpus;
use crate::games::puzzle::corpus::{Mix, Positions};
use crate::games::puzzle::job::Deduce;
use crate::games::puzzle::syntax::PuzzleText;
use crate::games::puzzle::total::{TotalSource, UsualTotal};
use crate::input::Symbols;
use crate::output::OutputFormat;
use crate::record::Notation;

#[derive(Args)]
pub struct DeduceArgs {
    /// The total of flowers, flags included, in puzzles without "flowers" or "mines"; or unknown
    #[arg(long, value_name = "N")]
    flowers: Option<UsualTotal>,
    /// The field or column of each record that holds its total
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    flowers_from: Option<String>,
    /// How a cell is written in an answer, for check --compare safe or flags
    #[arg(
        long,
        default_value = "pair",
        ignore_case = true,
        hide_short_help = true
    )]
    notation: Notation,
}

impl JobArgs for DeduceArgs {
    type Job = Deduce;

    fn job(self, _: &Symbols) -> anyhow::Result<Deduce> {
        let totals = TotalSource {
            field: self.flowers_from,
            usual: self.flowers,
        };
        Ok(Deduce::new(totals, self.notation))
    }
}

#[derive(Args)]
pub struct PuzzleCorpusArgs {
    #[command(flatten)]
    plot: PlotArgs,
}

impl CorpusArgs for PuzzleCorpusArgs {
    type Job = Deduce;

    fn corpus(&self, _: u64, _: OutputFormat) -> anyhow::Result<Box<dyn Corpus<PuzzleText>>> {
        let Some(plot) = self.plot.plot()? else {
            ensure!(self.plot.size().is_none(), "--size needs --flowers");
            return Ok(Box::new(Mix));
        };
        plot.ensure_playable()?;
        Ok(Box::new(Positions(plot)))
    }
}
