//! The rows of a field, whose cells are numbers.

use memchr::memchr2;

use crate::input::parser::Parser;
use crate::record::without_fraction;

impl<'a> Parser<'a> {
    /// Rows in the library's spelling: with the cells of `--symbols` replaced, and `1` for `1.0`.
    pub(super) fn plain_row(self, row: &'a [u8]) -> &'a [u8] {
        let row = self.map_symbols(row);
        if self.syntax().is_script() {
            self.without_fractions(row)
        } else {
            row
        }
    }

    /// Only a number that stands alone has a fraction: without gaps, the row `1.0` is three cells.
    pub(super) fn without_fractions(self, rows: &'a [u8]) -> &'a [u8] {
        let is_gap = |c: char| c.is_ascii_whitespace() || matches!(c, ',' | '[' | ']');
        let has_gaps = |row: &str| row.trim_ascii().contains(is_gap);
        let may_have_fractions = memchr2(b'.', b'e', rows).is_some()
            && rows.iter().any(|&byte| matches!(byte, b' ' | b'\t' | b'['));
        if !may_have_fractions {
            return rows;
        }
        let mut plain = String::new();
        for row in String::from_utf8_lossy(rows).split_inclusive(['/', '\n']) {
            if !has_gaps(row) {
                plain.push_str(row);
                continue;
            }
            for piece in row.split_inclusive(is_gap) {
                let cell = piece.trim_end_matches(|c| is_gap(c) || c == '/');
                plain.push_str(without_fraction(cell).as_deref().unwrap_or(cell));
                plain.push_str(&piece[cell.len()..]);
            }
        }
        if plain.as_bytes() == rows {
            rows
        } else {
            self.arena.alloc_slice_copy(plain.as_bytes())
        }
    }
}
