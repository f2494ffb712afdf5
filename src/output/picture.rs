//! A picture's rows, as every format writes them between its own punctuation.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u64x2};

use super::pieces::put_joined;
use crate::record::{Out, Picture};

/// A large picture is written in bands of about this many cells, so that it is never held whole.
const BAND_CELLS: usize = 128 << 10;
/// Stands for an empty cell that takes several bytes, until it is widened.
const PLACEHOLDER: u8 = 0;

/// `empty` is the picture's empty cell, escaped for the format.
#[inline]
pub fn put_picture(out: &mut impl Out, picture: &dyn Picture, empty: &[u8], separator: &[u8]) {
    let size = picture.size();
    let band_rows = if size.cells() <= BAND_CELLS {
        BAND_CELLS
    } else {
        BAND_CELLS.div_ceil(size.columns)
    };
    let mut first = 0;
    while first < size.rows {
        if first > 0 {
            out.bytes().extend_from_slice(separator);
            out.spill();
        }
        let rows = first..size.rows.min(first + band_rows);
        first = rows.end;
        if let [empty] = *empty {
            picture.append_rows(rows, empty, separator, out.bytes());
        } else {
            let start = out.bytes().len();
            picture.append_rows(rows, PLACEHOLDER, separator, out.bytes());
            widen(out.bytes(), start, empty);
        }
    }
}

/// Replaces each placeholder from `start` on.
fn widen(out: &mut Vec<u8>, start: usize, empty: &[u8]) {
    let narrow = out.split_off(start);
    let rest = match *empty {
        [first, second] => widen_groups(out, &narrow, [first, second]),
        _ => &narrow,
    };
    let runs = rest.split(|&byte| byte == PLACEHOLDER);
    put_joined(out, runs, empty, |out, cells| out.extend_from_slice(cells));
}

/// The cells that are widened at once. They fill half a vector, and the empty cell follows them.
const GROUP: usize = 8;

/// For each set of empty cells in a group, the lane that each byte of the wide group comes from.
static WIDE_LANES: [[u8; 2 * GROUP]; 1 << GROUP] = {
    let mut table = [[0; _]; _];
    let mut empties = 0;
    while empties < table.len() {
        table[empties] = wide_lanes(empties);
        empties += 1;
    }
    table
};

const fn wide_lanes(empties: usize) -> [u8; 2 * GROUP] {
    let mut lanes = [0; _];
    let mut length = 0;
    let mut cell = 0;
    while cell < GROUP {
        if empties >> cell & 1 == 1 {
            lanes[length] = GROUP as u8;
            lanes[length + 1] = GROUP as u8 + 1;
            length += 2;
        } else {
            lanes[length] = cell as u8;
            length += 1;
        }
        cell += 1;
    }
    lanes
}

/// [`widen`] for two bytes such as `·`, a group at a time. Gives the cells that are left over.
fn widen_groups<'n>(out: &mut Vec<u8>, narrow: &'n [u8], [first, second]: [u8; 2]) -> &'n [u8] {
    let (groups, rest) = narrow.as_chunks::<GROUP>();
    let empty = u64::from_ne_bytes([first, second, 0, 0, 0, 0, 0, 0]);
    let mut end = out.len();
    out.resize(end + 2 * GROUP * groups.len(), 0);
    let page = &mut out[..];
    dispatch!(Level::new(), simd => {
        for &group in groups {
            let cells = u64x2::load_array(simd, [u64::from_ne_bytes(group), empty]).to_bytes();
            let empties = cells.simd_eq(PLACEHOLDER).to_bitmask() as u8;
            let lanes = u8x16::load_array_ref(simd, &WIDE_LANES[usize::from(empties)]);
            cells.swizzle_dyn_within_blocks(lanes).store_slice(&mut page[end..][..2 * GROUP]);
            end += GROUP + empties.count_ones() as usize;
        }
    });
    out.truncate(end);
    rest
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn widening_replaces_each_placeholder(cells in "[\0*1]{0,40}", empty in "·|★") {
            let mut out = format!("\0{cells}").into_bytes();
            super::widen(&mut out, 1, empty.as_bytes());
            prop_assert_eq!(out, format!("\0{}", cells.replace('\0', &empty)).into_bytes());
        }
    }
}
