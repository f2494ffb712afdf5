//! Chooses the cell to open next.
//!
//! 1. A safe cell comes first.
//! 2. With few `layouts` left, `endgame` finds the guess that wins the most of them.
//! 3. Otherwise `lookahead` weighs the `candidates` by what they may show, a few moves deep.

mod candidates;
mod endgame;
mod forecast;
mod layouts;
mod lookahead;
mod prospect;
mod tosses;

use super::{Puzzle, Solver};
use crate::rules::{Error, Position};
use forecast::Forecast;

/// Plays for the win. It is shown a puzzle, and never the garden behind it.
///
/// ```
/// use gridbatch::Position;
/// use gridbatch::puzzle::{Player, Solver};
///
/// let mut solver = Solver::new();
/// let mut player = Player::new(&mut solver);
/// assert_eq!(player.choose(&"???/121".parse()?, 2)?, Some(Position::new(0, 1)));
/// assert_eq!(player.choose(&"?1".parse()?, 1)?, None);
/// # Ok::<(), gridbatch::Error>(())
/// ```
#[derive(Debug)]
pub struct Player<'a> {
    solver: &'a mut Solver,
}

impl<'a> Player<'a> {
    /// The solver's limit decides which puzzles are too hard, and never which move is chosen.
    pub fn new(solver: &'a mut Solver) -> Self {
        Self { solver }
    }

    /// The first safe cell, or else the guess that is likeliest to win, as far as the player can
    /// tell. A solved puzzle has no move. `total` is the number of all the flowers.
    pub fn choose(&mut self, puzzle: &Puzzle, total: usize) -> Result<Option<Position>, Error> {
        let solver = &mut *self.solver;
        solver.load(puzzle);
        solver.count_layouts(total)?;
        solver.decide_certain_cells();
        if let Some(&safe) = solver.board.found_safe.iter().min() {
            return Ok(Some(solver.board.position(safe)));
        }
        if solver.board.unknown_cells == 0 {
            return Ok(None);
        }

        // Without the certain flowers, every later count has less to do.
        solver.renew_budget();
        solver.board.review_all();
        solver.count_layouts(total)?;
        let guess = endgame::best_guess(solver, total)
            .unwrap_or_else(|| lookahead::best_guess(Forecast::new(solver, total)));
        Ok(Some(solver.board.position(guess)))
    }
}
