//! The options of `annotate` and `autoplay`.

use super::autoplay::{Autoplay, Extra as AutoplayExtra};
use super::job::{Annotate, Extra};
use super::start::StartSource;
#[cfg(feature = "cli")]
use crate::games::parsers::{parse_pair_notation, parse_position};
use crate::games::{TaskOptions, with_extras};
use crate::input::Symbols;
use crate::record::Notation;
use crate::rules::Position;

/// The options of `gridbatch annotate`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct AnnotateOptions {
    /// What to write for a count of 0 [default: as in the garden]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CHAR", allow_hyphen_values = true)
    )]
    pub empty: Option<char>,
    /// The first cell to open, for --with no-guess, in gardens without a "start"
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW,COLUMN", value_parser = parse_position, hide_short_help = true))]
    pub start: Option<Position>,
    /// Whether rows and columns count from 0, or with pair1 from 1
    #[cfg_attr(feature = "cli", arg(long, default_value = "pair", value_parser = parse_pair_notation, hide_short_help = true))]
    pub notation: Notation,
    /// Add to each result
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME,...", value_delimiter = ',')
    )]
    pub with: Vec<Extra>,
}

impl TaskOptions for AnnotateOptions {
    type Task = Annotate;

    fn task(self, _: &Symbols) -> anyhow::Result<Annotate> {
        let starts = StartSource::new(self.start, self.notation)?;
        with_extras(Annotate::new(self.empty, starts), self.with)
    }
}

/// The options of `gridbatch autoplay`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct AutoplayOptions {
    /// The first cell to open, in gardens without a "start"
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW,COLUMN", value_parser = parse_position))]
    pub start: Option<Position>,
    /// Whether rows and columns count from 0, or with pair1 from 1
    #[cfg_attr(feature = "cli", arg(long, default_value = "pair", value_parser = parse_pair_notation, hide_short_help = true))]
    pub notation: Notation,
    /// Add to each result
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME,...", value_delimiter = ',')
    )]
    pub with: Vec<AutoplayExtra>,
}

impl TaskOptions for AutoplayOptions {
    type Task = Autoplay;

    fn task(self, _: &Symbols) -> anyhow::Result<Autoplay> {
        let starts = StartSource::new(self.start, self.notation)?;
        with_extras(Autoplay::new(starts), self.with)
    }
}
