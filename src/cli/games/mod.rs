//! Each game's options for `generate` and `grade`, and how they make its corpus or its suite.

pub mod garden;
pub mod minefield;
pub mod puzzle;
pub mod tictactoe;

pub mod garden_spec;

use crate::games::{Corpus, Exercise, Job, Suite, TaskOptions};
use crate::output::OutputFormat;

/// A game's options for its own command and for `check`.
pub trait JobArgs: clap::Args + TaskOptions<Task: Job> {}

impl<T: clap::Args + TaskOptions<Task: Job>> JobArgs for T {}

/// A game's options for `generate`.
pub trait CorpusArgs: clap::Args + 'static {
    type Job: Job + Default;

    fn corpus(
        &self,
        seed: u64,
        format: OutputFormat,
    ) -> anyhow::Result<Box<dyn Corpus<<Self::Job as Job>::Subject>>>;

    /// The job that works out the results for `--answers`.
    fn job(&self, _: OutputFormat) -> anyhow::Result<Self::Job> {
        Ok(Self::Job::default())
    }
}

/// A game's options for `grade`.
pub trait SuiteArgs: clap::Args {
    type Exercise: Exercise + Sync;

    fn suite(self) -> Suite<Self::Exercise>;
}
