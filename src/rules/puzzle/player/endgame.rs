//! The best guess among few layouts, by a search of every way to go on.
//!
//! All the layouts are equally likely, so the best play is the one that wins the most of them.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::layouts::{self, Layout};
use crate::rules::Error;
use crate::rules::puzzle::Solver;
use crate::rules::puzzle::budget::Budget;
use crate::rules::puzzle::knowledge::Knowledge;

/// With up to this many uncertain cells, the search always runs. The worst known case takes a third
/// of a second.
const FEW_CELLS: usize = 16;
/// With more uncertain cells, the search is tried within these limits.
const MAX_CELLS: usize = Layout::BITS as usize;
const MAX_LAYOUTS: usize = 1000;
const MAX_WORK: u64 = 20_000_000;
/// The fixed cost of a look at some layouts, counted as this many more layouts.
const OVERHEAD: usize = 8;
const SORTING_COST: u64 = 16;
/// To search fewer layouts again is quicker than to remember them.
const LEAST_REMEMBERED: usize = 4;

/// A bit for the count that a cell shows, or for a flower.
type Sight = u16;
const FLOWER_BIT: u32 = Sight::BITS - 1;
const FLOWER: Sight = 1 << FLOWER_BIT;

/// A layout's place among all of them.
type LayoutId = u16;

/// The guess that wins the most layouts, unless they are too many to search. The solver must have
/// counted them.
pub fn best_guess(solver: &Solver, total: usize) -> Option<usize> {
    let board = &solver.board;
    let work = match board.unknown_cells {
        ..=FEW_CELLS => u64::MAX,
        ..=MAX_CELLS if solver.layouts().rounded() <= MAX_LAYOUTS => MAX_WORK,
        _ => return None,
    };
    let cells: Vec<usize> = board.unknown().collect();
    let layouts = layouts::list(solver, &cells, total - board.known_flowers)?;
    let mut endgame = Endgame {
        cells: cells.len(),
        sights: sights(board, &cells, &layouts),
        remembered: HashMap::default(),
        budget: Budget::new(work),
    };
    let all: Vec<LayoutId> = (0..layouts.len() as LayoutId).collect();
    let best = endgame.best_play(&all, 0).ok()?;
    Some(cells[best.cell])
}

fn sights(board: &Knowledge, cells: &[usize], layouts: &[Layout]) -> Vec<Sight> {
    let bit = |cell| cells.binary_search(&cell).map_or(0, |bit| 1 << bit);
    let neighbours = |&cell: &usize| board.unknown_beside(cell).map(bit).sum();
    let around: Vec<Layout> = cells.iter().map(neighbours).collect();
    let sight = |layout: Layout, cell: usize| match layout >> cell & 1 {
        0 => 1 << (layout & around[cell]).count_ones(),
        _ => FLOWER,
    };
    let row = |&layout| (0..cells.len()).map(move |cell| sight(layout, cell));
    layouts.iter().flat_map(row).collect()
}

#[derive(Clone, Copy)]
struct Choice {
    cell: u8,
    /// The number of layouts in which the cell is empty.
    survivors: u16,
}

struct BestPlay {
    cell: usize,
    wins: usize,
}

/// The most layouts that can be won.
#[derive(Clone, Copy)]
enum Wins {
    Exactly(usize),
    AtMost(usize),
}

/// The search. It numbers the cells by their places among the unknown cells.
struct Endgame {
    cells: usize,
    /// For each layout, what each cell shows.
    sights: Vec<Sight>,
    remembered: HashMap<Box<[LayoutId]>, Wins>,
    budget: Budget,
}

