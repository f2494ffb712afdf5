//! The options of `replay`.

use super::job::{Extra, Replay};
use super::settings::Settings;
#[cfg(feature = "cli")]
use crate::games::parsers::{parse_orientation, parse_pair_notation, parse_position, parse_size};
use crate::games::{TaskOptions, start_cell, with_extras};
use crate::input::Symbols;
use crate::record::Notation;
use crate::rules::minefield::Orientation;
use crate::rules::{Position, Size};

/// How a field is placed for a script that has a seed and no field.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct LayoutOptions {
    /// The size of a placed field, up to 256x256 [default: 10x10]
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size))]
    pub size: Option<Size>,
    /// How many mines are placed [default: 5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub mines: Option<usize>,
    /// How they lie: horizontal or vertical [default: horizontal]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WAY", value_parser = parse_orientation, hide_short_help = true))]
    pub orientation: Option<Orientation>,
}

impl LayoutOptions {
    pub(crate) fn settings(&self) -> Settings {
        Settings {
            size: self.size,
            mines: self.mines,
            orientation: self.orientation,
            ..Settings::default()
        }
    }
}

/// The options of `gridbatch replay`. Each stands in for a key that a script lacks.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ReplayOptions {
    /// What the field and the start are drawn from
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// The size and the mines of that field
    #[cfg_attr(feature = "cli", command(flatten))]
    pub layout: LayoutOptions,
    /// Where the player starts [default: an empty cell drawn from the seed]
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

impl TaskOptions for ReplayOptions {
    type Task = Replay;

    fn task(self, _: &Symbols) -> anyhow::Result<Replay> {
        let settings = Settings {
            seed: self.seed,
            start: start_cell(self.start, self.notation)?,
            notation: self.notation,
            ..self.layout.settings()
        };
        with_extras(Replay::new(settings), self.with)
    }
}
