//! The options of each game, and the job that they make.

use clap::Args;
use gridbatch::minefield::Orientation;
use gridbatch::tictactoe::Rules;
use gridbatch::{Position, Size};

use super::explain;
use crate::jobs::{
    Annotate, BoardExtra, Classify, GardenExtra, Job, Replay, ScriptExtra, Settings,
};
use crate::model::notation;

pub trait GameArgs: Args {
    type Job: Job;

    fn job(self) -> anyhow::Result<Self::Job>;
}

#[derive(Args)]
pub struct RulesArgs {
    /// The size of the boards, up to 64x64, such as 15x15; needs --win [default: 3x3]
    #[arg(long, value_name = "ROWSxCOLUMNS", requires = "win", value_parser = size)]
    size: Option<Size>,
    /// How many marks in a line win; needs --size [default: 3]
    #[arg(long, value_name = "K", requires = "size")]
    win: Option<usize>,
}

impl RulesArgs {
    pub fn rules(&self) -> anyhow::Result<Rules> {
        self.size
            .zip(self.win)
            .map_or(Ok(Rules::CLASSIC), |(size, win)| Rules::new(size, win))
            .map_err(explain)
    }
}

#[derive(Args)]
pub struct ClassifyArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// Add keys to each result
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    with: Vec<BoardExtra>,
}

impl GameArgs for ClassifyArgs {
    type Job = Classify;

    fn job(self) -> anyhow::Result<Classify> {
        Classify::new(self.rules.rules()?, self.with)
            .map_err(|error| explain(error).context("--with solve"))
    }
}

#[derive(Args)]
pub struct AnnotateArgs {
    /// What a cell without a neighbouring flower becomes [default: the garden's own empty cell]
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    empty: Option<char>,
    /// Add keys to each result
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    with: Vec<GardenExtra>,
}

impl GameArgs for AnnotateArgs {
    type Job = Annotate;

    fn job(self) -> anyhow::Result<Annotate> {
        Ok(Annotate::new(self.empty, self.with))
    }
}

#[derive(Args)]
pub struct LayoutArgs {
    /// The size of a placed field, up to 256x256 [default: 10x10]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: Option<Size>,
    /// How many mines are placed [default: 5]
    #[arg(long, value_name = "N")]
    mines: Option<usize>,
    /// How they lie: horizontal or vertical [default: horizontal]
    #[arg(long, value_name = "WAY", value_parser = orientation)]
    orientation: Option<Orientation>,
}

impl LayoutArgs {
    pub fn settings(&self) -> Settings {
        Settings {
            size: self.size,
            mines: self.mines,
            orientation: self.orientation,
            ..Settings::default()
        }
    }
}

#[derive(Args)]
pub struct SettingsArgs {
    /// What the field and the start are drawn from
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    layout: LayoutArgs,
    /// Where the player starts [default: an empty cell drawn from the seed]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = position)]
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
    /// Add keys to each result
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    with: Vec<ScriptExtra>,
}

impl GameArgs for ReplayArgs {
    type Job = Replay;

    fn job(self) -> anyhow::Result<Replay> {
        Ok(Replay::new(self.settings.settings(), self.with))
    }
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    notation::size(text)
        .filter(|size| size.cells() > 0)
        .ok_or("give rows and columns, each at least 1, such as 10x10")
}

fn position(text: &str) -> Result<Position, &'static str> {
    notation::pair(text)
        .map(notation::position)
        .ok_or("give a row and a column, such as 3,4")
}

fn orientation(text: &str) -> Result<Orientation, &'static str> {
    notation::orientation(text).ok_or("give horizontal or vertical")
}
