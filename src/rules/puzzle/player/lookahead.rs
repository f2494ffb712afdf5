//! The best guess among many layouts, by the positions that it may lead to.
//!
//! A guess scores its merit times the average worth of the positions after it. A first pass takes
//! that worth from their [`Prospect`]. A second follows the best guesses for up to two more moves.
//! The numbers here were tuned on paired expert games.

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::candidates::{self, Candidate};
use super::forecast::{Forecast, ROUNDING};
use super::prospect::Prospect;
use super::tosses::{self, Advice};
use crate::rules::Error;
use crate::rules::puzzle::knowledge::Knowledge;

/// For each move that is followed after the guess: the least chance of a position in which it is.
const HORIZONS: [f64; 2] = [0.03, 0.15];
/// A position with more safe cells is not followed, since play will hardly get stuck there.
const MOST_SAFE_CELLS: usize = 3;
/// The last counts of a cell are not worked out if they are so unlikely, in all and for that cell.
const RARE_SHARE: f64 = 0.015;
const RARE_CHANCE: f64 = 0.25;
/// A rare count tells much, so it is worth nearly the most.
const RARE_WORTH: f64 = 0.95;

const FIRST_PASS: Shortlist = Shortlist {
    length: 40,
    margin: 0.82,
};
const SECOND_PASS: Shortlist = Shortlist {
    length: 6,
    margin: 0.965,
};
const LATER_GUESS: Shortlist = Shortlist {
    length: 4,
    margin: 0.88,
};
const FREE_CELLS_AT_FIRST: usize = 12;
const FREE_CELLS_LATER: usize = 2;

/// Which of some ranked candidates are looked at.
#[derive(Clone, Copy)]
struct Shortlist {
    length: usize,
    /// The share of the first one's score that each must have.
    margin: f64,
}

pub fn best_guess(forecast: Forecast<'_>) -> usize {
    let by_risk = |a: &usize, b: &usize| forecast.risk(*a).total_cmp(&forecast.risk(*b));
    let safest = forecast.board().unknown().min_by(by_risk);
    let mut search = Search {
        best: safest.expect("the puzzle is not solved"),
        forecast,
        bonuses: Vec::new(),
        seen: HashMap::default(),
    };
    // When the work runs out, the best guess so far stands.
    search.refine().ok();
    search.best
}

/// The cells that are supposed to be open, in reading order, each with its count.
type Opened = ArrayVec<(usize, i8), { HORIZONS.len() + 1 }>;

/// A position that is looked at.
struct Node {
    board: Knowledge,
    opened: Opened,
    /// This position's share of the real position's layouts.
    share: f64,
    /// The horizons of the moves that are followed after the next one.
    horizons: &'static [f64],
}

/// What is known of a position before it is followed.
#[derive(Clone, Copy)]
struct Estimate {
    share: f64,
    prospect: Prospect,
}

impl Node {
    fn follows(&self, next: Estimate) -> bool {
        let is_likely = self
            .horizons
            .first()
            .is_some_and(|&least| next.share >= least);
        is_likely && next.prospect.safe_cells <= MOST_SAFE_CELLS
    }
}

struct Search<'a> {
    forecast: Forecast<'a>,
    best: usize,
    bonuses: Vec<f64>,
    /// Two moves lead to the same position in either order.
    seen: HashMap<Opened, Estimate>,
}

