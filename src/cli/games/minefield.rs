//! The options for the minefield game.

use clap::Args;

use super::{CorpusArgs, SuiteArgs};
use crate::games::minefield::conventions::Orientations;
use crate::games::minefield::corpus::Scripts;
use crate::games::minefield::job::Replay;
use crate::games::minefield::options::LayoutOptions;
use crate::games::{Corpus, Exercise, Suite, usage_error};
use crate::output::OutputFormat;
use crate::rules::minefield::Script;

impl CorpusArgs for LayoutOptions {
    type Job = Replay;

    fn corpus(&self, _: u64, _: OutputFormat) -> anyhow::Result<Box<dyn Corpus<Script>>> {
        let scripts = Scripts::new(self.settings().layout()).map_err(usage_error)?;
        Ok(Box::new(scripts))
    }
}

#[derive(Args)]
pub struct ScriptSuiteArgs {
    /// What colocarMinas gets for its two orientations, each as JSON or else as text [default: the words in its code]
    #[arg(long, value_name = "H,V", allow_hyphen_values = true)]
    orientations: Option<Orientations>,
}

impl SuiteArgs for ScriptSuiteArgs {
    type Exercise = Replay;

    fn suite(self) -> Suite<Replay> {
        Replay::suite(self.orientations)
    }
}
