//! The options for gardens.

use anyhow::Context;
use clap::{ArgGroup, Args};

use super::plot::PlotArgs;
use super::{CorpusArgs, JobArgs, PairArgs, SuiteArgs, parse_position, parse_size};
use crate::games::garden::autoplay::Autoplay;
use crate::games::garden::corpus::{corpus, ensure_readable};
use crate::games::garden::job::Annotate;
use crate::games::garden::playable::{NoGuessGardens, RepairedGardens, StartedGardens};
use crate::games::garden::start::StartSource;
use crate::games::garden::syntax::GardenText;
use crate::games::plot::Plot;
use crate::games::{Corpus, Exercise, Suite};
use crate::input::Symbols;
use crate::output::OutputFormat;
use crate::rules::{Position, Size};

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
        Ok(Annotate::new(self.empty, self.pairs.starts(self.start)?))
    }
}

#[derive(Args)]
pub struct AutoplayArgs {
    /// The first cell to open, in gardens without a "start"
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_position)]
    start: Option<Position>,
    #[command(flatten)]
    pairs: PairArgs,
}

impl JobArgs for AutoplayArgs {
    type Job = Autoplay;

    fn job(self, _: &Symbols) -> anyhow::Result<Autoplay> {
        Ok(Autoplay::new(self.pairs.starts(self.start)?))
    }
}

#[derive(Args)]
#[command(group(ArgGroup::new("played").multiple(true)))]
pub struct GardenCorpusArgs {
    #[command(flatten)]
    plot: PlotArgs,
    /// Every garden of --size, on up to 25 cells
    #[arg(long, requires = "size", conflicts_with_all = ["level", "malformed"])]
    all: bool,
    /// Only gardens that can be cleared without a guess; needs --level, or --size and --flowers
    #[arg(long, conflicts_with = "all", group = "played")]
    no_guess: bool,
    /// For --no-guess: move flowers where play gets stuck, which reaches dense and large gardens
    #[arg(long, requires = "no_guess")]
    repair: bool,
    /// The first cell to open, which gets no flower [default for --no-guess: the middle]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_position, conflicts_with = "all", group = "played")]
    start: Option<Position>,
    /// Keep flowers off the cells around --start too
    #[arg(long, requires = "played")]
    opening: bool,
}

impl GardenCorpusArgs {
    fn no_guess_corpus(&self, plot: Plot) -> anyhow::Result<Box<dyn Corpus<GardenText>>> {
        plot.ensure_playable()?;
        let middle = Position::new(plot.size.rows / 2, plot.size.columns / 2);
        let drawn = StartedGardens::new(plot, self.start.unwrap_or(middle), true)?;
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
        let plot = self.plot.plot()?;
        if self.no_guess {
            let plot = plot.context("--no-guess needs --level, or --size and --flowers")?;
            return self.no_guess_corpus(plot);
        }
        if let Some(start) = self.start {
            let plot = plot.context("--start needs --level, or --size and --flowers")?;
            ensure_readable(plot.size)?;
            return Ok(Box::new(StartedGardens::new(plot, start, self.opening)?));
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
