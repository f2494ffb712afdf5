//! What the coin tosses that a puzzle may hold mean for a guess.
//!
//! Of the layouts with a coin toss, half are lost whatever is done. So a guess that fails in those
//! costs less than its risk says.

use super::forecast::{Forecast, ROUNDING};
use crate::rules::Error;
use crate::rules::puzzle::knowledge::{Knowledge, Known};
use crate::rules::puzzle::toss::Toss;

/// A toss is left out if the rough chance to lose it is below this.
const LEAST_LOSS: f64 = 0.004;

pub enum Advice {
    /// This cell holds a flower only in a coin toss, so no guess is better.
    Open(usize),
    /// For each cell: how much likelier a win becomes if that is opened and empty, through the
    /// tosses that this settles or rules out.
    Bonuses(Vec<f64>),
}

/// `board` is the snapshot of the real position. The forecast is left at another.
pub fn advise(forecast: &mut Forecast<'_>, board: &Knowledge) -> Result<Advice, Error> {
    let risks: Vec<f64> = (0..board.known.len())
        .map(|cell| forecast.risk(cell))
        .collect();
    let mut bonuses = vec![1.0; risks.len()];
    let is_unknown = |&cell: &usize| board.known[cell] == Known::Nothing;

    let mut near_counts = Vec::new();
    for (toss, loss) in likely_tosses(board, &risks) {
        let cells = || toss.both_sides().chain(toss.walls()).filter(is_unknown);
        if cells().all(|cell| forecast.is_free(cell)) {
            // Free cells hardly depend on each other, so the rough chance will do.
            cells().for_each(|cell| bonuses[cell] /= 1.0 - loss);
        } else {
            near_counts.push(toss);
        }
    }

    for toss in near_counts {
        let loss = forecast.suppose(board, |board| {
            for cell in toss.side(0).chain(toss.walls()).filter(is_unknown) {
                board.decide(cell, true);
            }
            for cell in toss.side(1) {
                board.decide(cell, false);
            }
        })?;
        if loss == 0.0 {
            continue;
        }
        if let Some(cell) = toss
            .both_sides()
            .find(|&cell| risks[cell] < loss + ROUNDING)
        {
            return Ok(Advice::Open(cell));
        }
        for cell in board.unknown() {
            let loss_if_empty = if toss.both_sides().any(|own| own == cell) {
                0.0
            } else {
                loss * (1.0 - forecast.risk(cell)) / (1.0 - risks[cell])
            };
            bonuses[cell] *= (1.0 - loss_if_empty) / (1.0 - loss);
        }
    }
    Ok(Advice::Bonuses(bonuses))
}

/// The likely tosses, each with the chance that its walls and its first side are flowers if all
/// cells were independent.
fn likely_tosses(board: &Knowledge, risks: &[f64]) -> Vec<(Toss, f64)> {
    // No cell of the puzzle is safe, so those that are make up the border.
    let as_wall = |(&risk, &known)| if known == Known::Safe { 1.0 } else { risk };
    let walls: Vec<f64> = risks.iter().zip(&board.known).map(as_wall).collect();
    let rough_loss = |toss: Toss| {
        let mut loss = 1.0;
        for cell in toss.side(0).chain(toss.walls()) {
            loss *= walls.get(cell)?;
            if loss < LEAST_LOSS {
                return None;
            }
        }
        loss *= toss.side(1).map(|cell| 1.0 - risks[cell]).product::<f64>();
        let is_hidden = toss
            .both_sides()
            .all(|cell| board.known[cell] == Known::Nothing);
        (is_hidden && loss >= LEAST_LOSS).then_some((toss, loss))
    };
    let tosses = board
        .unknown()
        .flat_map(|cell| Toss::starting_at(cell, board));
    tosses.filter_map(rough_loss).collect()
}
