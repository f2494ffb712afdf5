//! The options for puzzles.

use anyhow::ensure;
use clap::Args;

use super::CorpusArgs;
use super::plot::PlotArgs;
use crate::games::Corpus;
use crate::games::puzzle::corpus::{Mix, Positions};
use crate::games::puzzle::job::Deduce;
use crate::games::puzzle::syntax::PuzzleText;
use crate::output::OutputFormat;

#[derive(Args)]
pub struct PuzzleCorpusArgs {
    #[command(flatten)]
    pub plot: PlotArgs,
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
