//! Gardens with a start, and those that can be cleared from it without a guess.

use anyhow::{Context, bail, ensure};

use super::syntax::GardenText;
use crate::games::garden_spec::{GardenSpec, as_garden};
use crate::games::{Corpus, Deducer, Seed};
use crate::rules::puzzle::{has_coin_toss, repair};
use crate::rules::{Dice, Position};

const MAX_DRAWS: usize = 20_000;
/// How many times as much work a record is as a plain garden. It takes many games, so workers get
/// few at a time.
const RELATIVE_COST: usize = 64;

pub struct StartedGardens {
    spec: GardenSpec,
    start: Position,
    /// The cells that get no flower.
    clear: Vec<Position>,
}

impl StartedGardens {
    /// With an opening, the cells around the start get no flower either.
    pub fn new(spec: GardenSpec, start: Position, has_opening: bool) -> anyhow::Result<Self> {
        let size = spec.size;
        ensure!(size.contains(start), "--start is outside the {size} garden");
        let around = size.neighbours(start).filter(|_| has_opening);
        let clear: Vec<Position> = around.chain([start]).collect();
        let room = size.cells() - clear.len();
        let place = if has_opening { "on or around" } else { "on" };
        ensure!(
            spec.flowers <= room,
            "--flowers is at most {room} on {size}, since none may be {place} the start"
        );
        Ok(Self { spec, start, clear })
    }

    fn draw(&self, dice: &mut Dice) -> GardenText {
        self.with_start(self.spec.draw(&self.clear, dice).into())
    }

    fn with_start(&self, garden: GardenText) -> GardenText {
        GardenText {
            start: Some(self.start),
            ..garden
        }
    }
}

impl Corpus<GardenText> for StartedGardens {
    fn make(&self, _: u64, seed: Seed) -> anyhow::Result<GardenText> {
        Ok(self.draw(&mut seed.dice()))
    }

    fn cells(&self) -> usize {
        self.spec.size.cells()
    }
}

/// Draws until a garden needs no guess, so that each such garden is equally likely.
pub struct NoGuessGardens(pub StartedGardens);

impl Corpus<GardenText> for NoGuessGardens {
    fn make(&self, _: u64, seed: Seed) -> anyhow::Result<GardenText> {
        let StartedGardens { spec, start, .. } = self.0;
        let mut dice = seed.dice();
        let mut deducer = Deducer::default();
        for _ in 0..MAX_DRAWS {
            let text = self.0.draw(&mut dice);
            let garden = as_garden(&text.rows);
            if has_coin_toss(&garden, start) {
                continue;
            }
            if deducer.run(|solver| solver.needs_no_guess(&garden, start)) == Ok(true) {
                return Ok(text);
            }
        }
        let GardenSpec { size, flowers } = spec;
        bail!(
            "each of {MAX_DRAWS} gardens of {size} with {flowers} flowers needed a guess; \
             add --repair, or ask for fewer flowers"
        )
    }

    fn cells(&self) -> usize {
        RELATIVE_COST * self.0.cells()
    }
}

/// Draws one garden, and moves its flowers until it needs no guess.
pub struct RepairedGardens(pub StartedGardens);

impl Corpus<GardenText> for RepairedGardens {
    fn make(&self, _: u64, seed: Seed) -> anyhow::Result<GardenText> {
        let GardenSpec { size, flowers } = self.0.spec;
        let mut dice = seed.dice();
        let drawn = as_garden(&self.0.draw(&mut dice).rows);
        let garden = repair(drawn, self.0.start, &mut dice).with_context(|| {
            format!(
                "a garden of {size} with {flowers} flowers needed a guess however it was repaired; \
                 ask for fewer flowers"
            )
        })?;
        let text = GardenText::from_fn(size, |at| garden.is_flower(at));
        Ok(self.0.with_start(text))
    }

    fn cells(&self) -> usize {
        RELATIVE_COST * self.0.cells()
    }
}
