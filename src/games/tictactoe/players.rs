//! `--with players`: what each player did in a game of moves.

use serde::{Deserialize, Serialize};

use super::starter::Starter;
use super::starter::{first_to_move, mark_after, named_mover};
use crate::output::json;
use crate::record::{Datum, Fields, Figure, Out, Palette, Record};
use crate::rules::Position;
use crate::rules::tictactoe::{Blunder, Board, Mark, Rules};

/// The moves of a game, up to the first that is illegal.
pub struct Game {
    pub first: Mark,
    pub legal_moves: Vec<Position>,
    /// Who made the move after those, if there is one.
    offender: Option<Mark>,
}

impl Game {
    pub fn of(record: &Record<'_>, rules: Rules, starter: Starter) -> Self {
        let first = first_to_move(starter, record);
        let mover = |index| named_mover(record, index).unwrap_or(mark_after(first, index));
        let mut board = Board::new(rules.with_first(first));
        let mut legal_moves = Vec::new();
        for (index, &to) in record.moves.iter().enumerate() {
            if mover(index) != mark_after(first, index) || board.play(to.into()).is_err() {
                break;
            }
            legal_moves.push(to.into());
        }
        let is_cut_short = legal_moves.len() < record.moves.len() || record.moves_fault.is_some();
        Self {
            first,
            offender: is_cut_short.then(|| mover(legal_moves.len())),
            legal_moves,
        }
    }
}

/// What one player did in a game of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// X or O.
    pub mark: Mark,
    /// The number of moves, with an illegal one.
    pub moves: usize,
    /// The moves that changed the value of the game under perfect play.
    pub blunders: usize,
    /// 1 if the game ended with an illegal move of this player's, and else 0.
    pub illegal: usize,
}

#[derive(Clone)]
pub struct Players(pub [Player; 2]);

impl Players {
    pub fn of(game: &Game, blunders: &[Blunder]) -> Self {
        Self([Mark::X, Mark::O].map(|mark| {
            let illegal = usize::from(game.offender == Some(mark));
            let legal = (game.legal_moves.len() + usize::from(mark == game.first)) / 2;
            let own_blunders = blunders.iter().filter(|blunder| blunder.player == mark);
            Player {
                mark,
                moves: legal + illegal,
                blunders: own_blunders.count(),
                illegal,
            }
        }))
    }
}

impl Player {
    fn counts(&self) -> [(&'static str, usize); 3] {
        [
            ("moves", self.moves),
            ("blunders", self.blunders),
            ("illegal", self.illegal),
        ]
    }
}

impl Figure for Players {
    fn write_json(&self, out: &mut dyn Out) {
        json::put_object(out.bytes(), |members| {
            for player in &self.0 {
                let counts = player
                    .counts()
                    .map(|(key, count)| (key, Some(Datum::count(count))));
                members.put_group(player.mark.name(), &counts);
            }
        });
    }

    fn draw(&self, key: &str, _: Palette, block: &mut dyn FnMut(&str, Vec<String>)) {
        let line = |player: &Player| {
            let counts = player.counts().map(|(key, count)| format!("{key} {count}"));
            format!("{}: {}", player.mark.name(), counts.join(", "))
        };
        block(&format!("{key}:"), self.0.iter().map(line).collect());
    }
}
