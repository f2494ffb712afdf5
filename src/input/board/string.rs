//! Boards that are one string.

use crate::input::{Parser, width};
use crate::record::Value;
use crate::rules::{Error, split_rows};

impl<'a> Parser<'a> {
    pub(super) fn read_string(
        self,
        value: Value<'a>,
        rows: &mut Vec<&'a [u8]>,
    ) -> Result<(), Error> {
        let text = self.with_line_breaks(self.hold_bytes(value));
        split_rows(self.plain_row(text), rows);
        if matches!(value, Value::Text(_)) && text.trim_ascii().len() != text.len() {
            self.drop_margins(rows);
        }
        if self.syntax().is_script() || !text.contains(&b'\n') || self.is_well_formed(rows) {
            return Ok(());
        }
        rows.clear();
        split_rows(text, rows);
        self.settle_spaces(rows)
    }

    fn is_well_formed(self, rows: &[&[u8]]) -> bool {
        let syntax = self.syntax();
        let columns = rows.first().map_or(0, |row| width(row));
        let is_row = |row: &&[u8]| width(row) == columns && self.options.cells.has_only_cells(row);
        syntax.allows_shape(rows.len(), columns) && rows.iter().all(is_row)
    }

    /// Drops the spaces before the first row and after the last, unless they can be cells.
    fn drop_margins(self, rows: &mut [&'a [u8]]) {
        let syntax = self.syntax();
        let has_visible_empty = rows
            .iter()
            .any(|row| self.options.cells.has_visible_empty(row));
        match rows {
            [] => {}
            [only] => {
                let may_be_cells = syntax.is_flat_board(width(only))
                    || syntax.takes_any_shape() && !has_visible_empty;
                if !may_be_cells {
                    *only = only.trim_ascii();
                }
            }
            [first, middle @ .., last] => {
                let first_filled = width(first.trim_ascii_start());
                let last_filled = width(last.trim_ascii_end());
                let wanted = match (syntax.size, middle.first()) {
                    (Some(size), _) => size.columns,
                    (None, Some(second)) => width(second),
                    (None, None) if has_visible_empty => first_filled.max(last_filled),
                    (None, None) => width(first).min(width(last)),
                };
                let leading = width(first).saturating_sub(wanted.max(first_filled));
                let trailing = width(last).saturating_sub(wanted.max(last_filled));
                *first = &first[leading..];
                *last = &last[..last.len() - trailing];
            }
        }
    }
}
