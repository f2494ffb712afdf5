//! The options for the size and the flowers of generated gardens.

use anyhow::ensure;
use clap::{Args, ValueEnum};

use crate::games::garden_spec::GardenSpec;
use crate::games::parsers::parse_size;
use crate::rules::Size;

#[derive(Args)]
pub struct GardenSpecArgs {
    /// The size of every garden
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size)]
    pub size: Option<Size>,
    /// Exactly this many flowers, or mines; needs --size
    #[arg(long, alias = "mines", value_name = "N")]
    pub flowers: Option<usize>,
    /// The size and flowers of a Minesweeper level
    #[arg(long)]
    pub level: Option<Level>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// 9x9 with 10 flowers
    Beginner,
    /// 16x16 with 40
    Intermediate,
    /// 16x30 with 99
    Expert,
}

impl Level {
    fn spec(self) -> GardenSpec {
        let (size, flowers) = match self {
            Self::Beginner => (Size::new(9, 9), 10),
            Self::Intermediate => (Size::new(16, 16), 40),
            Self::Expert => (Size::new(16, 30), 99),
        };
        GardenSpec { size, flowers }
    }
}

impl GardenSpecArgs {
    pub fn size(&self) -> Option<Size> {
        self.level.map(|level| level.spec().size).or(self.size)
    }

    /// `None` unless both the size and the flowers are given.
    pub fn spec(&self) -> anyhow::Result<Option<GardenSpec>> {
        ensure!(
            self.flowers.is_none() || self.size.is_some(),
            "--flowers needs --size"
        );
        ensure!(
            self.level.is_none() || self.size.is_none(),
            "--level cannot be used with --size"
        );
        let Some((size, flowers)) = self.size.zip(self.flowers) else {
            return Ok(self.level.map(Level::spec));
        };
        let cells = size.cells();
        ensure!(flowers <= cells, "--flowers is at most {cells} on {size}");
        Ok(Some(GardenSpec { size, flowers }))
    }
}
