//! Gardens that can be cleared without a guess.

use anyhow::{bail, ensure};

use super::syntax::GardenText;
use crate::games::corpus::{Corpus, Seed};
use crate::games::deducer::Deducer;
use crate::games::plot::{Plot, as_garden};
use crate::rules::Position;

const MAX_DRAWS: usize = 20_000;
/// Makes the portions of the work small enough to be shared, since a record takes many draws.
const EFFORT: usize = 64;

pub struct NoGuessGardens {
    plot: Plot,
    start: Position,
    /// The start and the cells around it.
    clear: Vec<Position>,
}

impl NoGuessGardens {
    pub fn new(plot: Plot, start: Option<Position>) -> anyhow::Result<Self> {
        let size = plot.size;
        plot.ensure_playable()?;
        let start = start.unwrap_or(Position::new(size.rows / 2, size.columns / 2));
        ensure!(size.contains(start), "--start is outside the {size} garden");
        let clear: Vec<Position> = size.neighbours(start).chain([start]).collect();
        let room = size.cells() - clear.len();
        ensure!(
            plot.flowers <= room,
            "--flowers is at most {room} on {size}, since none may be on or around the start"
        );
        Ok(Self { plot, start, clear })
    }
}

impl Corpus<GardenText> for NoGuessGardens {
    /// To mend a garden would be quicker than to draw another, but would make some more likely than others.
    fn make(&self, _: u64, seed: Seed) -> anyhow::Result<GardenText> {
        let mut dice = seed.dice();
        let mut deducer = Deducer::default();
        for _ in 0..MAX_DRAWS {
            let rows = self.plot.draw(&self.clear, &mut dice);
            let garden = as_garden(&rows);
            if deducer.run(|solver| solver.needs_no_guess(&garden, self.start)) == Ok(true) {
                return Ok(GardenText {
                    start: Some(self.start),
                    ..rows.into()
                });
            }
        }
        let Plot { size, flowers } = self.plot;
        bail!(
            "each of {MAX_DRAWS} gardens of {size} with {flowers} flowers needed a guess; ask for fewer flowers"
        )
    }

    fn cells(&self) -> usize {
        EFFORT * self.plot.size.cells()
    }
}
