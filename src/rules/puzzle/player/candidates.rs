//! The cells that are worth a closer look.

use super::forecast::Forecast;

/// How much the chance of a 0 adds to a cell's promise.
const OPENING_WEIGHT: f64 = 0.15;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: usize,
    /// The chance that the cell is empty.
    pub safety: f64,
    /// The cell's safety, with the bonus for coin tosses.
    pub merit: f64,
    pub expected_count: f64,
    /// The number that the cell is ranked by. At first it is a rough guess at its promise.
    pub score: f64,
}

impl Candidate {
    pub fn new(forecast: &Forecast<'_>, cell: usize, bonus: f64) -> Self {
        let safety = 1.0 - forecast.risk(cell);
        let merit = safety * bonus;
        let mut opening = 1.0;
        let mut expected_count = 0.0;
        for near in forecast.board().unknown_beside(cell) {
            let risk = forecast.risk(near);
            opening *= 1.0 - risk;
            expected_count += risk;
        }
        Self {
            cell,
            safety,
            merit,
            expected_count,
            score: merit * (1.0 + OPENING_WEIGHT * opening),
        }
    }
}

/// The cells that may be empty, the most promising first. Only a limited number of free cells is
/// listed.
pub fn list(
    forecast: &Forecast<'_>,
    most_free: usize,
    bonus: impl Fn(usize) -> f64,
) -> Vec<Candidate> {
    let candidate = |cell| Candidate::new(forecast, cell, bonus(cell));
    let mut candidates: Vec<Candidate> = distinct_free_cells(forecast).map(candidate).collect();
    rank(&mut candidates);
    candidates.truncate(most_free);
    candidates.extend(forecast.near_cells().map(candidate));
    candidates.retain(|candidate| candidate.safety > 0.0);
    rank(&mut candidates);
    candidates
}

pub fn rank(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
}

/// Free cells that have only free cells around them differ in little but how many those are.
fn distinct_free_cells(forecast: &Forecast<'_>) -> impl Iterator<Item = usize> {
    let board = forecast.board();
    let mut is_near = vec![false; board.known.len()];
    for near in forecast.near_cells().flat_map(|cell| board.around(cell)) {
        is_near[near] = true;
    }
    let mut is_listed = [false; 9];
    let is_new = move |&cell: &usize| {
        let neighbours = board.unknown_around[cell] as usize;
        is_near[cell] || !std::mem::replace(&mut is_listed[neighbours], true)
    };
    board
        .unknown()
        .filter(is_new)
        .filter(|&cell| forecast.is_free(cell))
}
