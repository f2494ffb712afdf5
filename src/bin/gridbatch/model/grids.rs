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

/// The digit of each byte as a cell.
pub type Digits = [u16; 256];

/// Larger than the number of any 3x3 grid, so that one unknown cell puts the sum out of range.
const UNKNOWN: u16 = 1 << 15;

static DIGITS_OF_BYTES: Digits = {
    let mut digits = [UNKNOWN; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        digits[byte as usize] = match Mark::read(byte as char) {
            Some(Some(mark)) => mark as u16 + 1,
            Some(None) => 0,
            None => UNKNOWN,
        };
        byte += 1;
    }
    digits
};

pub fn digits_without(is_excluded: impl Fn(u8) -> bool) -> Digits {
    std::array::from_fn(|byte| if is_excluded(byte as u8) { UNKNOWN } else { DIGITS_OF_BYTES[byte] })
}

/// The number of a 3x3 grid with a byte for each cell.
#[inline(always)]
pub fn classic([top, middle, bottom]: [[u8; 3]; 3], digits: &Digits) -> Option<u16> {
    let digit = |byte: u8| u32::from(digits[usize::from(byte)]);
    let row = |[a, b, c]: [u8; 3]| digit(a) * 9 + digit(b) * 3 + digit(c);
    let number = row(top) * 729 + row(middle) * 27 + row(bottom);
    (number < UNKNOWN.into()).then_some(number as u16)
}

/// The number of a 3x3 grid, unless the rows need a closer look.
#[inline(always)]
pub fn classic_number(rows: &[&[u8]]) -> Option<u16> {
    match *rows {
        [&[a, b, c], &[d, e, f], &[g, h, i]] | [&[a, b, c, d, e, f, g, h, i]] => {
            classic([[a, b, c], [d, e, f], [g, h, i]], &DIGITS_OF_BYTES)
        }
        _ => dotted_number(rows),
    }
}

/// The same for rows in which `·` takes two bytes, read without a branch on any cell.
fn dotted_number(rows: &[&[u8]]) -> Option<u16> {
    let (mut number, width) = (0u16, if rows.len() == 1 { 9 } else { 3 });
    let mut is_sound = rows.len() * width == 9;
    for row in rows.iter().take(3) {
        let (mut cells, mut previous) = (0, 0);
        for &byte in row.iter().take(20) {
            let (is_head, is_tail) = (byte == 0xc2, byte == 0xb7);
            let digit = DIGITS_OF_BYTES[usize::from(byte)] * u16::from(!(is_head | is_tail));
            is_sound &= (is_tail == (previous == 0xc2)) & (digit < UNKNOWN);
            number = number.wrapping_mul(3 - 2 * u16::from(is_tail)).wrapping_add(digit);
            (cells, previous) = (cells + usize::from(!is_tail), byte);
        }
        is_sound &= (cells == width) & (previous != 0xc2);
    }
    is_sound.then_some(number)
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
