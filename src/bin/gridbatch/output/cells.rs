//! Gardens, fields and coordinates, as every format writes them between its own punctuation.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u64x2};
use gridbatch::minefield::Field;

use super::{Out, put_joined, put_number};
use crate::model::notation::{Move, move_to};
use crate::model::{Counts, Datum};

/// A large garden is written in bands of about this many cells, so that its result is never held whole.
const BAND: usize = 128 << 10;

/// Puts a garden's counts.  `empty` is one character, escaped for the format.
#[inline(always)]
pub fn put_annotated<const N: usize>(
    out: &mut impl Out,
    garden: Counts<'_>,
    empty: &[u8],
    separator: &[u8; N],
) {
    let size = garden.size();
    let band = if size.cells() <= BAND {
        size.rows.min(BAND)
    } else {
        BAND.div_ceil(size.columns)
    };
    let mut first = 0;
    while first < size.rows {
        if first > 0 {
            out.bytes().extend_from_slice(separator);
            out.spill();
        }
        let rows = first..size.rows.min(first + band);
        if let [empty] = empty {
            garden.annotate_into(rows, *empty, separator, out.bytes());
        } else {
            let start = out.bytes().len();
            garden.annotate_into(rows, 0, separator, out.bytes());
            widen(out.bytes(), start, empty);
        }
        first += band;
    }
}

/// Replaces each zero byte from `start` on.
fn widen(out: &mut Vec<u8>, start: usize, empty: &[u8]) {
    let narrow = out.split_off(start);
    let rest = if let [first, second] = *empty {
        widen_by_eights(out, &narrow, [first, second])
    } else {
        &narrow
    };
    put_joined(out, rest.split(|&byte| byte == 0), empty, |out, cells| {
        out.extend_from_slice(cells)
    });
}

/// The same for two bytes such as `·`, eight cells at a time. Gives the cells that are left over.
fn widen_by_eights<'n>(out: &mut Vec<u8>, narrow: &'n [u8], empty: [u8; 2]) -> &'n [u8] {
    /// For each set of empty cells among eight, the lanes to pick. Lanes 8 and 9 hold the empty cell.
    static PICKS: [[u8; 16]; 256] = {
        let (mut picks, mut index) = ([[0; 16]; 256], 0);
        while index < 256 * 8 {
            let (empties, cell) = (index / 8, index % 8);
            let lane = cell + (empties as u32 & ((1 << cell) - 1)).count_ones() as usize;
            (picks[empties][lane], picks[empties][lane + 1]) = (
                if empties >> cell & 1 == 1 {
                    8
                } else {
                    cell as u8
                },
                9,
            );
            index += 1;
        }
        picks
    };
    let ((eights, rest), start) = (narrow.as_chunks::<8>(), out.len());
    out.resize(start + 16 * eights.len(), 0);
    let (page, empty) = (
        &mut out[start..],
        u64::from_ne_bytes([empty[0], empty[1], 0, 0, 0, 0, 0, 0]),
    );
    let length = dispatch!(Level::new(), simd => {
        let mut at = 0;
        for &eight in eights {
            let cells = u64x2::load_array(simd, [u64::from_ne_bytes(eight), empty]).to_bytes();
            let empties = cells.simd_eq(0).to_bitmask() as u8;
            let picks = u8x16::load_array_ref(simd, &PICKS[usize::from(empties)]);
            cells.swizzle_dyn_within_blocks(picks).store_slice(&mut page[at..at + 16]);
            at += 8 + empties.count_ones() as usize;
        }
        at
    });
    out.truncate(start + length);
    rest
}

/// Whether rows of text can hold the field. With large numbers, a narrow row would read as digits or a move.
pub fn fits_in_rows(field: &Field) -> bool {
    field.size().columns >= 3 || has_only_digits(field)
}

fn has_only_digits(field: &Field) -> bool {
    field.rows().flatten().all(|&mine| mine <= 9)
}

/// Puts a field with a character for each cell, or with spaces between cells if a number needs more.
pub fn put_field(out: &mut Vec<u8>, field: &Field, separator: &[u8]) {
    let gap: &[u8] = if has_only_digits(field) { b"" } else { b" " };
    put_joined(out, field.rows(), separator, |out, row| {
        put_joined(out, row, gap, |out, &mine| {
            if mine == 0 {
                out.push(b'.')
            } else {
                put_number(out, mine)
            }
        });
    });
}

/// Puts coordinates as `row,column`.
pub fn put_coordinates(out: &mut Vec<u8>, datum: Datum<'_>, separator: &[u8]) {
    let put = |out: &mut Vec<u8>, pair: Move| put_joined(out, pair, b",", put_number);
    match datum {
        Datum::Position(at) => put(out, move_to(at)),
        Datum::Positions(cells) => {
            put_joined(out, cells.iter().copied().map(move_to), separator, put)
        }
        Datum::Moves(moves) => put_joined(out, moves.iter().copied(), separator, put),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn widening_replaces_each_zero(cells in "[\0*1]{0,40}", empty in "·|★") {
            let mut out = format!("\0{cells}").into_bytes();
            super::widen(&mut out, 1, empty.as_bytes());
            prop_assert_eq!(out, format!("\0{}", cells.replace('\0', &empty)).into_bytes());
        }
    }
}
