//! Gardens, by the ways that programs get them wrong: edges that wrap, rows and columns swapped,
//! high counts, and gardens with one row, one column or no cells.

use std::sync::Arc;

use anyhow::ensure;
use gridbatch::{Position, Size};

use super::{Mix, Numbers};
use crate::args::GardenMixArgs;
use crate::dice::Dice;
use crate::model::{Sketch, Subject};

const MAX_LISTED_CELLS: usize = 25;
/// About what the commands read without `--max-record-size`.
const MAX_CELLS: usize = 120_000_000;

/// Only JSON can write a garden without cells.
pub(super) fn mix(args: &GardenMixArgs, is_json: bool) -> anyhow::Result<Arc<dyn Mix>> {
    let (size, flowers) = args.size_and_flowers();
    let Some(size) = size else {
        return Ok(Arc::new(Varied { size, is_json }));
    };
    let cells = size.cells();
    ensure!(
        cells <= MAX_CELLS,
        "--size takes up to {MAX_CELLS} cells, not {size}"
    );
    ensure!(
        !args.all || cells <= MAX_LISTED_CELLS,
        "--all lists gardens of up to {MAX_LISTED_CELLS} cells, such as 5x5, not {size}"
    );
    ensure!(
        flowers.is_none_or(|flowers| flowers <= cells),
        "--flowers is at most {cells} on {size}"
    );
    Ok(match flowers {
        _ if args.all => Arc::new(Every { size, flowers }),
        Some(flowers) => Arc::new(Counted { size, flowers }),
        None => Arc::new(Varied {
            size: Some(size),
            is_json,
        }),
    })
}

fn garden(size: Size, mut is_flower: impl FnMut(Position) -> bool) -> Subject {
    Subject::Garden(Sketch::from_fn(size, |at| {
        if is_flower(at) { b'*' } else { b'.' }
    }))
}

/// A bit of the number for each cell, the last cell lowest.
#[derive(Clone, Copy)]
struct Every {
    size: Size,
    flowers: Option<usize>,
}

impl Mix for Every {
    fn listing(&self) -> Option<Numbers> {
        let Self { size, flowers } = *self;
        Some(Box::new((0..1u64 << size.cells()).filter(move |number| {
            flowers.is_none_or(|count| number.count_ones() as usize == count)
        })))
    }

    fn make(&self, number: u64, _: &dyn Fn() -> Dice) -> Subject {
        garden(self.size, |at| {
            number >> (self.size.cells() - 1 - at.row * self.size.columns - at.column) & 1 == 1
        })
    }

    fn cells(&self) -> usize {
        self.size.cells()
    }
}

struct Counted {
    size: Size,
    flowers: usize,
}

impl Mix for Counted {
    fn make(&self, _: u64, dice: &dyn Fn() -> Dice) -> Subject {
        let mut dice = dice();
        let mut flowers = dice.select(self.flowers, self.size.cells());
        garden(self.size, |_| flowers.next() == Some(true))
    }

    fn cells(&self) -> usize {
        self.size.cells()
    }
}

struct Varied {
    size: Option<Size>,
    is_json: bool,
}

#[derive(Clone, Copy)]
enum Pattern {
    /// Each cell is a flower with this chance in 100.
    Scattered(usize),
    /// A cell with this many flowers around it.
    Ring(usize),
    Corners,
    /// Flowers along one edge, which a program that wraps sees from the other.
    Edge(usize),
}

/// The least and most rows, the least and most columns, and where the flowers go.
type Kind = ([usize; 2], [usize; 2], Pattern);

const SMALL: [usize; 2] = [3, 6];
const KINDS: [Kind; 30] = {
    use Pattern::{Corners, Edge, Ring, Scattered};
    [
        (SMALL, SMALL, Scattered(25)),
        ([1, 1], [3, 9], Scattered(40)),
        ([3, 9], [1, 1], Scattered(40)),
        (SMALL, SMALL, Scattered(0)),
        (SMALL, SMALL, Scattered(100)),
        ([2, 3], [5, 9], Scattered(30)),
        ([5, 9], [2, 3], Scattered(30)),
        (SMALL, SMALL, Ring(1)),
        (SMALL, SMALL, Ring(2)),
        (SMALL, SMALL, Ring(3)),
        (SMALL, SMALL, Ring(4)),
        (SMALL, SMALL, Ring(5)),
        (SMALL, SMALL, Ring(6)),
        (SMALL, SMALL, Ring(7)),
        (SMALL, SMALL, Ring(8)),
        (SMALL, SMALL, Corners),
        (SMALL, SMALL, Edge(0)),
        (SMALL, SMALL, Edge(1)),
        (SMALL, SMALL, Edge(2)),
        (SMALL, SMALL, Edge(3)),
        ([1, 1], [1, 1], Scattered(0)),
        ([1, 1], [1, 1], Scattered(100)),
        ([0, 0], [0, 0], Scattered(0)),
        ([1, 1], [0, 0], Scattered(0)),
        ([2, 2], [2, 2], Scattered(50)),
        ([7, 12], [7, 12], Scattered(8)),
        ([7, 12], [7, 12], Scattered(70)),
        ([11, 20], [11, 30], Scattered(20)),
        ([2, 4], [65, 80], Scattered(25)),
        ([33, 40], [2, 4], Scattered(25)),
    ]
};

impl Mix for Varied {
    fn make(&self, number: u64, dice: &dyn Fn() -> Dice) -> Subject {
        let (mut dice, (rows, columns, pattern)) =
            (dice(), KINDS[(number % KINDS.len() as u64) as usize]);
        let [rows, columns] = [rows, columns].map(|[least, most]| {
            (least + dice.below(most - least + 1)).max(usize::from(!self.is_json))
        });
        let size @ Size { rows, columns } = self.size.unwrap_or(Size::new(rows, columns));
        match pattern {
            Pattern::Scattered(chance) => garden(size, |_| dice.below(100) < chance),
            Pattern::Ring(count) => {
                let [row, column] = [rows, columns]
                    .map(|side| (1 + dice.below(side.saturating_sub(2))).min(side - 1));
                let mut ring: Vec<Position> = size.neighbours(Position::new(row, column)).collect();
                dice.shuffle(&mut ring);
                ring.truncate(count);
                garden(size, |at| ring.contains(&at))
            }
            Pattern::Corners => garden(size, |at| {
                [0, rows - 1].contains(&at.row) && [0, columns - 1].contains(&at.column)
            }),
            Pattern::Edge(side) => garden(size, |at| {
                [
                    at.row,
                    at.column,
                    rows - 1 - at.row,
                    columns - 1 - at.column,
                ][side]
                    == 0
            }),
        }
    }

    fn cells(&self) -> usize {
        self.size.map_or(64, Size::cells)
    }
}