impl Endgame {
    /// The most of these layouts that can be won. If that is no more than `to_beat`, it may give
    /// any number between the two. The same goes for the next two functions.
    fn wins(&mut self, layouts: &[LayoutId], to_beat: usize) -> Result<usize, Error> {
        if layouts.len() <= to_beat.max(1) {
            return Ok(layouts.len());
        }
        match self.remembered.get(layouts) {
            Some(&Wins::Exactly(wins)) => return Ok(wins),
            Some(&Wins::AtMost(wins)) if wins <= to_beat => return Ok(wins),
            _ => {}
        }
        let wins = self.best_play(layouts, to_beat)?.wins;
        if layouts.len() >= LEAST_REMEMBERED {
            let known = if wins > to_beat {
                Wins::Exactly(wins)
            } else {
                Wins::AtMost(wins)
            };
            self.remembered.insert(layouts.into(), known);
        }
        Ok(wins)
    }

    fn best_play(&mut self, layouts: &[LayoutId], to_beat: usize) -> Result<BestPlay, Error> {
        // Any cell that is not a certain flower is empty in some layout, and that one can be bet on.
        let mut best = BestPlay { cell: 0, wins: 1 };
        for choice in self.choices(layouts)? {
            let wins = self.wins_after(layouts, choice, to_beat.max(best.wins))?;
            if wins > best.wins {
                best = BestPlay {
                    cell: choice.cell.into(),
                    wins,
                };
            }
        }
        Ok(best)
    }

    fn wins_after(
        &mut self,
        layouts: &[LayoutId],
        choice: Choice,
        to_beat: usize,
    ) -> Result<usize, Error> {
        let mut most = usize::from(choice.survivors);
        if most <= to_beat {
            return Ok(most);
        }
        self.budget.spend(layouts.len() + OVERHEAD, SORTING_COST)?;
        let (sorted, ends) = self.sort_by_sight(layouts, choice.cell.into());
        let mut start = 0;
        for &end in &ends[..=8] {
            let alike = &sorted[start..end];
            start = end;
            let others = most - alike.len();
            most = others + self.wins(alike, to_beat.saturating_sub(others))?;
            if most <= to_beat {
                break;
            }
        }
        Ok(most)
    }

    /// One safe cell that can show several counts, or else all such cells, the safest first. To open
    /// any other tells nothing that could not be assumed, so it can wait.
    fn choices(&mut self, layouts: &[LayoutId]) -> Result<ArrayVec<Choice, MAX_CELLS>, Error> {
        self.budget
            .spend(layouts.len() + OVERHEAD, self.cells as u64)?;
        let mut seen: [Sight; MAX_CELLS] = [0; MAX_CELLS];
        let mut flowers = [0; MAX_CELLS];
        for &layout in layouts {
            let tallies = seen.iter_mut().zip(&mut flowers);
            for ((seen, flowers), sight) in tallies.zip(self.sights_of(layout)) {
                *seen |= sight;
                *flowers += sight >> FLOWER_BIT;
            }
        }
        let mut choices = ArrayVec::new();
        for cell in (0..self.cells).filter(|&cell| (seen[cell] & !FLOWER).count_ones() > 1) {
            let choice = Choice {
                cell: cell as u8,
                survivors: layouts.len() as u16 - flowers[cell],
            };
            if flowers[cell] == 0 {
                return Ok(ArrayVec::from_iter([choice]));
            }
            choices.push(choice);
        }
        choices.sort_by_key(|choice: &Choice| Reverse(choice.survivors));
        Ok(choices)
    }

    /// The layouts in the order of what a cell shows, and where those of each sight end.
    fn sort_by_sight(
        &self,
        layouts: &[LayoutId],
        cell: usize,
    ) -> (Vec<LayoutId>, [usize; Sight::BITS as usize]) {
        let sight = |layout| self.sights_of(layout)[cell].trailing_zeros() as usize;
        let mut places = [0; Sight::BITS as usize];
        for &layout in layouts {
            places[sight(layout)] += 1;
        }
        let mut start = 0;
        for place in &mut places {
            start += std::mem::replace(place, start);
        }
        let mut sorted = vec![0; layouts.len()];
        for &layout in layouts {
            let place = &mut places[sight(layout)];
            sorted[*place] = layout;
            *place += 1;
        }
        (sorted, places)
    }

    fn sights_of(&self, layout: LayoutId) -> &[Sight] {
        &self.sights[usize::from(layout) * self.cells..][..self.cells]
    }
}