impl Search<'_> {
    fn refine(&mut self) -> Result<(), Error> {
        let mut root = Node {
            board: self.forecast.snapshot(),
            opened: Opened::new(),
            share: 1.0,
            horizons: &[],
        };
        self.bonuses = match tosses::advise(&mut self.forecast, &root.board)? {
            Advice::Bonuses(bonuses) => bonuses,
            Advice::Open(cell) => {
                self.best = cell;
                return Ok(());
            }
        };
        self.forecast.suppose(&root.board, |_| ())?;
        let candidates = candidates::list(&self.forecast, FREE_CELLS_AT_FIRST, |cell| {
            self.bonuses[cell]
        });
        let mut scored = self.score(&root, &candidates, FIRST_PASS, SECOND_PASS.margin)?;
        self.adopt(&scored);

        // Equal scores come from cells that are alike.
        scored.dedup_by(|a, b| (a.score - b.score).abs() < ROUNDING);
        if scored.len() > 1 {
            root.horizons = &HORIZONS;
            let scored = self.score(&root, &scored, SECOND_PASS, 1.0)?;
            self.adopt(&scored);
        }
        Ok(())
    }

    fn adopt(&mut self, ranked: &[Candidate]) {
        self.best = ranked.first().map_or(self.best, |first| first.cell);
    }

    /// The candidates on the shortlist that score at least this share of the best, in their rank.
    /// Those whose count is known already are passed over: to open them can wait.
    fn score(
        &mut self,
        node: &Node,
        candidates: &[Candidate],
        shortlist: Shortlist,
        margin: f64,
    ) -> Result<Vec<Candidate>, Error> {
        let mut scored: Vec<Candidate> = Vec::new();
        let mut least_promise = None;
        let mut least_score: f64 = 0.0;
        for candidate in candidates {
            if scored.len() == shortlist.length
                || least_promise.is_some_and(|least| candidate.score < least)
            {
                break;
            }
            if let Some(score) = self.open(node, candidate, least_score)? {
                least_promise.get_or_insert(candidate.score * shortlist.margin);
                least_score = least_score.max(score * margin);
                scored.push(Candidate {
                    score,
                    ..*candidate
                });
            }
        }
        scored.retain(|candidate| candidate.score >= least_score);
        candidates::rank(&mut scored);
        Ok(scored)
    }

    /// The score of a move, or 0 once it cannot reach `least_score`. `None` if it has only one count.
    fn open(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        least_score: f64,
    ) -> Result<Option<f64>, Error> {
        let surviving = node.share * candidate.safety;
        let distance = |count: &i8| (f64::from(*count) - candidate.expected_count).abs();
        let mut counts: ArrayVec<i8, 9> = (0..=node.board.unknown_around[candidate.cell]).collect();
        counts.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

        let mut worth = 0.0;
        let mut rest = 1.0;
        for count in counts {
            if candidate.merit * (worth + rest) < least_score {
                return Ok(Some(0.0));
            }
            let (share, worth_after) = self.visit(node, candidate.cell, count)?;
            let chance = share / surviving;
            if chance > 1.0 - ROUNDING {
                return Ok(None);
            }
            worth += chance * worth_after;
            rest -= chance;
            if rest * surviving < RARE_SHARE && rest < RARE_CHANCE {
                break;
            }
        }
        Ok(Some(candidate.merit * (worth + rest * RARE_WORTH)))
    }

    /// The share and the worth of the position in which a cell has a given number of flowers among
    /// its unknown neighbours.
    fn visit(&mut self, node: &Node, cell: usize, count: i8) -> Result<(f64, f64), Error> {
        // Until a cell is open, `missing` has only had its known flowers taken off.
        let shown = count - node.board.missing[cell];
        let mut opened = node.opened.clone();
        opened.push((cell, shown));
        opened.sort_unstable();
        if let Some(&estimate) = self.seen.get(&opened)
            && !node.follows(estimate)
        {
            return Ok((estimate.share, estimate.prospect.worth));
        }

        let share = self
            .forecast
            .suppose(&node.board, |board| board.open(cell, count))?;
        let prospect = if share > 0.0 {
            Prospect::of(&self.forecast)
        } else {
            Prospect::default()
        };
        let estimate = Estimate { share, prospect };
        self.seen.insert(opened.clone(), estimate);
        if !node.follows(estimate) {
            return Ok((share, prospect.worth));
        }

        let next = Node {
            board: self.forecast.snapshot(),
            opened,
            share,
            horizons: &node.horizons[1..],
        };
        let scored = self.score(&next, &self.later_moves(), LATER_GUESS, 1.0)?;
        Ok((
            share,
            scored.first().map_or(prospect.worth, |best| best.score),
        ))
    }

    /// In the supposed position: the most promising safe cell, or else the guesses.
    fn later_moves(&self) -> Vec<Candidate> {
        let forecast = &self.forecast;
        let is_safe =
            |&cell: &usize| forecast.risk(cell) == 0.0 && !forecast.seems_uninformative(cell);
        let safe_cells = forecast.near_cells().filter(is_safe);
        let safe_moves = safe_cells.map(|cell| Candidate::new(forecast, cell, 1.0));
        if let Some(best) = safe_moves.max_by(|a, b| a.score.total_cmp(&b.score)) {
            return vec![best];
        }
        // The bonuses are those of the real position, so they are trusted only so far.
        let bonus = |cell: usize| self.bonuses[cell].clamp(1.0, 1.0 + forecast.risk(cell));
        let mut guesses = candidates::list(forecast, FREE_CELLS_LATER, bonus);
        guesses.retain(|guess| !forecast.seems_uninformative(guess.cell));
        guesses
    }
}
