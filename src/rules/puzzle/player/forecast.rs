//! The exact chances in positions that may come.

use crate::rules::puzzle::Solver;
use crate::rules::puzzle::budget::Budget;
use crate::rules::puzzle::knowledge::{Knowledge, Known};
use crate::rules::puzzle::weight::Weight;
use crate::rules::{Error, ErrorKind};

/// The work for one supposed position, which bounds the memory, and for all of them.
const POSITION_LIMIT: u64 = 2 << 20;
const MOVE_LIMIT: u64 = 64 << 20;
/// Chances that differ by less are taken to be equal.
pub const ROUNDING: f64 = 1e-9;

/// Describes the real position, and after each [`Forecast::suppose`] the supposed one.
pub struct Forecast<'a> {
    solver: &'a mut Solver,
    total: usize,
    real_layouts: Weight,
    /// For each group of the frontier, and then for a cell that touches no count.
    chances: Vec<f64>,
    budget: Budget,
}

impl<'a> Forecast<'a> {
    /// The solver must have counted the layouts of the real position.
    pub fn new(solver: &'a mut Solver, total: usize) -> Self {
        let mut forecast = Self {
            real_layouts: solver.layouts(),
            solver,
            total,
            chances: Vec::new(),
            budget: Budget::new(MOVE_LIMIT),
        };
        forecast.read_chances();
        forecast
    }

    /// Goes to a [`Forecast::snapshot`] with a change, and gives the share of the real position's
    /// layouts that fit it. Fails when the work for this move is used up.
    pub fn suppose(
        &mut self,
        snapshot: &Knowledge,
        change: impl FnOnce(&mut Knowledge),
    ) -> Result<f64, Error> {
        let solver = &mut *self.solver;
        solver.board.copy_from(snapshot);
        change(&mut solver.board);
        solver.budget = Budget::new(POSITION_LIMIT);
        let counted = solver.count_layouts(self.total);
        self.budget.spend(snapshot.known.len(), 1)?;
        self.budget
            .spend(1, POSITION_LIMIT - solver.budget.left())?;
        match counted {
            Err(error) if error.kind() == ErrorKind::Contradiction => return Ok(0.0),
            counted => counted?,
        }
        self.read_chances();
        Ok(self.solver.layouts().share_of(self.real_layouts))
    }

    fn read_chances(&mut self) {
        self.chances.clear();
        self.chances
            .extend(self.solver.odds.iter().map(|odds| odds.chance()));
    }

    /// The board, with its counts unsettled again, so that the solver takes in all of them.
    pub fn snapshot(&self) -> Knowledge {
        let mut board = self.board().clone();
        board
            .unsettled
            .extend(self.solver.frontier.counts.iter().map(|count| count.cell));
        board
    }

    pub fn board(&self) -> &Knowledge {
        &self.solver.board
    }

    /// The chance of a flower in a cell.
    #[inline]
    pub fn risk(&self, cell: usize) -> f64 {
        match self.board().known[cell] {
            Known::Nothing => self.chances[self.solver.place_of(cell)],
            Known::Flower => 1.0,
            Known::Safe | Known::Count => 0.0,
        }
    }

    /// The cells that are known to be safe, and the unknown ones that touch a count.
    pub fn near_cells(&self) -> impl Iterator<Item = usize> {
        let groups = self.solver.frontier.groups.iter();
        let in_groups = groups
            .flat_map(|group| &group.cells)
            .map(|&cell| cell as usize);
        self.board().found_safe.iter().copied().chain(in_groups)
    }

    /// Whether a cell is unknown and touches no count.
    #[inline]
    pub fn is_free(&self, cell: usize) -> bool {
        self.board().known[cell] == Known::Nothing && self.solver.frontier.group_of(cell).is_none()
    }

    /// How many cells are free, and the risk of each.
    pub fn free_cells(&self) -> (usize, f64) {
        (
            self.solver.free_cells(),
            self.chances[self.chances.len() - 1],
        )
    }

    /// Whether a cell's count seems to be known already: its neighbours, with or without it, hold
    /// a whole number of flowers on average.
    #[inline]
    pub fn seems_uninformative(&self, cell: usize) -> bool {
        let is_whole = |sum: f64| (sum - f64::from((sum + 0.5) as u8)).abs() < ROUNDING;
        let around: f64 = self
            .board()
            .unknown_beside(cell)
            .map(|near| self.risk(near))
            .sum();
        is_whole(around) || is_whole(around + self.risk(cell))
    }
}
