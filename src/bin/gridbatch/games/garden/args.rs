//! The options for gardens.

use clap::{Args, ValueEnum};
use gridbatch::{Dice, Size};

use super::corpus::corpus;
use super::job::Annotate;
use super::syntax::GardenText;
use crate::games::corpus::{Corpus, CorpusArgs};
use crate::games::grid::Flaws;
use crate::games::job::JobArgs;
use crate::games::options::parse_size;
use crate::input::Symbols;
use crate::model::TextGrid;
use crate::output::Format;

#[derive(Args)]
pub struct AnnotateArgs {
    /// What a cell without a neighbouring flower becomes [default: the garden's own empty cell]
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    empty: Option<char>,
}

impl JobArgs for AnnotateArgs {
    type Job = Annotate;

    fn job(self, _: &Symbols) -> anyhow::Result<Annotate> {
        Ok(Annotate::new(self.empty))
    }
}

#[derive(Args)]
pub struct GardenCorpusArgs {
    /// The size of every garden
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size)]
    size: Option<Size>,
    /// Exactly this many flowers; needs --size
    #[arg(long, value_name = "N", requires = "size")]
    flowers: Option<usize>,
    /// The size and flowers of a Minesweeper level
    #[arg(long, conflicts_with_all = ["size", "flowers", "all"])]
    level: Option<Level>,
    /// Every garden of --size, on up to 25 cells
    #[arg(long, requires = "size", conflicts_with = "malformed")]
    all: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// 9x9 with 10 flowers
    Beginner,
    /// 16x16 with 40
    Intermediate,
    /// 16x30 with 99
    Expert,
}

impl Level {
    fn size(self) -> Size {
        match self {
            Self::Beginner => Size::new(9, 9),
            Self::Intermediate => Size::new(16, 16),
            Self::Expert => Size::new(16, 30),
        }
    }

    fn flowers(self) -> usize {
        match self {
            Self::Beginner => 10,
            Self::Intermediate => 40,
            Self::Expert => 99,
        }
    }
}

impl CorpusArgs for GardenCorpusArgs {
    type Job = Annotate;

    fn corpus(&self, _: u64, format: Format) -> anyhow::Result<Box<dyn Corpus<GardenText>>> {
        let size = self.level.map(Level::size).or(self.size);
        let flowers = self.level.map(Level::flowers).or(self.flowers);
        // Only JSON can write a garden without cells.
        corpus(size, flowers, self.all, format == Format::Jsonl)
    }

    /// The answer shows empty cells as the garden does.
    fn job(&self, format: Format) -> anyhow::Result<Annotate> {
        let empty_cell = if format == Format::Jsonl { ' ' } else { '.' };
        Ok(Annotate::new(Some(empty_cell)))
    }

    fn spoil(garden: &mut GardenText, turn: u64, dice: &mut Dice) {
        if garden.rows.has_no_cells() {
            garden.rows = TextGrid::from_rows(&["*."]);
        }
        garden.rows = Flaws {
            has_fixed_size: false,
            unknown_cell: b'X',
        }
        .spoil(&garden.rows, turn, dice);
    }
}
