//! Joins the steps of the method.
//!
//! 1. `knowledge` settles what single counts decide.
//! 2. `frontier` splits the other cells beside counts into independent parts.
//! 3. `graph` lists the ways to fill each part, in the sequence that `order` picks.
//! 4. `census` counts the layouts that have the right total.

use super::budget::Budget;
use super::cells::{Cell, Puzzle};
use super::census::{LayoutCounter, Odds};
use super::deduction::Deduction;
use super::frontier::Frontier;
use super::graph::Graph;
use super::knowledge::{Knowledge, Known};
use super::order::Order;
use super::weight::Weight;
use crate::rules::{Error, ErrorKind, Position};

const USUAL_LIMIT: u64 = 400_000_000;
/// The cost of finding a group and its place in the order.
const GROUP_COST: u64 = 32;

/// Works on one puzzle after another, and reuses its memory.
///
/// Counting layouts is hard in general, so a solver has a limit on its work. Past that it gives
/// [`ErrorKind::TooLarge`], on every machine alike. It never gives an estimate.
#[derive(Clone, Debug)]
pub struct Solver {
    pub(super) limit: u64,
    pub(super) budget: Budget,
    pub(super) board: Knowledge,
    pub(super) frontier: Frontier,
    order: Order,
    pub(super) graph: Graph,
    census: LayoutCounter,
    /// The odds of each group of the frontier, and last those of a cell that touches no count.
    pub(super) odds: Vec<Odds>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that gives up within a few seconds and 512 MiB.
    pub fn new() -> Self {
        Self::with_limit(USUAL_LIMIT)
    }

    /// A solver that gives up after this much work, if that is sooner than [`Solver::new`] would.
    /// A unit of work takes up to about a byte of memory.
    pub fn with_limit(limit: u64) -> Self {
        Self {
            limit: limit.min(USUAL_LIMIT),
            budget: Budget::new(0),
            board: Knowledge::default(),
            frontier: Frontier::default(),
            order: Order::default(),
            graph: Graph::default(),
            census: LayoutCounter::default(),
            odds: Vec::new(),
        }
    }

