//! A game in which someone else picks the cells.

use crate::games::Deducer;
use crate::rules::garden::Garden;
use crate::rules::puzzle::{Cell, Puzzle, Round, Solver};
use crate::rules::{Error, ErrorKind, Move, Position};

/// Holds the garden, and shows a player only the cells that are open.
#[derive(Clone, Default)]
pub struct Referee {
    /// This solver runs the game. The deducer says what a player could have known.
    solver: Solver,
    deducer: Deducer,
}

impl Referee {
    /// Opens `start`, and then each cell that `click` gives for the position and the total of flowers.
    /// Also counts the guesses that were made while a cell was safe.
    pub fn run(
        &mut self,
        garden: &Garden,
        start: Position,
        mut click: impl FnMut(&Puzzle, usize) -> Result<Move, Error>,
    ) -> Result<(Round, usize), Error> {
        let mut play = self.solver.play(garden)?;
        let total = garden.size().cells() - play.cells_to_open();
        let mut guesses = Vec::new();
        let mut needless = 0;
        // A cell that was safe stays so, which spares most clicks a deduction.
        let mut safe: Vec<Position> = Vec::new();
        let mut next = start;
        let mut clicks = 0;
        while play.open(next) && play.cells_to_open() > 0 {
            let puzzle = play.puzzle();
            let to = click(&puzzle, total)?;
            next = hidden_cell(to, &puzzle).map_err(|error| error.at_move(clicks, to))?;
            clicks += 1;
            if safe.binary_search(&next).is_err() {
                let deduction = self
                    .deducer
                    .run(|solver| solver.deduce(&puzzle, Some(total)))?;
                safe = deduction.safe().into();
            }
            if safe.binary_search(&next).is_err() {
                guesses.push(next);
                needless += usize::from(!safe.is_empty());
            }
        }
        let is_won = !garden.is_flower(next);
        Ok((Round { is_won, guesses }, needless))
    }
}

fn hidden_cell(to: Move, puzzle: &Puzzle) -> Result<Position, Error> {
    let cause = match puzzle.get(to.into()) {
        Some(Cell::Hidden) => return Ok(to.into()),
        Some(_) => "that cell is open".into(),
        None => format!("that is off the {} garden", puzzle.size()),
    };
    Err(ErrorKind::InvalidMove.because(cause))
}
