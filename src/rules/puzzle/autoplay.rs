//! A whole game, in which the [`Player`] makes each guess.

use serde::{Deserialize, Serialize};

use super::player::Player;
use super::solver::Solver;
use crate::rules::garden::Garden;
use crate::rules::{Error, Position};

/// How a game on a garden went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// Whether every empty cell was opened, and no flower.
    pub is_won: bool,
    /// The cells after the start that were opened without proof, in order.
    pub guesses: Vec<Position>,
}

impl Solver {
    /// Opens `start`, and then each cell that the [`Player`] chooses. The game is lost at once if
    /// `start` is a flower, or outside the garden.
    ///
    /// ```
    /// use gridbatch::{Position, puzzle::Solver};
    ///
    /// let round = Solver::new().autoplay(&"..*/...".parse()?, Position::new(0, 0))?;
    /// assert_eq!(round.guesses.len(), 1);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn autoplay(&mut self, garden: &Garden, start: Position) -> Result<Round, Error> {
        // The solver of a game holds the garden, so the player gets another.
        let mut own_solver = Solver::with_limit(self.limit);
        let mut player = Player::new(&mut own_solver);
        let mut play = self.play(garden)?;
        let mut guesses = Vec::new();
        let mut next = start;
        while play.open(next) {
            while play.open_safe_cells()? {}
            if play.cells_to_open() == 0 {
                break;
            }
            let choice = player.choose(&play.puzzle(), play.total)?;
            next = choice.expect("an empty cell is still hidden");
            guesses.push(next);
        }
        let is_won = garden.size().contains(next) && !garden.is_flower(next);
        Ok(Round { is_won, guesses })
    }
}
