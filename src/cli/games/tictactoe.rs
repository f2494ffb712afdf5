//! The options for tic-tac-toe.

use clap::Args;

use super::{CorpusArgs, JobArgs, SuiteArgs, parse_size};
use crate::games::tictactoe::corpus::corpus;
use crate::games::tictactoe::job::Classify;
use crate::games::tictactoe::starter::{Starter, StarterSource};
use crate::games::tictactoe::syntax::BoardText;
use crate::games::{Corpus, Exercise, Suite, usage_error};
use crate::input::Symbols;
use crate::output::OutputFormat;
use crate::record::Notation;
use crate::rules::Size;
use crate::rules::tictactoe::Rules;

#[derive(Args)]
struct RulesArgs {
    /// The size of the boards, up to 64x64, such as 15x15; needs --win [default: 3x3]
    #[arg(long, value_name = "ROWSxCOLUMNS", requires = "win", value_parser = parse_size, hide_short_help = true)]
    size: Option<Size>,
    /// How many marks in a line win; needs --size [default: 3]
    #[arg(long, value_name = "K", requires = "size", hide_short_help = true)]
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
    /// Who moves first [default: X]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    first: Option<Starter>,
    /// The field or column of each record that says who moves first, written as a cell
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "first",
        hide_short_help = true
    )]
    first_from: Option<String>,
    /// Read games of moves from this field or column, or from the columns FIRST..LAST
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "board",
        hide_short_help = true
    )]
    moves: Option<String>,
    /// How a move is written
    #[arg(
        long,
        default_value = "pair",
        ignore_case = true,
        hide_short_help = true
    )]
    notation: Notation,
}

impl JobArgs for ClassifyArgs {
    type Job = Classify;

    fn job(self, symbols: &Symbols) -> anyhow::Result<Classify> {
        let rules = self.rules.rules()?;
        let starters = match (self.first, self.first_from) {
            (_, Some(name)) => StarterSource::Field(name),
            (Some(starter), None) => StarterSource::Fixed(starter),
            (None, None) => StarterSource::Nothing,
        };
        let mut job = Classify::with_starters(rules, starters, symbols.clone());
        job.notation = self.notation;
        job.moves_name = self.moves;
        Ok(job)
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

    fn corpus(&self, seed: u64, _: OutputFormat) -> anyhow::Result<Box<dyn Corpus<BoardText>>> {
        corpus(self.rules.rules()?, self.all, self.legal, seed)
    }

    fn job(&self, _: OutputFormat) -> anyhow::Result<Classify> {
        Ok(Classify::new(self.rules.rules()?))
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
