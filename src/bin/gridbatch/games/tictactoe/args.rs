//! The options for tic-tac-toe.

use clap::Args;
use gridbatch::tictactoe::Rules;
use gridbatch::{Dice, Size};

use super::corpus::corpus;
use super::job::{Classify, Extra};
use super::syntax::BoardText;
use crate::games::corpus::{Corpus, CorpusArgs};
use crate::games::errors::usage_error;
use crate::games::grid::Flaws;
use crate::games::job::JobArgs;
use crate::games::options::parse_size;
use crate::output::Format;

#[derive(Args)]
struct RulesArgs {
    /// The size of the boards, up to 64x64, such as 15x15; needs --win [default: 3x3]
    #[arg(long, value_name = "ROWSxCOLUMNS", requires = "win", value_parser = parse_size)]
    size: Option<Size>,
    /// How many marks in a line win; needs --size [default: 3]
    #[arg(long, value_name = "K", requires = "size")]
    win: Option<usize>,
}

impl RulesArgs {
    fn rules(&self) -> anyhow::Result<Rules> {
        match self.size.zip(self.win) {
            Some((size, win)) => Rules::new(size, win).map_err(usage_error),
            None => Ok(Rules::CLASSIC),
        }
    }
}

#[derive(Args)]
pub struct ClassifyArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// Add keys to each result
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    with: Vec<Extra>,
}

impl JobArgs for ClassifyArgs {
    type Job = Classify;

    fn job(self) -> anyhow::Result<Classify> {
        Classify::new(self.rules.rules()?, self.with)
            .map_err(|error| usage_error(error).context("--with solve"))
    }
}

#[derive(Args)]
pub struct BoardCorpusArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// Every grid, on up to 16 cells
    #[arg(long, conflicts_with = "malformed")]
    all: bool,
    /// Only boards that a game can reach
    #[arg(long)]
    legal: bool,
}

impl CorpusArgs for BoardCorpusArgs {
    type Job = Classify;

    fn corpus(&self, seed: u64, _: Format) -> anyhow::Result<Box<dyn Corpus<BoardText>>> {
        corpus(self.rules.rules()?, self.all, self.legal, seed)
    }

    fn job(&self, _: Format) -> anyhow::Result<Classify> {
        Classify::new(self.rules.rules()?, Vec::new()).map_err(usage_error)
    }

    fn spoil(BoardText(rows): &mut BoardText, turn: u64, dice: &mut Dice) {
        *rows = Flaws {
            has_fixed_size: true,
            unknown_cell: b'?',
        }
        .spoil(rows, turn, dice);
    }
}
