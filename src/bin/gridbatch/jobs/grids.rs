//! Tic-tac-toe grids by number: a digit in base 3 for each cell, the last cell lowest.

use gridbatch::tictactoe::{Board, Mark};
use gridbatch::{Position, Size};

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

/// Larger than the number of any 3x3 grid, so that one unknown cell puts the sum out of range.
const UNKNOWN: u32 = 1 << 15;

static DIGIT_OF_BYTE: [u32; 256] = {
    let mut digits = [UNKNOWN; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        digits[byte as usize] = match Mark::read(byte as char) {
            Some(Some(mark)) => mark as u32 + 1,
            Some(None) => 0,
            None => UNKNOWN,
        };
        byte += 1;
    }
    digits
};

/// The number of a 3x3 grid, or one past them all if the rows need a closer look.
#[inline(always)]
pub fn classic_number(rows: &[&[u8]]) -> usize {
    let digit = |byte: u8| DIGIT_OF_BYTE[usize::from(byte)] as usize;
    let row = |a: u8, b: u8, c: u8| digit(a) * 9 + digit(b) * 3 + digit(c);
    match *rows {
        [&[a, b, c], &[d, e, f], &[g, h, i]] | [&[a, b, c, d, e, f, g, h, i]] => {
            row(a, b, c) * 729 + row(d, e, f) * 27 + row(g, h, i)
        }
        _ => dotted_number(rows),
    }
}

/// The same for rows in which `·` takes two bytes.
fn dotted_number(rows: &[&[u8]]) -> usize {
    let (mut number, width) = (0usize, if rows.len() == 1 { 9 } else { 3 });
    let mut is_sound = rows.len() * width == 9;
    for row in rows.iter().take(3) {
        let (mut cells, mut previous) = (0, 0);
        for &byte in row.iter().take(20) {
            let (is_head, is_tail) = (byte == 0xc2, byte == 0xb7);
            let digit = if is_head | is_tail { 0 } else { DIGIT_OF_BYTE[usize::from(byte)] };
            is_sound &= (is_tail == (previous == 0xc2)) & (digit < UNKNOWN);
            number = number.wrapping_mul(if is_tail { 1 } else { 3 }).wrapping_add(digit as usize);
            (cells, previous) = (cells + usize::from(!is_tail), byte);
        }
        is_sound &= (cells == width) & (previous != 0xc2);
    }
    if is_sound { number } else { UNKNOWN as usize }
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
            let number = classic_number(&rows) as u64;
            let mut board = Board::new(Rules::CLASSIC);
            set_grid(&mut board, number);
            let numbered = (number < grid_count(Size::new(3, 3))).then_some(board);
            prop_assert_eq!(numbered, Board::from_rows(Rules::CLASSIC, &rows).ok());
        }
    }
}
