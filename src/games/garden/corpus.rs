//! Generates the gardens that programs get wrong: edges that wrap, rows and columns swapped, high
//! counts, and gardens with one row, one column or no cells.

use std::ops::RangeInclusive;

use anyhow::ensure;

use super::syntax::GardenText;
use crate::games::garden_spec::GardenSpec;
use crate::games::{Corpus, Numbers, Seed};
use crate::rules::{Dice, Position, Size};

const MAX_LISTED_CELLS: usize = 25;
/// The largest garden, which is about what the commands read without `--max-record-size`.
const MAX_CELLS: usize = 120_000_000;
/// The cells of a typical garden in the mix.
const USUAL_CELLS: usize = 64;

pub fn corpus(
    size: Option<Size>,
    flowers: Option<usize>,
    lists_all: bool,
    may_lack_cells: bool,
) -> anyhow::Result<Box<dyn Corpus<GardenText>>> {
    let varied = Box::new(Varied {
        size,
        may_lack_cells,
    });
    let Some(size) = size else {
        return Ok(varied);
    };
    ensure_readable(size)?;
    ensure!(
        !lists_all || size.cells() <= MAX_LISTED_CELLS,
        "--all lists gardens of up to {MAX_LISTED_CELLS} cells, such as 5x5, not {size}"
    );
    Ok(match flowers {
        _ if lists_all => Box::new(EveryGarden { size, flowers }),
        Some(flowers) => Box::new(GardenSpec { size, flowers }),
        None => varied,
    })
}

pub fn ensure_readable(size: Size) -> anyhow::Result<()> {
    ensure!(
        size.cells() <= MAX_CELLS,
        "--size takes up to {MAX_CELLS} cells, not {size}"
    );
    Ok(())
}

/// Lists every garden of a size. Each cell is one bit of the garden's number, the last cell lowest.
struct EveryGarden {
    size: Size,
    flowers: Option<usize>,
}

impl Corpus<GardenText> for EveryGarden {
    fn listing(&self) -> Option<Numbers> {
        let flowers = self.flowers;
        let has_the_flowers =
            move |number: &u64| flowers.is_none_or(|count| number.count_ones() as usize == count);
        Some(Box::new(
            (0..1 << self.size.cells()).filter(has_the_flowers),
        ))
    }

    fn make(&self, number: u64, _: Seed) -> anyhow::Result<GardenText> {
        Ok(GardenText::from_fn(self.size, |at| {
            let index = at.row * self.size.columns + at.column;
            number >> (self.size.cells() - 1 - index) & 1 == 1
        }))
    }

    fn cells(&self) -> usize {
        self.size.cells()
    }
}

impl Corpus<GardenText> for GardenSpec {
    fn make(&self, _: u64, seed: Seed) -> anyhow::Result<GardenText> {
        Ok(self.draw(&[], &mut seed.dice()).into())
    }

    fn cells(&self) -> usize {
        self.size.cells()
    }
}

struct Varied {
    size: Option<Size>,
    may_lack_cells: bool,
}

#[derive(Clone, Copy)]
enum Motif {
    /// Each cell is a flower with this chance in 100.
    Scattered(usize),
    /// A cell with this many flowers around it.
    Ring(usize),
    Corners,
    // Flowers along one edge, which a program that wraps sees from the other.
    Top,
    Left,
    Bottom,
    Right,
}

/// How many rows, how many columns, and where the flowers go.
type GardenKind = (RangeInclusive<usize>, RangeInclusive<usize>, Motif);

const SMALL: RangeInclusive<usize> = 3..=6;
const KINDS: [GardenKind; 30] = {
    use Motif::{Bottom, Corners, Left, Right, Ring, Scattered, Top};
    [
        (SMALL, SMALL, Scattered(25)),
        (1..=1, 3..=9, Scattered(40)),
        (3..=9, 1..=1, Scattered(40)),
        (SMALL, SMALL, Scattered(0)),
        (SMALL, SMALL, Scattered(100)),
        (2..=3, 5..=9, Scattered(30)),
        (5..=9, 2..=3, Scattered(30)),
        (SMALL, SMALL, Ring(1)),
        (SMALL, SMALL, Ring(2)),
        (SMALL, SMALL, Ring(3)),
        (SMALL, SMALL, Ring(4)),
        (SMALL, SMALL, Ring(5)),
        (SMALL, SMALL, Ring(6)),
        (SMALL, SMALL, Ring(7)),
        (SMALL, SMALL, Ring(8)),
        (SMALL, SMALL, Corners),
        (SMALL, SMALL, Top),
        (SMALL, SMALL, Left),
        (SMALL, SMALL, Bottom),
        (SMALL, SMALL, Right),
        (1..=1, 1..=1, Scattered(0)),
        (1..=1, 1..=1, Scattered(100)),
        (0..=0, 0..=0, Scattered(0)),
        (1..=1, 0..=0, Scattered(0)),
        (2..=2, 2..=2, Scattered(50)),
        (7..=12, 7..=12, Scattered(8)),
        (7..=12, 7..=12, Scattered(70)),
        (11..=20, 11..=30, Scattered(20)),
        (2..=4, 65..=80, Scattered(25)),
        (33..=40, 2..=4, Scattered(25)),
    ]
};

impl Varied {
    fn draw_side(&self, range: RangeInclusive<usize>, dice: &mut Dice) -> usize {
        let side = range.start() + dice.below(range.end() - range.start() + 1);
        if self.may_lack_cells {
            side
        } else {
            side.max(1)
        }
    }
}

impl Corpus<GardenText> for Varied {
    fn make(&self, number: u64, seed: Seed) -> anyhow::Result<GardenText> {
        let (rows, columns, motif) = KINDS[(number % KINDS.len() as u64) as usize].clone();
        let mut dice = seed.dice();
        // The sides are drawn even if `--size` overrides them, which stored seeds depend on.
        let drawn = Size::new(
            self.draw_side(rows, &mut dice),
            self.draw_side(columns, &mut dice),
        );
        let size = self.size.unwrap_or(drawn);
        let is_outer = |index: usize, side: usize| index == 0 || index == side - 1;
        Ok(match motif {
            Motif::Scattered(chance) => GardenText::from_fn(size, |_| dice.below(100) < chance),
            Motif::Ring(count) => {
                let ring = ring(size, count, &mut dice);
                GardenText::from_fn(size, |at| ring.contains(&at))
            }
            Motif::Corners => GardenText::from_fn(size, |at| {
                is_outer(at.row, size.rows) && is_outer(at.column, size.columns)
            }),
            Motif::Top => GardenText::from_fn(size, |at| at.row == 0),
            Motif::Left => GardenText::from_fn(size, |at| at.column == 0),
            Motif::Bottom => GardenText::from_fn(size, |at| at.row == size.rows - 1),
            Motif::Right => GardenText::from_fn(size, |at| at.column == size.columns - 1),
        })
    }

    fn cells(&self) -> usize {
        self.size.map_or(USUAL_CELLS, Size::cells)
    }
}

/// Some of the cells around a random one, which is off the edge if there is room.
fn ring(size: Size, count: usize, dice: &mut Dice) -> Vec<Position> {
    let mut inner = |side: usize| (1 + dice.below(side.saturating_sub(2))).min(side - 1);
    let centre = Position::new(inner(size.rows), inner(size.columns));
    let mut ring: Vec<Position> = size.neighbours(centre).collect();
    dice.shuffle(&mut ring);
    ring.truncate(count);
    ring
}
