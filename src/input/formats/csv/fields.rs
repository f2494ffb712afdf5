//! Splits one row into its fields.

use std::cell::RefCell;
use std::collections::BTreeMap;

use bumpalo::Bump;
use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::input::lines::{is_blank, without_byte_order_mark, without_end};

#[derive(Clone, Copy)]
pub struct CsvField<'a> {
    /// The field as it stands in the row, with any quotes.
    pub written: &'a [u8],
    /// The content. It is a slice of `written`, unless that has doubled or stray quotes.
    pub text: &'a [u8],
}

impl<'a> CsvField<'a> {
    fn new(written: &'a [u8], unquoted: &[u8], arena: &'a Bump) -> Self {
        // Unquoting drops nothing but quotes, so the length tells how many there were.
        let text = match written {
            _ if written.len() == unquoted.len() => written,
            [b'"', inside @ .., b'"'] if inside == unquoted => inside,
            _ => arena.alloc_slice_copy(unquoted),
        };
        Self { written, text }
    }

    pub fn unquoted(text: &'a [u8]) -> Self {
        Self {
            written: text,
            text,
        }
    }

    pub fn trimmed_text(&self) -> String {
        String::from_utf8_lossy(self.text).trim().to_owned()
    }

    pub fn is_filled(&self) -> bool {
        !is_blank(self.text)
    }
}

thread_local! {
    /// A parser for each delimiter. Building one takes as long as hundreds of rows, so it outlives
    /// its chunk.
    static PARSERS: RefCell<BTreeMap<u8, csv_core::Reader>> = RefCell::default();
}

pub struct Splitter {
    delimiter: u8,
    unquoted: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            unquoted: Vec::new(),
        }
    }

    /// Splits a row that has no line end.
    pub fn split<'a>(&mut self, row: &'a [u8], arena: &'a Bump, fields: &mut Vec<CsvField<'a>>) {
        let row = without_byte_order_mark(row);
        if !row.contains(&b'"') {
            let texts = row.split(|&byte| byte == self.delimiter);
            return fields.extend(texts.map(CsvField::unquoted));
        }
        PARSERS.with_borrow_mut(|parsers| {
            let parser = parsers.entry(self.delimiter).or_insert_with(|| {
                ReaderBuilder::new()
                    .delimiter(self.delimiter)
                    .terminator(Terminator::Any(b'\n'))
                    .build()
            });
            self.split_quoted(parser, row, arena, fields);
        });
    }

    fn split_quoted<'a>(
        &mut self,
        parser: &mut csv_core::Reader,
        mut rest: &'a [u8],
        arena: &'a Bump,
        fields: &mut Vec<CsvField<'a>>,
    ) {
        parser.reset();
        self.unquoted
            .resize(self.unquoted.len().max(rest.len() + 1), 0);
        loop {
            rest = without_spaces_before_quote(rest, self.delimiter);
            let (result, read, written) = parser.read_field(rest, &mut self.unquoted);
            let unquoted = &self.unquoted[..written];
            if result != (ReadFieldResult::Field { record_end: false }) {
                return fields.push(CsvField::new(rest, unquoted, arena));
            }
            let without_delimiter = &rest[..read - 1];
            fields.push(CsvField::new(without_delimiter, unquoted, arena));
            rest = &rest[read..];
        }
    }
}

/// People put a space after the separator, also where a quote follows it.
fn without_spaces_before_quote(field: &[u8], delimiter: u8) -> &[u8] {
    match field.iter().position(|&byte| byte != b' ') {
        Some(start) if field[start] == b'"' && delimiter != b' ' => &field[start..],
        _ => field,
    }
}

/// The trimmed fields of a row at the top of a file.
pub fn split_top_row(row: &[u8], delimiter: u8) -> Vec<String> {
    let row = without_end(&row[..first_row_length(row, delimiter)]);
    if row.is_empty() {
        return Vec::new();
    }
    let arena = Bump::new();
    let mut fields = Vec::new();
    Splitter::new(delimiter).split(row, &arena, &mut fields);
    fields.iter().map(CsvField::trimmed_text).collect()
}

/// Whether a CR divides what line feeds alone would make one row.
pub fn has_several_rows(row: &[u8], delimiter: u8) -> bool {
    !is_blank(&row[first_row_length(row, delimiter)..])
}

/// The length of the text up to the first CR that ends a row, if there is one.
fn first_row_length(text: &[u8], delimiter: u8) -> usize {
    if !without_end(text).contains(&b'\r') {
        return text.len();
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .from_reader(text);
    match reader.read_byte_record(&mut csv::ByteRecord::new()) {
        Ok(true) => reader.position().byte() as usize,
        _ => text.len(),
    }
}
