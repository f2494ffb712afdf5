//! A board that is the value of a field, or the rows of a text record.

use std::ops::Range;

use memchr::memchr2;

use super::axes::{label_bytes, refuse_axes};
use super::typed::{is_spaced_board, without_spaces};
use crate::input::{FastPathMode, Parser, invalid, width};
use crate::record::json::Items;
use crate::record::masks::{find_any, find_between, may_have};
use crate::record::{Record, Value, excerpt, without_fraction};
use crate::rules::{Error, split_rows};

impl<'a> Parser<'a> {
    /// Reads a board that is a JSON value or one string.
    pub fn read_board(self, value: Value<'a>, record: &mut Record<'a>) {
        record.has_board = !value.is_null();
        if record.has_board
            && let Err(error) = self.read_rows(value, record)
        {
            record.fail(error);
        }
    }

    /// Turns the lines of a text record, which are in `record.rows`, into its board. `span` of the `chunk` holds them all.
    pub fn read_lines(self, chunk: &[u8], span: Range<usize>, record: &mut Record<'a>) {
        record.has_board = true;
        if let Some(name) = self.options.names.kept_as(self.syntax().board_name) {
            let json = self.arena.alloc_str(&record.rows_as_json());
            record.kept.push((name, Value::Json(json.as_bytes())));
        }
        if self.are_rows_as_they_stand(chunk, span.clone()) {
            return;
        }
        let read = if let Some(items) = self.printed_list(&record.rows) {
            record.rows.clear();
            self.read_array(items, &mut record.rows)
        } else if let [only] = record.rows[..]
            && only.contains(&b'/')
        {
            record.rows.clear();
            self.read_rows(Value::Text(only), record)
        } else {
            self.read_typed(may_have(chunk, span, label_bytes), record)
        };
        if let Err(error) = read {
            record.fail(error);
        }
    }

    /// Whether lines have nothing that could be a gap, a bracket or a second row, on a board that is never padded.
    fn are_rows_as_they_stand(self, chunk: &[u8], span: Range<usize>) -> bool {
        let special = |block: &_| find_any(block, *b" \t\x0c|/[") | find_between(block, 0x80, 0xff);
        self.options.fast_path != FastPathMode::Plainest
            && self.syntax().takes_any_shape()
            && self.takes_rows_as_they_stand()
            && !may_have(chunk, span, special)
    }

    fn read_typed(self, may_have_labels: bool, record: &mut Record<'a>) -> Result<(), Error> {
        if self.options.has_axes {
            return self.read_axes(record);
        }
        if may_have_labels {
            refuse_axes(&record.rows)?;
        }
        self.settle_spaces(&mut record.rows)
    }

    /// The list that some lines are, as numpy prints one with a row on each.
    fn printed_list(self, lines: &[&[u8]]) -> Option<Items<'a>> {
        if !lines.first()?.trim_ascii_start().starts_with(b"[") {
            return None;
        }
        self.list(Value::Text(
            self.arena.alloc_slice_copy(&lines.join(&b'\n')),
        ))
    }

    fn read_rows(self, value: Value<'a>, record: &mut Record<'a>) -> Result<(), Error> {
        let rows = &mut record.rows;
        if self.options.has_axes {
            match self.list(value) {
                Some(lines) => rows.extend(lines.map(|line| self.hold_bytes(Value::Json(line)))),
                None => split_rows(self.with_line_breaks(self.hold_bytes(value)), rows),
            }
            return self.read_axes(record);
        }
        let is_array = matches!(value, Value::Json([b'[', ..]));
        match (self.list(value), value) {
            (Some(items), _) if is_array || !self.is_one_row(items.clone()) => {
                self.read_array(items, rows)?;
                // Where digits are cells, the fast path takes such rows as they stand.
                if self.syntax().has_digits() {
                    Ok(())
                } else {
                    refuse_axes(rows)
                }
            }
            (_, Value::Text(_) | Value::Json([b'"', ..])) => self.read_string(value, rows),
            (_, Value::Json(_)) => {
                let found = excerpt(&value.text());
                Err(invalid(format!(
                    "the board is {found}, not an array or a string"
                )))
            }
        }
    }

    /// In a string, the row of a field may be written as a list of numbers.
    fn is_one_row(self, mut items: Items<'_>) -> bool {
        self.syntax().has_number_cells() && !matches!(items.next(), Some([b'[' | b'"', ..]))
    }

    /// Rows in the rules' spelling: with the cells of `--symbols` replaced, and `1` for `1.0`.
    pub(super) fn plain_row(self, row: &'a [u8]) -> &'a [u8] {
        let row = self.map_symbols(row);
        if self.syntax().has_number_cells() {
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

    fn read_string(self, value: Value<'a>, rows: &mut Vec<&'a [u8]>) -> Result<(), Error> {
        let text = self.with_line_breaks(self.hold_bytes(value));
        split_rows(self.plain_row(text), rows);
        let has_lines = text.contains(&b'\n');
        if has_lines {
            refuse_axes(rows)?;
        }
        if matches!(value, Value::Text(_)) && text.trim_ascii().len() != text.len() {
            self.drop_margins(rows);
        }
        if let [only] = &mut rows[..]
            && is_spaced_board(only, self.syntax())
        {
            *only = without_spaces(only, self.arena);
        }
        if self.syntax().has_number_cells() || !has_lines || self.is_well_formed(rows) {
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
