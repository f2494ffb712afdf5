//! The options for puzzles.

use anyhow::ensure;
use clap::Args;

use super::CorpusArgs;
use super::garden_spec::GardenSpecArgs;
use crate::games::Corpus;
use crate::games::puzzle::corpus::{Mix, Positions};
use crate::games::puzzle::job::Deduce;
use crate::games::puzzle::syntax::PuzzleText;
use crate::output::OutputFormat;

#[derive(Args)]
pub struct PuzzleCorpusArgs {
    #[command(flatten)]
    pub spec: GardenSpecArgs,
}

impl CorpusArgs for PuzzleCorpusArgs {
    type Job = Deduce;

    fn corpus(&self, _: u64, _: OutputFormat) -> anyhow::Result<Box<dyn Corpus<PuzzleText>>> {
        let Some(spec) = self.spec.spec()? else {
            ensure!(self.spec.size().is_none(), "--size needs --flowers");
            return Ok(Box::new(Mix));
        };
        spec.ensure_playable()?;
        Ok(Box::new(Positions(spec)))
    }
}
