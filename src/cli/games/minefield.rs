//! The options for the minefield game.

use clap::Args;

use super::{CorpusArgs, JobArgs, PairArgs, SuiteArgs, parse_position, parse_size};
use crate::games::minefield::conventions::Orientations;
use crate::games::minefield::corpus::Scripts;
use crate::games::minefield::job::Replay;
use crate::games::minefield::settings::Settings;
use crate::games::minefield::syntax;
use crate::games::{Corpus, Exercise, Suite, usage_error};
use crate::input::Symbols;
use crate::output::OutputFormat;
use crate::rules::minefield::{Orientation, Script};
use crate::rules::{Position, Size};

#[derive(Args)]
struct LayoutArgs {
    /// The size of a placed field, up to 256x256 [default: 10x10]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size)]
    size: Option<Size>,
    /// How many mines are placed [default: 5]
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// How they lie: horizontal or vertical [default: horizontal]
    #[arg(long, value_name = "WAY", value_parser = parse_orientation, hide_short_help = true)]
    orientation: Option<Orientation>,
}

impl LayoutArgs {
    fn settings(&self) -> Settings {
        Settings {
            size: self.size,
            mines: self.mines,
            orientation: self.orientation,
            ..Settings::default()
        }
    }
}

fn parse_orientation(text: &str) -> Result<Orientation, &'static str> {
    syntax::parse_orientation(text).ok_or("give horizontal or vertical")
}

#[derive(Args)]
pub struct SettingsArgs {
    /// What the field and the start are drawn from
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    layout: LayoutArgs,
    /// Where the player starts [default: an empty cell drawn from the seed]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_position, hide_short_help = true)]
    start: Option<Position>,
}

impl SettingsArgs {
    pub fn settings(&self) -> Settings {
        Settings {
            seed: self.seed,
            start: self.start,
            ..self.layout.settings()
        }
    }
}

#[derive(Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    pairs: PairArgs,
}

impl JobArgs for ReplayArgs {
    type Job = Replay;

    fn job(self, _: &Symbols) -> anyhow::Result<Replay> {
        let mut settings = self.settings.settings();
        settings.start = self.pairs.start(settings.start)?;
        settings.notation = self.pairs.notation;
        Ok(Replay::new(settings))
    }
}

#[derive(Args)]
pub struct ScriptCorpusArgs {
    #[command(flatten)]
    layout: LayoutArgs,
}

impl CorpusArgs for ScriptCorpusArgs {
    type Job = Replay;

    fn corpus(&self, _: u64, _: OutputFormat) -> anyhow::Result<Box<dyn Corpus<Script>>> {
        let scripts = Scripts::new(self.layout.settings().layout()).map_err(usage_error)?;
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
