//! The state of every 3x3 grid, worked out once by the rules and looked up after that.

use gridbatch::Error;
use gridbatch::tictactoe::{Board, Mark, Rules, State};

use super::grids::{BASE, advance_grid, grid_count};
use crate::model::Word;

const CELLS: usize = 9;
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

pub const ONGOING: Word = Word::success(0, "ongoing");
pub const WIN_X: Word = Word::success(1, "win_x");
pub const WIN_O: Word = Word::success(2, "win_o");
pub const DRAW: Word = Word::success(3, "draw");

/// A state or an error, with its word.
#[derive(Clone)]
pub struct Outcome {
    pub state: Result<State, Error>,
    pub word: Word,
}

impl Outcome {
    pub fn new(state: Result<State, Error>) -> Self {
        let word = match &state {
            Ok(State::Ongoing(_)) => ONGOING,
            Ok(State::Win(Mark::X)) => WIN_X,
            Ok(State::Win(Mark::O)) => WIN_O,
            Ok(State::Draw) => DRAW,
            Err(error) => error.kind().into(),
        };
        Self { state, word }
    }
}

/// The default table has no grids.
#[derive(Clone, Default)]
pub struct StateTable {
    /// The few outcomes that there are.
    outcomes: Vec<Outcome>,
    /// For each grid by number, the index of its outcome.
    indices: Vec<u8>,
}

/// A grid that was found in the table.
#[derive(Clone, Copy)]
pub struct Entry {
    pub number: u16,
    pub outcome_index: u8,
}

impl StateTable {
    pub fn classic() -> Self {
        let mut table = Self::default();
        let mut board = Board::new(Rules::CLASSIC);
        for _ in 0..grid_count(Rules::CLASSIC.size()) {
            let state = board.state();
            advance_grid(&mut board);
            let known = table
                .outcomes
                .iter()
                .position(|outcome| outcome.state == state);
            table
                .indices
                .push(known.unwrap_or(table.outcomes.len()) as u8);
            if known.is_none() {
                table.outcomes.push(Outcome::new(state));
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
        Some(Entry {
            number: number as u16,
            outcome_index: *self.indices.get(number as usize)?,
        })
    }

    #[inline]
    pub fn outcome(&self, entry: Entry) -> &Outcome {
        &self.outcomes[usize::from(entry.outcome_index)]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::tictactoe::grids::set_grid;

    #[test]
    fn the_table_has_the_board_that_the_library_reads() {
        let table = StateTable::classic();
        proptest!(crate::testing::seeded(2000), |(text in "([XOxo ._b-]{3}/){2}[XO.?]{2,4}|[XO.]{7}[X./]{1,3}")| {
            let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
            let found = table.find_rows(&rows).map(|entry| {
                let mut board = Board::new(Rules::CLASSIC);
                set_grid(&mut board, entry.number.into());
                (board, table.outcome(entry).state.clone())
            });
            let read = Board::from_rows(Rules::CLASSIC, &rows).ok();
            prop_assert_eq!(found, read.map(|board| (board.clone(), board.state())));
        });
    }
}
