//! The options of `classify`.

use anyhow::{bail, ensure};

use super::job::Classify;
use super::report::Extra;
use super::starter::{Starter, StarterSource};
#[cfg(feature = "cli")]
use crate::games::parsers::parse_size;
use crate::games::{TaskOptions, usage_error, with_extras};
use crate::input::Symbols;
use crate::record::Notation;
use crate::rules::Size;
use crate::rules::tictactoe::Rules;

/// The options of `gridbatch classify`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ClassifyOptions {
    /// The size of the boards, up to 64x64, such as 15x15; needs --win [default: 3x3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size, hide_short_help = true))]
    pub size: Option<Size>,
    /// How many marks in a line win; needs --size [default: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", hide_short_help = true))]
    pub win: Option<usize>,
    /// Who moves first [default: X]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLAYER", ignore_case = true))]
    pub first: Option<Starter>,
    /// The field or column of each record that says who moves first, written as a cell
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME", hide_short_help = true)
    )]
    pub first_from: Option<String>,
    /// Read games of moves from this field or column, or from the columns FIRST..LAST
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME", hide_short_help = true)
    )]
    pub moves: Option<String>,
    /// How a move is written
    #[cfg_attr(
        feature = "cli",
        arg(
            long,
            default_value = "pair",
            ignore_case = true,
            hide_short_help = true
        )
    )]
    pub notation: Notation,
    /// Add to each result
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME,...", value_delimiter = ',')
    )]
    pub with: Vec<Extra>,
}

pub fn rules(size: Option<Size>, win: Option<usize>) -> anyhow::Result<Rules> {
    ensure!(
        size.is_some() == win.is_some(),
        "--size and --win need each other, as in --size 4x4 --win 3"
    );
    match size.zip(win) {
        Some((size, win)) => Rules::new(size, win).map_err(usage_error),
        None => Ok(Rules::CLASSIC),
    }
}

impl TaskOptions for ClassifyOptions {
    type Task = Classify;

    fn task(self, symbols: &Symbols) -> anyhow::Result<Classify> {
        let starters = match (self.first, self.first_from) {
            (Some(_), Some(_)) => bail!("--first cannot be used with --first-from"),
            (None, Some(name)) => StarterSource::Field(name),
            (Some(starter), None) => StarterSource::Fixed(starter),
            (None, None) => StarterSource::Nothing,
        };
        let mut job =
            Classify::with_starters(rules(self.size, self.win)?, starters, symbols.clone());
        job.notation = self.notation;
        job.moves_name = self.moves;
        with_extras(job, self.with)
    }
}
