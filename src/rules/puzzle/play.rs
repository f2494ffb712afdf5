//! A garden that is opened step by step, by someone who knows its total.

use super::cells::{Cell, Puzzle, check_size};
#[cfg(feature = "cli")]
use super::knowledge::Knowledge;
use super::knowledge::{Known, add_around};
use super::solver::Solver;
use crate::rules::garden::Garden;
use crate::rules::{Error, Position, Size};

/// The cost of looking at one cell of the board.
const CELL_COST: u64 = 1;

/// A game on a garden. [`Solver::play`] starts one, and the solver's limit is for all of it.
#[derive(Debug)]
pub struct Play<'a> {
    solver: &'a mut Solver,
    size: Size,
    /// For each cell of the solver's board: whether it is a flower, and its count.
    is_flower: Vec<bool>,
    counts: Vec<i8>,
    pub(super) total: usize,
    cells_to_open: usize,
}

impl Solver {
    /// Whether the garden can be cleared by opening `start`, and then only cells that are safe.
    /// It cannot if `start` is a flower, or outside the garden.
    ///
    /// ```
    /// use gridbatch::{Position, garden::Garden, puzzle::Solver};
    ///
    /// let mut solver = Solver::new();
    /// let corner = Position::new(0, 0);
    /// assert!(solver.needs_no_guess(&Garden::from_rows(&["..*."])?, corner)?);
    /// assert!(!solver.needs_no_guess(&Garden::from_rows(&["..*", "..."])?, corner)?);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn needs_no_guess(&mut self, garden: &Garden, start: Position) -> Result<bool, Error> {
        let mut play = self.play(garden)?;
        if !play.open(start) {
            return Ok(false);
        }
        while play.open_safe_cells()? {}
        Ok(play.cells_to_open() == 0)
    }

    /// Starts a game in which every cell is hidden. The garden may have up to 256x256 cells.
    ///
    /// ```
    /// use gridbatch::puzzle::{Puzzle, Solver};
    /// use gridbatch::{Position, garden::Garden};
    ///
    /// let mut solver = Solver::new();
    /// let mut play = solver.play(&Garden::from_rows(&["..*.."])?)?;
    /// play.open(Position::new(0, 0));
    /// assert_eq!(play.puzzle(), Puzzle::from_rows(&["01???"])?);
    /// assert!(play.open_safe_cells()?);
    /// assert_eq!(play.puzzle(), Puzzle::from_rows(&["01?10"])?);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn play(&mut self, garden: &Garden) -> Result<Play<'_>, Error> {
        let size = garden.size();
        check_size(size)?;
        self.renew_budget();
        self.board.reset(size);
        let mut is_flower = vec![false; self.board.known.len()];
        size.positions()
            .for_each(|at| is_flower[self.board.index(at)] = garden.is_flower(at));
        add_around(&mut self.board.missing, 1, &is_flower, true, size);
        let total = is_flower.iter().filter(|&&is_flower| is_flower).count();
        Ok(Play {
            counts: self.board.missing.clone(),
            solver: self,
            size,
            is_flower,
            total,
            cells_to_open: size.cells() - total,
        })
    }
}

impl Play<'_> {
    /// Opens a cell, and all around it if its count is 0, and says whether that opened anything.
    /// A flower stays hidden.
    pub fn open(&mut self, at: Position) -> bool {
        let board = &mut self.solver.board;
        if !self.size.contains(at) {
            return false;
        }
        let cell = board.index(at);
        if !self.is_flower[cell] && board.known[cell] == Known::Nothing {
            board.decide(cell, false);
        }
        self.open_found_cells()
    }

    /// Opens the cells that are safe for the simplest reason, and says whether there were any.
    /// Single counts come first, then all the counts together, and then the total with them.
    pub fn open_safe_cells(&mut self) -> Result<bool, Error> {
        if self.cells_to_open == 0 {
            return Ok(false);
        }
        self.solver.board.apply_rules()?;
        if self.open_found_cells() {
            return Ok(true);
        }

        // Only the parts that have changed since the last time can have anything new.
        let changed = self.solver.board.unsettled.len();
        self.solver.budget.spend(changed, CELL_COST)?;
        self.solver.build_graph()?;
        self.solver.weigh_without_total();
        self.solver.decide_certain_cells();
        if self.open_found_cells() {
            return Ok(true);
        }

        self.solver.budget.spend(self.size.cells(), CELL_COST)?;
        self.solver.board.review_all();
        self.solver.board.apply_rules()?;
        self.solver.build_graph()?;
        self.solver.weigh_roughly(self.total)?;
        self.solver.decide_certain_cells();
        Ok(self.open_found_cells())
    }

    fn open_found_cells(&mut self) -> bool {
        let board = &mut self.solver.board;
        let has_found_any = !board.found_safe.is_empty();
        while let Some(cell) = board.found_safe.pop() {
            board.show_count(cell);
            self.cells_to_open -= 1;
            if self.counts[cell] == 0 {
                board.decide_around(cell, false);
            }
        }
        has_found_any
    }

    /// How many empty cells are still hidden.
    pub fn cells_to_open(&self) -> usize {
        self.cells_to_open
    }

    /// What has been opened so far, with every flower hidden.
    pub fn puzzle(&self) -> Puzzle {
        let board = &self.solver.board;
        let cell = |at| {
            let index = board.index(at);
            match board.known[index] {
                Known::Count => Cell::Open(self.counts[index] as u8),
                Known::Nothing | Known::Flower | Known::Safe => Cell::Hidden,
            }
        };
        Puzzle {
            size: self.size,
            cells: self.size.positions().map(cell).collect(),
        }
    }
}

/// What `repair` needs in order to move flowers during a game.
#[cfg(feature = "cli")]
impl Play<'_> {
    pub(super) fn board(&self) -> &Knowledge {
        &self.solver.board
    }

    pub(super) fn is_flower(&self, cell: usize) -> bool {
        self.is_flower[cell]
    }

    /// Swaps a flower and an empty cell, of which nothing is known, and renews the budget.
    pub(super) fn swap(&mut self, cells: [usize; 2]) {
        self.solver.renew_budget();
        let board = &mut self.solver.board;
        for cell in cells {
            self.is_flower[cell] ^= true;
            let change = if self.is_flower[cell] { 1 } else { -1 };
            for near in board.around(cell) {
                self.counts[near] += change;
                board.missing[near] += change;
                if board.known[near] == Known::Count {
                    board.show_count(near);
                }
            }
        }
    }
}
