//! The options for tic-tac-toe.

use clap::Args;

use super::{CorpusArgs, SuiteArgs};
use crate::games::parsers::parse_size;
use crate::games::tictactoe::corpus::corpus;
use crate::games::tictactoe::job::Classify;
use crate::games::tictactoe::options::rules;
use crate::games::tictactoe::syntax::BoardText;
use crate::games::{Corpus, Exercise, Suite};
use crate::output::OutputFormat;
use crate::record::Notation;
use crate::rules::Size;

#[derive(Args)]
pub struct BoardCorpusArgs {
    /// The size of the boards, up to 64x64, such as 15x15; needs --win [default: 3x3]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse_size, hide_short_help = true)]
    pub size: Option<Size>,
    /// How many marks in a line win; needs --size [default: 3]
    #[arg(long, value_name = "K", hide_short_help = true)]
    pub win: Option<usize>,
    /// Every grid, on up to 16 cells
    #[arg(long)]
    pub all: bool,
    /// Only boards that a game can reach
    #[arg(long)]
    pub legal: bool,
}

impl CorpusArgs for BoardCorpusArgs {
    type Job = Classify;

    fn corpus(&self, seed: u64, _: OutputFormat) -> anyhow::Result<Box<dyn Corpus<BoardText>>> {
        corpus(rules(self.size, self.win)?, self.all, self.legal, seed)
    }

    fn job(&self, _: OutputFormat) -> anyhow::Result<Classify> {
        Ok(Classify::new(rules(self.size, self.win)?))
    }
}

#[derive(Args)]
pub struct BoardSuiteArgs {
    /// How a move is written, for --compare best
    #[arg(
        long,
        default_value = "pair",
        ignore_case = true,
        hide_short_help = true
    )]
    notation: Notation,
}

impl SuiteArgs for BoardSuiteArgs {
    type Exercise = Classify;

    fn suite(self) -> Suite<Classify> {
        Classify::suite(self.notation)
    }
}
