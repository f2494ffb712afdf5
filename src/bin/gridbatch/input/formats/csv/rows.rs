//! Rows with quotes: where they end, and their fields.

use bumpalo::Bump;
use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use memchr::{memchr, memchr2};

/// Follows quotes as csv-core does, jumping from one to the next. A quote opens only at the start
/// of a field, so counting them would not find the end of a row.
pub struct Quotes {
    delimiter: u8,
    place: Place,
    /// Where the last quoted field opened, in the bytes of the last call.
    pub opened_at: usize,
    /// Text followed a closing quote, which is how a stray opening one shows.
    closed_inside_a_field: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    FieldStart,
    Unquoted,
    Quoted,
    AfterQuote,
}

impl Quotes {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            place: Place::FieldStart,
            opened_at: 0,
            closed_inside_a_field: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.place == Place::Quoted
    }

    /// Whether a quote in this row, the only one so far, took lines that it was not meant to.
    pub fn has_strayed(&self, row: &[u8]) -> bool {
        self.is_open() || self.closed_inside_a_field && row.trim_ascii_end().contains(&b'\n')
    }

    /// Steps to just after the end of the row, or over all the bytes if it is not among them.
    pub fn row_end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            if self.is_open() {
                at += memchr(b'"', &bytes[at..])? + 1;
                self.place = Place::AfterQuote;
            }
            let stop = memchr2(b'"', b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
            if let text @ [first, .., last] | text @ [first @ last] = &bytes[at..stop] {
                self.closed_inside_a_field |=
                    self.place == Place::AfterQuote && *first != self.delimiter && text != b"\r";
                self.place = if *last == self.delimiter {
                    Place::FieldStart
                } else {
                    Place::Unquoted
                };
            }
            at = stop + 1;
            match (bytes.get(stop)?, self.place) {
                (b'\n', _) => {
                    self.place = Place::FieldStart;
                    return Some(at);
                }
                (_, Place::FieldStart) => (self.place, self.opened_at) = (Place::Quoted, stop),
                (_, Place::AfterQuote) => self.place = Place::Quoted,
                _ => {}
            }
        }
    }
}

/// The trimmed fields of a row at the top of a file.
pub fn split(row: &[u8], delimiter: u8) -> Vec<String> {
    let fields = records(row, delimiter).next().unwrap_or_default();
    fields
        .iter()
        .map(|field| String::from_utf8_lossy(field).trim().to_owned())
        .collect()
}

/// Whether a CR divides what line feeds alone would make one row.
pub fn has_several_rows(row: &[u8], delimiter: u8) -> bool {
    records(row, delimiter).nth(1).is_some()
}

fn records(text: &[u8], delimiter: u8) -> impl Iterator<Item = csv::ByteRecord> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text);
    reader.into_byte_records().map_while(Result::ok)
}

/// Splits one row into unquoted fields.
pub struct Splitter {
    delimiter: u8,
    /// Built on first use, because most files have no quotes.
    parser: Option<Box<csv_core::Reader>>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            parser: None,
        }
    }

    pub fn split<'a>(&mut self, mut row: &[u8], arena: &'a Bump, fields: &mut Vec<&'a [u8]>) {
        let build = || {
            Box::new(
                ReaderBuilder::new()
                    .delimiter(self.delimiter)
                    .terminator(Terminator::Any(b'\n'))
                    .build(),
            )
        };
        let parser = self.parser.get_or_insert_with(build);
        parser.reset();
        let (mut space, mut length): (&'a mut [u8], usize) =
            (arena.alloc_slice_fill_copy(row.len() + 1, 0), 0);
        loop {
            let (result, read, written) = parser.read_field(row, &mut space[length..]);
            (row, length) = (&row[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => fields.extend(
                    space
                        .split_off_mut(..std::mem::take(&mut length))
                        .map(|field| &*field),
                ),
                ReadFieldResult::OutputFull | ReadFieldResult::End => return,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn rows_are_those_of_the_csv_crate_however_the_bytes_arrive(text in "[a,\"\n]{0,24}", step in 1..30usize) {
            let (bytes, arena) = (text.as_bytes(), Bump::new());
            let (mut quotes, mut ends, mut at) = (Quotes::new(b','), vec![0], 0);
            while at < bytes.len() {
                let piece = &bytes[at..bytes.len().min(at + step)];
                let end = quotes.row_end(piece);
                at += end.unwrap_or(piece.len());
                ends.extend((end.is_some() || at == bytes.len()).then_some(at));
            }
            let split = |row: &[usize]| {
                let mut fields = Vec::new();
                Splitter::new(b',').split(&bytes[row[0]..row[1]], &arena, &mut fields);
                csv::ByteRecord::from(fields)
            };
            let ours: Vec<_> = ends.windows(2).map(split).filter(|row| !row.is_empty()).collect();
            let mut theirs = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(bytes);
            prop_assert_eq!(ours, theirs.byte_records().map(Result::unwrap).collect::<Vec<_>>());
        }
    }
}
