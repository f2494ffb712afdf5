//! The rows of gardens and fields, as every format writes them between its own punctuation.

use gridbatch::minefield::Field;

use super::{Out, put_joined, put_number};
use crate::model::Counts;

/// A large garden is written in bands of about this many cells, so that its result is never held whole.
const BAND: usize = 128 << 10;

/// Puts a garden's counts. `empty` is one character, escaped for the format, so at most 16 bytes.
#[inline(always)]
pub fn put_annotated<const N: usize>(out: &mut impl Out, garden: Counts<'_>, empty: &[u8], separator: &[u8; N]) {
    let size = garden.size();
    let band = if size.cells() <= BAND { size.rows.min(BAND) } else { BAND.div_ceil(size.columns) };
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
    let mut wide = [0; 16];
    wide[..empty.len()].copy_from_slice(empty);
    out.resize(start + narrow.len() * empty.len() + wide.len(), 0);
    let (cells, mut at) = (&mut out[start..], 0);
    for byte in narrow {
        // Both forms are stored and the step picks one, because a branch on each cell cannot be predicted.
        let slot = &mut cells[at..][..wide.len()];
        slot.copy_from_slice(&wide);
        slot[0] = if byte == 0 { wide[0] } else { byte };
        at += if byte == 0 { empty.len() } else { 1 };
    }
    out.truncate(start + at);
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
        put_joined(out, row, gap, |out, &mine| if mine == 0 { out.push(b'.') } else { put_number(out, mine) });
    });
}
