//! Where the rows of a table end, which depends on its quotes.

use std::sync::Arc;

use memchr::{memchr, memchr2, memrchr};

use super::arff::LaterHeaders;
use super::table::{Dialect, Table};
use crate::input::lines::WhichEnd;
use crate::record::masks::{self, BLOCK};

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

/// Follows quotes as csv-core does, jumping from one to the next. A quote opens only at the start
/// of a field or after spaces there, so counting them would not find the end of a row.
pub struct Quotes {
    delimiter: u8,
    place: QuoteState,
    /// Where the last quoted field opened, in the bytes of the last call.
    pub opened_at: usize,
    /// Text followed a closing quote, which is how a stray opening one shows.
    has_closed_inside_a_field: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum QuoteState {
    FieldStart,
    Unquoted,
    Quoted,
    AfterQuote,
}

impl Quotes {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            place: QuoteState::FieldStart,
            opened_at: 0,
            has_closed_inside_a_field: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.place == QuoteState::Quoted
    }

    /// Whether a quote in this row, the only one so far, took lines that it was not meant to.
    pub fn has_strayed(&self, row: &[u8]) -> bool {
        self.is_open() || self.has_closed_inside_a_field && row.trim_ascii_end().contains(&b'\n')
    }

    /// Steps to just after the end of the row, or over all the bytes if it is not among them.
    pub fn row_end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            if self.is_open() {
                at += memchr(b'"', &bytes[at..])? + 1;
                self.place = QuoteState::AfterQuote;
            }
            let stop = memchr2(b'"', b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
            self.pass_unquoted(&bytes[at..stop]);
            at = stop + 1;
            match (bytes.get(stop)?, self.place) {
                (b'\n', _) => {
                    self.place = QuoteState::FieldStart;
                    return Some(at);
                }
                (_, QuoteState::FieldStart) => {
                    self.place = QuoteState::Quoted;
                    self.opened_at = stop;
                }
                // Two quotes stand for one.
                (_, QuoteState::AfterQuote) => self.place = QuoteState::Quoted,
                _ => {}
            }
        }
    }

    /// The length of some whole rows at the start, found a block at a time. That works for as long
    /// as every other quote starts a field or doubles the one before.
    pub fn regular_rows(&self, bytes: &[u8]) -> usize {
        if memchr(b'"', bytes).is_none() {
            return memrchr(b'\n', bytes).map_or(0, |last| last + 1);
        }
        let mut length = 0;
        let mut is_quoted = false;
        let mut may_open = true;
        let (blocks, _) = bytes.as_chunks::<BLOCK>();
        for (index, block) in blocks.iter().enumerate() {
            let quotes = masks::find_any(block, [b'"']);
            let line_breaks = masks::find_any(block, [b'\n']);
            let quoted = masks::quoted(quotes, is_quoted);
            let before_openings = masks::find_any(block, [self.delimiter]) | line_breaks | quotes;
            if quotes & quoted & !(before_openings << 1 | u64::from(may_open)) != 0 {
                break;
            }
            if let Some(last) = (line_breaks & !quoted).checked_ilog2() {
                length = index * BLOCK + last as usize + 1;
            }
            is_quoted = masks::has_last(quoted);
            may_open = masks::has_last(before_openings);
        }
        length
    }

    fn pass_unquoted(&mut self, text: &[u8]) {
        let Some(&first) = text.first() else {
            return;
        };
        if self.place == QuoteState::AfterQuote && first != self.delimiter && text != b"\r" {
            self.has_closed_inside_a_field = true;
        }
        let last = text
            .iter()
            .rfind(|&&byte| byte != b' ' || byte == self.delimiter);
        self.place = match last {
            Some(&last) if last == self.delimiter => QuoteState::FieldStart,
            None if self.place == QuoteState::FieldStart => QuoteState::FieldStart,
            _ => QuoteState::Unquoted,
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(bytes: &[u8]) -> Vec<csv::ByteRecord> {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_reader(bytes);
        reader.into_byte_records().map(Result::unwrap).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn rows_are_those_of_the_csv_crate_however_the_bytes_arrive(text in "([,\"\n]|a{1,9}){0,20}", step in 1..30usize) {
            let bytes = text.as_bytes();
            let mut quotes = Quotes::new(b',');
            let mut rows = Vec::new();
            let mut start = 0;
            let mut at = 0;
            while at < bytes.len() {
                let piece = &bytes[at..bytes.len().min(at + step)];
                let end = quotes.row_end(piece);
                at += end.unwrap_or(piece.len());
                if end.is_some() || at == bytes.len() {
                    let row = parse(&bytes[start..at]);
                    prop_assert!(row.len() <= 1);
                    rows.extend(row);
                    start = at;
                }
            }
            prop_assert_eq!(rows, parse(bytes));
        }

        #[test]
        fn regular_rows_end_where_a_row_does(text in "((a|\"(a|\"\"|\n|,){0,9}\")[,\n]){0,60}\"?[a,\"\n]{0,80}") {
            let mut quotes = Quotes::new(b',');
            let length = quotes.regular_rows(text.as_bytes());
            let mut end = 0;
            while end < length {
                end += quotes.row_end(&text.as_bytes()[end..]).unwrap();
            }
            prop_assert_eq!(end, length);
        }
    }
}
