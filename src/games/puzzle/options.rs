//! The options of `deduce`.

use super::job::Deduce;
use super::report::Extra;
use super::total::{TotalSource, UsualTotal};
use crate::games::{TaskOptions, with_extras};
use crate::input::Symbols;
use crate::record::Notation;

/// The options of `gridbatch deduce`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct DeduceOptions {
    /// The total of flowers, flags included, in puzzles without "flowers" or "mines"; or unknown
    #[cfg_attr(feature = "cli", arg(long, alias = "mines", value_name = "N"))]
    pub flowers: Option<UsualTotal>,
    /// The field or column of each record that holds its total
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME", hide_short_help = true)
    )]
    pub flowers_from: Option<String>,
    /// How a cell is written in an answer, for check --compare safe, flags or move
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

impl TaskOptions for DeduceOptions {
    type Task = Deduce;

    fn task(self, _: &Symbols) -> anyhow::Result<Deduce> {
        let totals = TotalSource {
            field: self.flowers_from,
            usual: self.flowers,
        };
        with_extras(Deduce::new(totals, self.notation), self.with)
    }
}
