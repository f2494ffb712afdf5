//! Tic-tac-toe grids by number: a digit in base 3 for each cell, the last cell lowest.

use gridbatch::tictactoe::{Board, Mark};
use gridbatch::{Position, Size};

use super::Sketch;

/// The most cells of a board that is listed by number.
pub const MOST_CELLS: usize = 16;

const DIGITS: [Option<Mark>; 3] = [None, Some(Mark::X), Some(Mark::O)];

pub fn grid_count(size: Size) -> u64 {
    3u64.saturating_pow(size.cells() as u32)
}

pub fn set_grid(board: &mut Board, mut number: u64) {
    let Size { rows, columns } = board.rules().size();
    for row in (0..rows).rev() {
        for column in (0..columns).rev() {
            board.set(Position::new(row, column), DIGITS[(number % 3) as usize]);
            number /= 3;
        }
    }
}

/// The same as a sketch of that board, without making the board.
pub fn sketch_grid(size: Size, number: u64) -> Sketch {
    let (mut cells, mut number) = ([b'.'; MOST_CELLS], number as u32);
    for cell in cells[..size.cells()].iter_mut().rev() {
        *cell = Sketch::cell(DIGITS[(number % 3) as usize]);
        number /= 3;
    }
    Sketch::from_cells(size.columns, &cells[..size.cells()])
}

// A cell's weight is its digit times its place, and above that, what kind of cell it is.
const SPACE: u32 = 1 << 16;
const VISIBLE_EMPTY: u32 = 1 << 20;
const UNKNOWN: u32 = 1 << 24;

/// For each of the nine cells, the weight of each byte.
static WEIGHTS: [[u32; 256]; 9] = {
    let (mut weights, mut index) = ([[UNKNOWN; 256]; 9], 0);
    while index < 9 * 128 {
        let (cell, byte) = (index / 128, index % 128);
        weights[cell][byte] = match Mark::read(byte as u8 as char) {
            Some(Some(mark)) => (mark as u32 + 1) * 3u32.pow(8 - cell as u32),
            Some(None) if byte == b' ' as usize => SPACE,
            Some(None) => VISIBLE_EMPTY,
            None => UNKNOWN,
        };
        index += 1;
    }
    weights
};

/// For each sum of kinds without an unknown cell, whether it is allowed without mixing, and with.
static ALLOWED: [[bool; 256]; 2] = {
    let (mut allowed, mut count) = ([[false; 256], [true; 256]], 0);
    while count <= 9 {
        (
            allowed[0][count],
            allowed[0][count * (VISIBLE_EMPTY / SPACE) as usize],
        ) = (true, true);
        count += 1;
    }
    allowed
};

/// The number of a 3x3 grid with a byte for each cell. Unless `may_mix`, its empty cells must be all spaces or none.
#[inline(always)]
pub fn classic(cells: [u8; 9], may_mix: bool) -> Option<u16> {
    let sum: u32 = WEIGHTS
        .iter()
        .zip(cells)
        .map(|(weights, byte)| weights[usize::from(byte)])
        .sum();
    let kinds = ALLOWED[usize::from(may_mix)].get((sum / SPACE) as usize);
    (kinds == Some(&true)).then_some(sum as u16)
}

/// The number of a 3x3 grid, unless the rows need a closer look.
#[inline(always)]
pub fn classic_number(rows: &[&[u8]]) -> Option<u16> {
    // One test of the lengths is guessed wrong less often than three.
    match *rows {
        [top, middle, bottom] if top.len() + middle.len() + bottom.len() != 9 => {
            dotted_number(rows)
        }
        [&[a, b, c], &[d, e, f], &[g, h, i]] | [&[a, b, c, d, e, f, g, h, i]] => {
            classic([a, b, c, d, e, f, g, h, i], true)
        }
        _ => dotted_number(rows),
    }
}

/// The same for rows in which `·` takes two bytes, read without a branch on any cell.
fn dotted_number(rows: &[&[u8]]) -> Option<u16> {
    let (mut cells, mut is_sound) = ([0; 9], true);
    let width = [(1, 9), (3, 3)]
        .into_iter()
        .find(|&(count, _)| count == rows.len())?
        .1;
    for (row, cells) in rows.iter().zip(cells.chunks_mut(width)) {
        let mut at = 0;
        for cell in cells {
            let first = *row.get(at)?;
            let is_dot = first == 0xc2;
            at += usize::from(is_dot);
            is_sound &= is_dot == (*row.get(at)? == 0xb7);
            (*cell, at) = (std::hint::select_unpredictable(is_dot, b'.', first), at + 1);
        }
        is_sound &= at == row.len();
    }
    classic(cells, true).filter(|_| is_sound)
}

#[cfg(test)]
mod tests {
    use gridbatch::tictactoe::Rules;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(5000))]

        #[test]
        fn a_number_names_the_board_that_the_library_reads(text in "([XOxo ._b·-]{3}/){2}[XO.·¢÷?]{2,4}|[XO.·]{7}[X·¢/]{1,3}") {
            let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
            let numbered = classic_number(&rows).map(|number| {
                let mut board = Board::new(Rules::CLASSIC);
                set_grid(&mut board, number.into());
                board
            });
            prop_assert_eq!(numbered, Board::from_rows(Rules::CLASSIC, &rows).ok());
        }
    }
}
