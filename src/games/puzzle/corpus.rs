//! Generates positions from play, and the small puzzles that solvers get wrong.

use super::syntax::PuzzleText;
use crate::games::garden_spec::{GardenSpec, as_garden};
use crate::games::{Corpus, Seed};
use crate::rules::garden::Garden;
use crate::rules::puzzle::{Cell, Deduction, Puzzle, Solver, State};
use crate::rules::{Dice, Error, Position, Size};

/// How many times as much work a record is as a plain garden, since it takes a game.
const RELATIVE_COST: usize = 8;
/// The work after which the player guesses in place of thinking. Only far denser or larger gardens
/// than the standard levels take that much.
const MAX_THINKING_WORK: u64 = 32 << 20;
/// The cells of a typical puzzle in the mix.
const USUAL_CELLS: usize = 25;

pub struct Positions(pub GardenSpec);

impl Corpus<PuzzleText> for Positions {
    fn make(&self, _: u64, seed: Seed) -> anyhow::Result<PuzzleText> {
        let game = Playthrough::draw(self.0, &mut seed.dice());
        let puzzle = game.position(&mut Solver::with_limit(MAX_THINKING_WORK))?;
        Ok(PuzzleText::of(&puzzle, Some(self.0.flowers)))
    }

    fn cells(&self) -> usize {
        RELATIVE_COST * self.0.size.cells()
    }
}

/// A player who opens what is safe, is lucky when a guess is needed, and stops at some point.
struct Playthrough {
    garden: Garden,
    /// The empty cells, in the order in which they are guessed.
    guesses: Vec<Position>,
    /// The player stops when at most this many cells are left to open.
    cells_left: usize,
}

impl Playthrough {
    fn draw(spec: GardenSpec, dice: &mut Dice) -> Self {
        let garden = as_garden(&spec.draw(&[], dice));
        let is_empty = |at: &Position| !garden.is_flower(*at);
        let mut guesses: Vec<Position> = spec.size.positions().filter(is_empty).collect();
        dice.shuffle(&mut guesses);
        // As in most programs, the first click opens an area if any can.
        let opens_area = |&at: &Position| spec.size.neighbours(at).all(|near| is_empty(&near));
        if let Some(first) = guesses.iter().position(opens_area) {
            guesses.swap(0, first);
        }
        Self {
            cells_left: dice.below(guesses.len()),
            garden,
            guesses,
        }
    }

    fn position(&self, solver: &mut Solver) -> Result<Puzzle, Error> {
        let mut play = solver.play(&self.garden)?;
        for &guess in &self.guesses {
            if play.cells_to_open() <= self.cells_left {
                break;
            }
            if play.open(guess) {
                while play.cells_to_open() > self.cells_left && play.open_safe_cells() == Ok(true) {
                }
            }
        }
        Ok(play.puzzle())
    }
}

pub struct Mix;

#[derive(Clone, Copy)]
enum PuzzleKind {
    In(State),
    /// No single count decides anything, but several together make a cell safe.
    SeveralCounts,
    /// Only the total makes a cell safe.
    TotalSaves,
    /// Only the total makes a cell a flower.
    TotalFlags,
    WithFlags,
    WrongCount,
    WrongTotal,
}

const KINDS: [PuzzleKind; 10] = [
    PuzzleKind::In(State::Safe),
    PuzzleKind::In(State::Guess),
    PuzzleKind::SeveralCounts,
    PuzzleKind::TotalSaves,
    PuzzleKind::WithFlags,
    PuzzleKind::In(State::Solved),
    PuzzleKind::WrongCount,
    PuzzleKind::SeveralCounts,
    PuzzleKind::TotalFlags,
    PuzzleKind::WrongTotal,
];

impl Corpus<PuzzleText> for Mix {
    fn make(&self, number: u64, seed: Seed) -> anyhow::Result<PuzzleText> {
        let kind = KINDS[(number % KINDS.len() as u64) as usize];
        let mut dice = seed.dice();
        let mut solver = Solver::new();
        loop {
            let text = kind.draw(&mut solver, &mut dice)?;
            if kind.holds(&text.read()?, text.flowers, &mut solver) {
                return Ok(text);
            }
        }
    }

    fn cells(&self) -> usize {
        RELATIVE_COST * USUAL_CELLS
    }
}

impl PuzzleKind {
    /// A puzzle of 2x3 to 5x6 that may be of this kind.
    fn draw(self, solver: &mut Solver, dice: &mut Dice) -> Result<PuzzleText, Error> {
        let size = Size::new(2 + dice.below(4), 3 + dice.below(4));
        let flowers = 1 + dice.below(size.cells() / 3);
        let game = Playthrough::draw(GardenSpec { size, flowers }, dice);
        let puzzle = game.position(solver)?;
        let changed = size.position(dice.below(size.cells()));
        let total = match self {
            Self::WrongTotal => dice.below(2 * flowers + 1),
            _ => flowers,
        };
        Ok(PuzzleText::from_fn(size, Some(total), |at| {
            match (self, puzzle.get(at)) {
                (Self::WithFlags, _) if game.garden.is_flower(at) && dice.below(2) == 0 => {
                    Cell::Flower
                }
                (Self::WrongCount, Some(Cell::Open(count @ ..8))) if at == changed => {
                    Cell::Open(count + 1)
                }
                (_, cell) => cell.unwrap_or(Cell::Hidden),
            }
        }))
    }

    fn holds(self, puzzle: &Puzzle, total: Option<usize>, solver: &mut Solver) -> bool {
        let by_counts = solver.deduce(puzzle, None);
        let with_total = solver.deduce(puzzle, total);
        let has_safe = |deduction: &Deduction| deduction.state() == State::Safe;
        match (self, by_counts, with_total) {
            (Self::WrongCount, Err(_), _) | (Self::WrongTotal, Ok(_), Err(_)) => true,
            (Self::In(state), _, Ok(deduction)) => deduction.state() == state,
            (Self::SeveralCounts, Ok(deduction), _) => {
                has_safe(&deduction) && !has_decisive_count(puzzle)
            }
            (Self::TotalSaves, Ok(without), Ok(with)) => has_safe(&with) && !has_safe(&without),
            (Self::TotalFlags, Ok(without), Ok(with)) => with.flags().len() > without.flags().len(),
            (Self::WithFlags, _, Ok(deduction)) => {
                has_safe(&deduction)
                    && puzzle
                        .size()
                        .positions()
                        .any(|at| puzzle.get(at) == Some(Cell::Flower))
            }
            _ => false,
        }
    }
}

/// Whether a single count decides a cell. The puzzle must come from play: no flags, and all around
/// each 0 is open.
fn has_decisive_count(puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    size.positions().any(|at| {
        let hidden = size
            .neighbours(at)
            .filter(|&near| puzzle.get(near) == Some(Cell::Hidden))
            .count();
        hidden > 0 && puzzle.get(at) == Some(Cell::Open(hidden as u8))
    })
}
