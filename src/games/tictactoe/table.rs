//! The state of every 3x3 grid, worked out once by the rules and looked up after that.

use super::numbering::{BASE, advance_grid, grid_count};
use super::standing::Standing;
use super::starter::Starter;
use crate::rules::Move;
use crate::rules::tictactoe::{Board, Mark, Rules};

const SIDE: usize = 3;
const CELLS: usize = SIDE * SIDE;
/// Makes the number of a grid with an unknown cell too large for the table.
const UNKNOWN: u32 = 1 << 16;

/// For each cell, what each byte there adds to the number of the grid.
static WEIGHTS: [[u32; 256]; CELLS] = {
    let mut weights = [[UNKNOWN; _]; _];
    let mut cell = 0;
    while cell < CELLS {
        let place_value = BASE.pow((CELLS - 1 - cell) as u32) as u32;
        let mut byte = 0u8;
        while byte.is_ascii() {
            weights[cell][byte as usize] = match Mark::read(byte as char) {
                Some(None) => 0,
                Some(Some(Mark::X)) => place_value,
                Some(Some(Mark::O)) => 2 * place_value,
                None => UNKNOWN,
            };
            byte += 1;
        }
        cell += 1;
    }
    weights
};

/// The default table has no grids.
#[derive(Clone, Default)]
pub struct StateTable {
    /// The distinct standings, of which there are few.
    standings: Vec<Standing>,
    /// For each grid by number, the index of its standing.
    indices: Vec<u8>,
}

/// A grid that was found in the table.
#[derive(Clone, Copy)]
pub struct Entry {
    pub number: u16,
    pub standing_index: u8,
}

impl StateTable {
    pub fn classic(starter: Starter) -> Self {
        let mut table = Self::default();
        let mut board = Board::new(Rules::CLASSIC);
        for _ in 0..grid_count(Rules::CLASSIC.size()) {
            let standing = Standing::of(&mut board, starter);
            advance_grid(&mut board);
            let known = table.standings.iter().position(|other| *other == standing);
            table
                .indices
                .push(known.unwrap_or(table.standings.len()) as u8);
            if known.is_none() {
                table.standings.push(standing);
            }
        }
        table
    }

    /// Finds rows that have one byte for each cell.
    #[inline]
    pub fn find_rows(&self, rows: &[&[u8]]) -> Option<Entry> {
        let ([&[a, b, c], &[d, e, f], &[g, h, i]] | [&[a, b, c, d, e, f, g, h, i]]) = *rows else {
            return None;
        };
        self.find(&[a, b, c, d, e, f, g, h, i])
    }

    #[inline]
    pub fn find(&self, cells: &[u8; CELLS]) -> Option<Entry> {
        let weights = WEIGHTS.iter().zip(cells);
        let number: u32 = weights
            .map(|(weights, &byte)| weights[usize::from(byte)])
            .sum();
        self.entry(number)
    }

    /// Finds the grid that some moves lead to, if the rules allow them all.
    #[inline]
    pub fn find_game(&self, moves: &[Move]) -> Option<Entry> {
        let mut entry = self.entry(0)?;
        let mut taken = 0u16;
        // Without a known starter, the empty grid has no turn.
        let mut mover = self.standing(entry).turn?;
        for &[row, column] in moves {
            let sides = 0..SIDE as i64;
            if !sides.contains(&row) || !sides.contains(&column) {
                return None;
            }
            let cell = row as usize * SIDE + column as usize;
            if taken & 1 << cell != 0 || self.standing(entry).turn.is_none() {
                return None;
            }
            taken |= 1 << cell;
            let weight = WEIGHTS[cell][usize::from(Mark::symbol(Some(mover)))];
            entry = self.entry(u32::from(entry.number) + weight)?;
            mover = mover.other();
        }
        Some(entry)
    }

    #[inline]
    fn entry(&self, number: u32) -> Option<Entry> {
        Some(Entry {
            number: number as u16,
            standing_index: *self.indices.get(number as usize)?,
        })
    }

    #[inline]
    pub fn standing(&self, entry: Entry) -> &Standing {
        &self.standings[usize::from(entry.standing_index)]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::tictactoe::numbering::set_grid;

    #[test]
    fn the_table_has_the_board_that_the_library_reads() {
        let table = StateTable::classic(Starter::X);
        proptest!(crate::testing::seeded(2000), |(text in "([XOxo ._b-]{3}/){2}[XO.?]{2,4}|[XO.]{7}[X./]{1,3}")| {
            let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
            let found = table.find_rows(&rows).map(|entry| {
                let mut board = Board::new(Rules::CLASSIC);
                set_grid(&mut board, entry.number.into());
                (board, table.standing(entry).state.clone())
            });
            let read = Board::from_rows(Rules::CLASSIC, &rows).ok();
            prop_assert_eq!(found, read.map(|board| (board.clone(), board.state())));
        });
    }

    #[test]
    fn a_game_is_found_where_the_library_plays_it() {
        let cell = prop_oneof![30 => 0..3i64, 1 => -1..4i64];
        let moves = prop::collection::vec([cell.clone(), cell], 0..8);
        for first in [Mark::X, Mark::O] {
            let table = StateTable::classic(first.into());
            proptest!(crate::testing::seeded(5000), |(moves in moves.clone())| {
                let mut board = Board::new(Rules::CLASSIC.with_first(first));
                let found = table.find_game(&moves).map(|entry| {
                    set_grid(&mut board, entry.number.into());
                    (table.standing(entry).state.clone().unwrap(), board.clone())
                });
                let played = board.replay(moves.into_iter().map(crate::rules::Position::from)).ok();
                prop_assert_eq!(found, played.map(|state| (state, board)));
            });
        }
    }
}