    /// Finds the certain cells. `total` is the number of all the flowers, the known ones too.
    ///
    /// ```
    /// use gridbatch::ErrorKind;
    /// use gridbatch::puzzle::{Puzzle, Solver, State};
    ///
    /// let puzzle = Puzzle::from_rows(&["1??", "???"])?;
    /// let mut solver = Solver::new();
    /// assert_eq!(solver.deduce(&puzzle, None)?.state(), State::Guess);
    /// assert_eq!(solver.deduce(&puzzle, Some(1))?.safe().len(), 2);
    /// assert_eq!(solver.deduce(&puzzle, Some(4)).unwrap_err().kind(), ErrorKind::Contradiction);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn deduce(&mut self, puzzle: &Puzzle, total: Option<usize>) -> Result<Deduction, Error> {
        self.load(puzzle);
        self.board.apply_rules()?;
        self.build_graph()?;
        match total {
            Some(total) => self.weigh_roughly(total)?,
            None => self.weigh_without_total(),
        }
        Ok(self.deduction(puzzle, false))
    }

    /// Like [`Solver::deduce`], and also gives each hidden cell its [chance](Deduction::chance).
    ///
    /// ```
    /// use gridbatch::Position;
    /// use gridbatch::puzzle::{Puzzle, Solver};
    ///
    /// let deduction = Solver::new().chances(&Puzzle::from_rows(&["?1?1????"])?, 2)?;
    /// assert_eq!(deduction.chance(Position::new(0, 2)), Some(0.75));
    /// assert_eq!(deduction.chance(Position::new(0, 1)), None);
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn chances(&mut self, puzzle: &Puzzle, total: usize) -> Result<Deduction, Error> {
        self.load(puzzle);
        self.count_layouts(total)?;
        Ok(self.deduction(puzzle, true))
    }

    pub(super) fn renew_budget(&mut self) {
        self.budget = Budget::new(self.limit);
    }

    pub(super) fn load(&mut self, puzzle: &Puzzle) {
        self.renew_budget();
        self.board.load(puzzle);
    }

    /// Takes in the parts around the counts that the rules have left unsettled.
    pub(super) fn build_graph(&mut self) -> Result<(), Error> {
        self.frontier.explore(&mut self.board);
        self.budget.spend(self.frontier.groups.len(), GROUP_COST)?;
        self.odds.clear();
        self.odds.resize(self.frontier.groups.len() + 1, Odds::NONE);
        self.graph.build(
            &self.frontier,
            &mut self.order,
            &self.board,
            &mut self.budget,
        )
    }

    pub(super) fn free_cells(&self) -> usize {
        self.board.unknown_cells - self.frontier.cell_count()
    }

    /// Gives odds that tell only which cells are certain.
    pub(super) fn weigh_without_total(&mut self) {
        for layer in &self.graph.layers {
            for edge in self.graph.live_edges(layer) {
                self.odds[layer.group].add(Weight::ONE, edge.flowers.into(), layer.cells);
            }
        }
    }

    /// Like [`Self::weigh_without_total`], with a total. The total changes nothing if it leaves the
    /// free cells some flowers and some room, however the parts are filled.
    pub(super) fn weigh_roughly(&mut self, total: usize) -> Result<(), Error> {
        let span = self.graph.span();
        let known = self.board.known_flowers;
        let is_loose = total > known + span.most as usize
            && total < known + span.fewest as usize + self.free_cells();
        if !is_loose {
            return self.weigh(total);
        }
        self.weigh_without_total();
        Ok(())
    }

    fn weigh(&mut self, total: usize) -> Result<(), Error> {
        let free_cells = self.free_cells();
        let flowers = total
            .checked_sub(self.board.known_flowers)
            .ok_or_else(|| self.misfit(total))?;
        let of_free_cell = self.census.take(
            &self.graph,
            free_cells,
            flowers,
            &mut self.odds,
            &mut self.budget,
        )?;
        self.odds[self.frontier.groups.len()] = of_free_cell.ok_or_else(|| self.misfit(total))?;
        Ok(())
    }

    /// Gives exact odds for the board as it is now.
    pub(super) fn count_layouts(&mut self, total: usize) -> Result<(), Error> {
        self.board.apply_rules()?;
        self.build_graph()?;
        self.weigh(total)
    }

    /// How many layouts [`Solver::count_layouts`] found.
    pub(super) fn layouts(&self) -> Weight {
        self.census.layouts(self.free_cells())
    }

    fn misfit(&self, total: usize) -> Error {
        let span = self.graph.span();
        let fewest = self.board.known_flowers + span.fewest as usize;
        let most = self.board.known_flowers + span.most as usize + self.free_cells();
        let reason = if total < fewest {
            format!("it must be at least {fewest}")
        } else if total > most {
            format!("it can be at most {most}")
        } else {
            "the counts allow only a lower or a higher one".into()
        };
        ErrorKind::Contradiction.because(format!("the total of flowers is {total}, but {reason}"))
    }

    /// The place in `odds` for a cell of which nothing is known.
    #[inline]
    pub(super) fn place_of(&self, cell: usize) -> usize {
        self.frontier
            .group_of(cell)
            .unwrap_or(self.frontier.groups.len())
    }

    /// Tells the board of the cells that the odds make certain.
    pub(super) fn decide_certain_cells(&mut self) {
        if let Some(is_flower) = self.odds[self.frontier.groups.len()].certainty() {
            for cell in 0..self.board.known.len() {
                if self.board.known[cell] == Known::Nothing
                    && self.frontier.group_of(cell).is_none()
                {
                    self.board.decide(cell, is_flower);
                }
            }
        }
        for (group, odds) in self.frontier.groups.iter().zip(&self.odds) {
            if let Some(is_flower) = odds.certainty() {
                for &cell in &group.cells {
                    self.board.decide(cell as usize, is_flower);
                }
            }
        }
    }

    fn deduction(&mut self, puzzle: &Puzzle, has_chances: bool) -> Deduction {
        self.decide_certain_cells();
        let mut deduction = Deduction {
            size: puzzle.size,
            safe: Vec::new(),
            flags: Vec::new(),
            is_all_certain: self.board.unknown_cells == 0,
            chances: Vec::new(),
        };
        for (row, cells) in puzzle.rows().enumerate() {
            let known = &self.board.known[self.board.row(row)];
            for (column, (&cell, &known)) in cells.iter().zip(known).enumerate() {
                match (cell, known) {
                    (Cell::Hidden, Known::Safe) => deduction.safe.push(Position::new(row, column)),
                    (Cell::Hidden, Known::Flower) => {
                        deduction.flags.push(Position::new(row, column))
                    }
                    _ => {}
                }
            }
        }
        if has_chances {
            deduction.chances = self.chances_by_cell(puzzle);
        }
        deduction
    }

    fn chances_by_cell(&self, puzzle: &Puzzle) -> Vec<Option<f64>> {
        // Rounding must not make a cell look certain.
        let uncertain = |odds: &Odds| odds.chance().clamp(f64::MIN_POSITIVE, 1.0_f64.next_down());
        let by_place: Vec<f64> = self.odds.iter().map(uncertain).collect();
        let chance = |(index, &cell): (usize, &Cell)| match self.board.known[index] {
            _ if cell != Cell::Hidden => None,
            Known::Nothing => Some(by_place[self.place_of(index)]),
            Known::Flower => Some(1.0),
            Known::Safe | Known::Count => Some(0.0),
        };
        let mut chances = Vec::with_capacity(puzzle.cells.len());
        for (row, cells) in puzzle.rows().enumerate() {
            chances.extend(self.board.row(row).zip(cells).map(chance));
        }
        chances
    }
}
