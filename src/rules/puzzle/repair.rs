//! Moves the flowers of a garden until it needs no guess. Stored seeds depend on every choice here.
//!
//! Where play gets stuck, a cell in the way changes places with another, and play goes on. That
//! may spoil an earlier step, so the garden is done only when a whole game needs no repair.

use super::knowledge::Known;
use super::play::Play;
use super::solver::Solver;
use crate::rules::garden::Garden;
use crate::rules::{Dice, Position};

/// The work after which play counts as stuck.
const MAX_THINKING_WORK: u64 = 32 << 20;
const MAX_SWAPS: usize = 50_000;
/// Each swap takes a look at every cell, so a large garden gets fewer.
const MAX_CELL_VISITS: usize = 400_000_000;

/// The cells on and around `start` must be empty, and stay so. `None` if it gives up.
pub fn repair(mut garden: Garden, start: Position, dice: &mut Dice) -> Option<Garden> {
    let mut swaps_left = MAX_SWAPS.min(MAX_CELL_VISITS / garden.size().cells());
    let mut solver = Solver::with_limit(MAX_THINKING_WORK);
    loop {
        let swaps_before = swaps_left;
        let mut play = solver.play(&garden).ok()?;
        play.open(start);
        while is_stuck(&mut play) {
            swaps_left = swaps_left.checked_sub(1)?;
            let cells = choose_swap(&play, start, dice)?;
            let board = play.board();
            for cell in cells {
                garden.flip(board.position(cell));
            }
            if cells
                .iter()
                .any(|&cell| board.known[cell] != Known::Nothing)
            {
                break;
            }
            play.swap(cells);
        }
        if swaps_left == swaps_before {
            return Some(garden);
        }
    }
}

fn is_stuck(play: &mut Play<'_>) -> bool {
    while play.open_safe_cells() == Ok(true) {}
    play.cells_to_open() > 0
}

/// A flower and an empty cell. The first is in the way, and the second out of sight if it can be.
fn choose_swap(play: &Play<'_>, start: Position, dice: &mut Dice) -> Option<[usize; 2]> {
    let board = play.board();
    let touches_count = |&cell: &usize| {
        board
            .around(cell)
            .iter()
            .any(|&near| board.known[near] == Known::Count)
    };
    let (frontier, mut free): (Vec<usize>, Vec<usize>) = board.unknown().partition(touches_count);
    let movable = || {
        let is_far = |at: &Position| {
            at.row
                .abs_diff(start.row)
                .max(at.column.abs_diff(start.column))
                > 1
        };
        board
            .size
            .positions()
            .filter(is_far)
            .map(|at| board.index(at))
    };
    let wall = || {
        let is_wall =
            |&cell: &usize| board.known[cell] == Known::Flower && board.unknown_around[cell] > 0;
        movable().filter(is_wall).filter(touches_count).collect()
    };
    // Without a frontier, the cells that are left lie behind known flowers.
    let in_the_way = pick(frontier, dice).or_else(|| pick(wall(), dice))?;
    let is_unlike = |&cell: &usize| play.is_flower(cell) != play.is_flower(in_the_way);
    free.retain(is_unlike);
    let other = pick(free, dice).or_else(|| pick(movable().filter(is_unlike).collect(), dice))?;
    Some([in_the_way, other])
}

fn pick(cells: Vec<usize>, dice: &mut Dice) -> Option<usize> {
    cells.get(dice.below(cells.len())).copied()
}
