//! The options for gardens.

use anyhow::{Context, ensure};
use clap::Args;

use super::garden_spec::GardenSpecArgs;
use super::{CorpusArgs, SuiteArgs};
use crate::games::garden::corpus::{corpus, ensure_readable};
use crate::games::garden::job::Annotate;
use crate::games::garden::playable::{NoGuessGardens, RepairedGardens, StartedGardens};
use crate::games::garden::start::StartSource;
use crate::games::garden::syntax::GardenText;
use crate::games::garden_spec::GardenSpec;
use crate::games::parsers::{parse_position, parse_size};
use crate::games::{Corpus, Exercise, Suite};
use crate::output::OutputFormat;
use crate::rules::{Position, Size};

#[derive(Args)]
pub struct GardenCorpusArgs {
    #[command(flatten)]
    pub spec: GardenSpecArgs,
    /// Every garden of --size, on up to 25 cells
    #[arg(long)]
    pub all: bool,
    /// Only gardens that can be cleared without a guess; needs --level, or --size and --flowers
    #[arg(long)]
    pub no_guess: bool,
    /// For --no-guess: move flowers where play gets stuck, which reaches dense and large gardens
    #[arg(long)]
    pub repair: bool,
    /// The first cell to open, which gets no flower [default for --no-guess: the middle]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_position)]
    pub start: Option<Position>,
    /// Keep flowers off the cells around --start too
    #[arg(long)]
    pub opening: bool,
}

impl GardenCorpusArgs {
    fn no_guess_corpus(&self, spec: GardenSpec) -> anyhow::Result<Box<dyn Corpus<GardenText>>> {
        spec.ensure_playable()?;
        let middle = Position::new(spec.size.rows / 2, spec.size.columns / 2);
        let drawn = StartedGardens::new(spec, self.start.unwrap_or(middle), true)?;
        Ok(if self.repair {
            Box::new(RepairedGardens(drawn))
        } else {
            Box::new(NoGuessGardens(drawn))
        })
    }
}

impl CorpusArgs for GardenCorpusArgs {
    type Job = Annotate;

    fn corpus(&self, _: u64, format: OutputFormat) -> anyhow::Result<Box<dyn Corpus<GardenText>>> {
        let is_played = self.no_guess || self.start.is_some();
        ensure!(!self.all || self.spec.size.is_some(), "--all needs --size");
        ensure!(
            !self.all || !is_played,
            "--all cannot be used with --no-guess or --start"
        );
        ensure!(!self.repair || self.no_guess, "--repair needs --no-guess");
        ensure!(!self.opening || is_played, "--opening needs --start");
        let spec = self.spec.spec()?;
        if self.no_guess {
            let spec = spec.context("--no-guess needs --level, or --size and --flowers")?;
            return self.no_guess_corpus(spec);
        }
        if let Some(start) = self.start {
            let spec = spec.context("--start needs --level, or --size and --flowers")?;
            ensure_readable(spec.size)?;
            return Ok(Box::new(StartedGardens::new(spec, start, self.opening)?));
        }
        let flowers = spec.map(|spec| spec.flowers);
        // Only JSON can write a garden without cells.
        corpus(
            self.spec.size(),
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
        Ok(Annotate::new(Some(empty_cell), StartSource::default()))
    }
}

#[derive(Args)]
pub struct GardenSuiteArgs {
    /// Ask no larger garden [default for --contest: 100x100]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size, default_value_if("contest", "true", "100x100"), hide_short_help = true)]
    max_size: Option<Size>,
}

impl SuiteArgs for GardenSuiteArgs {
    type Exercise = Annotate;

    fn suite(self) -> Suite<Annotate> {
        Annotate::suite(self.max_size)
    }
}
