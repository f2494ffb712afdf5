//! How good a position is, without a look at what may follow.

use super::forecast::Forecast;

/// By the number of safe cells that can show something new: the worth of a position, and how much
/// of the risks of its two safest guesses counts against it. They are a least-squares fit to the
/// outcomes of 200,000 expert games, scaled so that the best is 1.
const FIT: [(f64, f64); 7] = [
    (0.922, 0.645),
    (0.958, 0.34),
    (0.907, 0.0),
    (0.946, 0.0),
    (0.975, 0.0),
    (0.975, 0.0),
    (1.0, 0.0),
];
const MOST_SAFE_CELLS: usize = FIT.len() - 1;

/// The risk that stands in for a guess where there is none worth making.
const COIN_TOSS: f64 = 0.5;

#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// The number of safe cells that can show something new.
    pub safe_cells: usize,
    /// Proportional to the chance of a win, among the positions that one guess may lead to.
    pub worth: f64,
}

impl Prospect {
    pub fn of(forecast: &Forecast<'_>) -> Self {
        let (free_cells, free_risk) = forecast.free_cells();
        let free = std::iter::repeat_n((None, free_risk), free_cells.min(MOST_SAFE_CELLS));
        let near = forecast
            .near_cells()
            .map(|cell| (Some(cell), forecast.risk(cell)));

        let mut safe_cells = 0;
        let mut least_risks = [COIN_TOSS; 2];
        let mut is_solved = true;
        for (cell, risk) in free.chain(near) {
            is_solved &= risk == 0.0 || risk == 1.0;
            if risk >= least_risks[1] || cell.is_some_and(|cell| forecast.seems_uninformative(cell))
            {
                continue;
            }
            if risk == 0.0 {
                safe_cells += 1;
            } else {
                least_risks = [least_risks[0].min(risk), least_risks[0].max(risk)];
            }
        }
        if is_solved || safe_cells > MOST_SAFE_CELLS {
            safe_cells = MOST_SAFE_CELLS;
        }
        let (worth, caution) = FIT[safe_cells];
        Self {
            safe_cells,
            worth: worth - caution * (least_risks[0] + least_risks[1]),
        }
    }
}
