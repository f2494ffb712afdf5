//! Coin tosses: flowers that can change places with empty cells, and no count outside tells.

use super::knowledge::Knowledge;
#[cfg(feature = "cli")]
use {crate::rules::Position, crate::rules::garden::Garden};

/// Rows down and columns to the right, from the cell above and to the left of a toss's first.
type Offsets = &'static [(usize, usize)];

/// If one side is all flowers and the other is empty, the sides can be swapped. That changes the
/// count of no other cell but the walls, so it goes unseen if each is a flower or off the board.
struct Shape {
    sides: [Offsets; 2],
    walls: Offsets,
}

const SHAPES: [Shape; 3] = [
    Shape {
        sides: [&[(1, 1)], &[(1, 2)]],
        walls: &[(0, 0), (1, 0), (2, 0), (0, 3), (1, 3), (2, 3)],
    },
    Shape {
        sides: [&[(1, 1)], &[(2, 1)]],
        walls: &[(0, 0), (0, 1), (0, 2), (3, 0), (3, 1), (3, 2)],
    },
    Shape {
        sides: [&[(1, 1), (2, 2)], &[(1, 2), (2, 1)]],
        walls: &[(0, 0), (0, 3), (3, 0), (3, 3)],
    },
];

/// A shape at some place on a board.
#[derive(Clone, Copy)]
pub struct Toss {
    shape: &'static Shape,
    corner: usize,
    stride: usize,
}

impl Toss {
    /// The tosses whose first cell is this one. Their other sides may lie on the border.
    #[inline]
    pub fn starting_at(cell: usize, board: &Knowledge) -> impl Iterator<Item = Self> + use<> {
        let stride = board.stride();
        let corner = cell - stride - 1;
        SHAPES.iter().map(move |shape| Self {
            shape,
            corner,
            stride,
        })
    }

    #[inline]
    pub fn side(self, side: usize) -> impl Iterator<Item = usize> {
        self.cells(self.shape.sides[side])
    }

    #[inline]
    pub fn both_sides(self) -> impl Iterator<Item = usize> {
        self.side(0).chain(self.side(1))
    }

    #[inline]
    pub fn walls(self) -> impl Iterator<Item = usize> {
        self.cells(self.shape.walls)
    }

    #[inline]
    fn cells(self, offsets: Offsets) -> impl Iterator<Item = usize> {
        offsets
            .iter()
            .map(move |(row, column)| self.corner + row * self.stride + column)
    }
}

/// Whether a garden has a coin toss, other than one at its start. It then needs a guess, and to
/// find that takes far less time than to play it.
#[cfg(feature = "cli")]
pub fn has_coin_toss(garden: &Garden, start: Position) -> bool {
    let size = garden.size();
    let fits = |shape: &Shape, first: Position| {
        let place = |&(row, column): &(usize, usize)| {
            Position::new(
                (first.row + row).wrapping_sub(1),
                (first.column + column).wrapping_sub(1),
            )
        };
        let is_wall = |at| garden.is_flower(at) | !size.contains(at);
        let is_all = |side: Offsets, flowers: bool| {
            let mut cells = side.iter().map(place);
            cells.all(|at| size.contains(at) && at != start && garden.is_flower(at) == flowers)
        };
        let has_flower = garden.is_flower(first);
        shape.walls.iter().map(place).all(is_wall)
            && is_all(shape.sides[0], has_flower)
            && is_all(shape.sides[1], !has_flower)
    };
    size.positions()
        .any(|first| SHAPES.iter().any(|shape| fits(shape, first)))
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::rules::puzzle::Solver;
    use crate::rules::{Dice, Size};

    #[test]
    fn a_garden_with_a_coin_toss_needs_a_guess() {
        let mut solver = Solver::new();
        let mut tosses = 0;
        for seed in 0..20_000 {
            let mut dice = Dice::new(seed, 0);
            let size = Size::new(1 + dice.below(6), 1 + dice.below(6));
            let mut cell = |_| if dice.below(3) == 0 { '*' } else { '.' };
            let row = |_| (0..size.columns).map(&mut cell).collect();
            let rows: Vec<String> = (0..size.rows).map(row).collect();
            let garden = Garden::from_rows(&rows).unwrap();
            let start = size.position(dice.below(size.cells()));
            if has_coin_toss(&garden, start) {
                tosses += 1;
                assert_eq!(
                    solver.needs_no_guess(&garden, start),
                    Ok(false),
                    "{start} in\n{garden}"
                );
            }
        }
        assert!(tosses > 4000, "{tosses}");
    }
}
