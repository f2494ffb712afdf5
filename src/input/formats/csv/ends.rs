//! Where the rows of a table end.

use std::sync::Arc;

use super::arff::LaterHeaders;
use super::quotes::Quotes;
use super::table::{Dialect, Table};
use crate::input::formats::which::WhichEnd;

pub struct Ends {
    pub table: Arc<Table>,
    quotes: Quotes,
    later_headers: LaterHeaders,
}

impl Ends {
    pub fn new(table: Table) -> Self {
        Self {
            quotes: Quotes::new(table.delimiter),
            table: Arc::new(table),
            later_headers: LaterHeaders::default(),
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

    /// Where a header of ARFF departs from the first. It takes several lines, so no worker could tell.
    pub fn find_other_header(&mut self, bytes: &[u8]) -> Option<usize> {
        match self.table.dialect {
            Dialect::Arff => self.later_headers.find_departure(bytes, &self.table.names),
            Dialect::Csv => None,
        }
    }
}
