//! A whole game, played from its list of moves.

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::game::{Game, Step};
use crate::rules::{Error, Move, Position};

/// The move that ends a game.
pub const QUIT: Move = [-1, -1];

/// A game with nothing left to a seed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The field before the first move.
    pub field: Field,
    /// The empty cell on which the player starts.
    pub start: Position,
    /// The moves. Those after the end of the game are ignored.
    pub moves: Vec<Move>,
}

/// Why a script stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// No mine is left.
    Cleared,
    /// The script came to [`QUIT`].
    Quit,
    /// The script has no more moves.
    Unfinished,
}

/// What came of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Why the script stopped.
    pub ending: Ending,
    /// The points of all the moves.
    pub score: i64,
    /// The mine cells that the moves destroyed.
    pub destroyed: usize,
    /// The mine cells that are left.
    pub cells_left: usize,
    /// The mines that have a cell left.
    pub mines_left: usize,
    /// The moves before the end, without a quit.
    pub moves_played: usize,
    /// Where the player stands.
    pub position: Position,
    /// The moves after the end.
    pub moves_ignored: usize,
}

impl Script {
    /// Plays the script on a copy of its field.
    ///
    /// ```
    /// use gridbatch::Position;
    /// use gridbatch::minefield::{Ending, Script};
    ///
    /// let script = Script { field: "11./...".parse()?, start: Position::new(1, 0), moves: vec![[1, 2]] };
    /// let outcome = script.replay()?;
    /// assert_eq!((outcome.ending, outcome.score), (Ending::Cleared, 2));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn replay(&self) -> Result<Outcome, Error> {
        self.replay_on(&mut Field::default(), |_, _| {})
    }

    /// Like [`Self::replay`], but on `field`, which is left as the game leaves it. `watch` sees
    /// each move.
    #[inline]
    pub fn replay_on(
        &self,
        field: &mut Field,
        mut watch: impl FnMut(&Game<'_>, Step),
    ) -> Result<Outcome, Error> {
        field.clone_from(&self.field);
        let mut game = Game::new(field, self.start)?;
        let mut moves = self.moves.iter();
        let ending = loop {
            if game.is_cleared() {
                break Ending::Cleared;
            }
            let to = match moves.next() {
                None => break Ending::Unfinished,
                Some(&QUIT) => break Ending::Quit,
                Some(&to) => to,
            };
            match game.step(to.into()) {
                Ok(step) => watch(&game, step),
                Err(error) => return Err(error.at_move(game.moves_played(), to)),
            }
        };
        Ok(Outcome {
            ending,
            score: game.score(),
            destroyed: game.destroyed(),
            cells_left: game.field().cells_left(),
            mines_left: game.field().mines_left(),
            moves_played: game.moves_played(),
            position: game.position(),
            moves_ignored: moves.len(),
        })
    }
}
