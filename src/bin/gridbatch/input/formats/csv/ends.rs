//! Where the rows of a table end.

use std::sync::Arc;

use super::header::may_have_wrong_cells;
use super::quotes::Quotes;
use super::table::{Dialect, Table};
use crate::console::Notice;
use crate::input::formats::which::WhichEnd;
use crate::input::lines::lines;
use crate::input::options::ReadOptions;

pub struct Ends {
    pub table: Arc<Table>,
    quotes: Quotes,
    has_seen_a_row: bool,
}

impl Ends {
    pub fn new(table: Table) -> Self {
        Self {
            quotes: Quotes::new(table.delimiter),
            table: Arc::new(table),
            has_seen_a_row: false,
        }
    }

    pub fn find(&mut self, bytes: &[u8], from: usize, which: WhichEnd) -> Option<usize> {
        if self.table.dialect == Dialect::Arff {
            return which.among_lines(bytes, from, Some);
        }
        let mut end = from + self.quotes.row_end(&bytes[from..])?;
        if which == WhichEnd::Last {
            end += self.quotes.regular_rows(&bytes[end..]);
            while let Some(length) = self.quotes.row_end(&bytes[end..]) {
                end += length;
            }
        }
        Some(end)
    }

    pub fn pass(&mut self, bytes: &[u8], options: &ReadOptions, notices: &mut Vec<Notice>) {
        if !self.has_seen_a_row
            && self.table.cells.is_some()
            && let Some(row) = lines(bytes)
                .map(|line| self.table.split_top_row(line))
                .find(|fields| !fields.is_empty())
        {
            self.has_seen_a_row = true;
            if may_have_wrong_cells(&self.table, &row, options) {
                notices.push(Notice::Note(self.table.describe_cell_columns()));
            }
        }
    }
}
