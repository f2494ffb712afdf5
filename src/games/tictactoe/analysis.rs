//! What perfect play says of a record, with memory that does not grow with the number of workers.

use std::sync::LazyLock;

use super::players::Players;
use crate::output::json;
use crate::pipeline::Turnstile;
use crate::record::{Datum, Fields, Figure, Out, Palette};
use crate::rules::tictactoe::{Blunder, Mark, Solution, Solver};
use crate::rules::{Error, ErrorKind};

/// The work that a worker may do without waiting for the others. It takes under half a MiB.
const OWN_LIMIT: u64 = 400_000;
const MAX_HARD_SEARCHES: usize = 12;

static HARD_SEARCHES: LazyLock<Turnstile<usize>> = LazyLock::new(|| Turnstile::new(0));

/// Runs the search with a small limit. If that is not enough, waits for its turn and runs it again
/// with the full one.
pub fn in_turn<T>(search: impl Fn(u64) -> Result<T, Error>) -> Result<T, Error> {
    match search(OWN_LIMIT) {
        Err(error) if error.kind() == ErrorKind::TooLarge => {
            *HARD_SEARCHES.enter_when(|&running| running < MAX_HARD_SEARCHES) += 1;
            let outcome = search(Solver::LIMIT);
            *HARD_SEARCHES.enter_when(|_| true) -= 1;
            HARD_SEARCHES.announce();
            outcome
        }
        outcome => outcome,
    }
}

#[derive(Clone, Default)]
pub struct Analysis {
    pub solution: Option<Solution>,
    pub blunders: Option<Blunders>,
    pub players: Option<Players>,
}

pub fn value_name(winner: Option<Mark>) -> &'static str {
    winner.map_or("draw", Mark::name)
}

#[derive(Clone)]
pub struct Blunders(pub Vec<Blunder>);

impl Figure for Blunders {
    fn write_json(&self, out: &mut dyn Out) {
        json::put_array(out.bytes(), &self.0, |out, blunder| {
            json::put_object(out, |members| {
                members.put("move", Some(Datum::count(blunder.number)));
                members.put("player", Some(Datum::Word(blunder.player.name())));
                members.put("before", Some(Datum::Word(value_name(blunder.before))));
                members.put("after", Some(Datum::Word(value_name(blunder.after))));
            });
        });
    }

    fn draw(&self, key: &str, _: Palette, block: &mut dyn FnMut(&str, Vec<String>)) {
        let outcome = |winner: Option<Mark>| match winner {
            Some(winner) => format!("a win for {}", winner.name()),
            None => "a draw".into(),
        };
        let tell = |blunder: &Blunder| {
            let (number, player) = (blunder.number, blunder.player.name());
            let (before, after) = (outcome(blunder.before), outcome(blunder.after));
            format!("move {number}: {player} turned {before} into {after}")
        };
        let count = self.0.len();
        block(
            &format!("{key}: {count}"),
            self.0.iter().map(tell).collect(),
        );
    }
}
