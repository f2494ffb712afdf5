//! A teacher's own table, in which only the marks may change.
//!
//! A platform may refuse its own file if that comes back with other quotes or line ends. So the rows
//! are not written again: each mark takes the place of its field among the bytes of the file.

use std::io::Read;
use std::ops::Range;

use anyhow::{bail, ensure};
use csv::{ByteRecord, ReaderBuilder};
use csv_core::ReadFieldResult;
use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::input::DELIMITERS;
use crate::record::excerpt;

/// The header may stand below a title, or below Excel's `sep=;`.
const MAX_ROWS_TO_HEADER: usize = 5;

pub struct Table {
    /// The file's content. It is UTF-8, unless the file is in an old code page.
    text: Vec<u8>,
    /// The byte order, if the file is in UTF-16.
    utf16: Option<fn(u16) -> [u8; 2]>,
    delimiter: u8,
    pub header: Row,
    /// The index of the column for the marks.
    pub column: usize,
    /// The rows below the header.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// The row's number, from 1, not counting empty lines.
    pub number: usize,
    /// The row's fields, in the form that [`comparable`] gives.
    pub fields: Vec<String>,
    start: usize,
}

/// A name or a value without what people cannot see or do not mind: its Unicode form, its letter case
/// and its spacing.
pub fn comparable(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").to_lowercase().nfc().collect()
}

impl Table {
    /// Reads a table that has a column of this name.
    pub fn read(bytes: &[u8], column: &str) -> anyhow::Result<Self> {
        let mut text = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(false);
        decoder.build(bytes).read_to_end(&mut text)?;

        let (delimiter, header_index) = find_header(&text, column)?;
        let mut rows = Vec::new();
        for (number, record) in (1..).zip(records(&text, delimiter)).skip(header_index) {
            rows.push(Row {
                number,
                fields: fields_of(&record),
                start: record
                    .position()
                    .map_or(0, |position| position.byte() as usize),
            });
        }
        let header = rows.remove(0);
        let wanted = comparable(column);
        let indices = (0..header.fields.len()).filter(|&index| header.fields[index] == wanted);
        let indices: Vec<usize> = indices.collect();
        ensure!(
            indices.len() == 1,
            "{} columns are called {column:?}; rename one",
            indices.len()
        );
        Ok(Self {
            text,
            utf16: match bytes {
                [0xff, 0xfe, ..] => Some(u16::to_le_bytes),
                [0xfe, 0xff, ..] => Some(u16::to_be_bytes),
                _ => None,
            },
            delimiter,
            header,
            column: indices[0],
            rows,
        })
    }

    /// A hint about the file's encoding, for a message that says that a name was not found.
    pub fn hint(&self) -> &'static str {
        encoding_hint(&self.text)
    }

    /// Fails for a row that seems damaged, since the mark might then replace the wrong field.
    pub fn check_row(&self, row: &Row) -> anyhow::Result<()> {
        let (number, width) = (row.number, self.header.fields.len());
        ensure!(
            row.fields.iter().skip(width).all(String::is_empty),
            "row {number} has more fields than the header; a field with a separator in it needs quotes"
        );
        ensure!(
            !self.text[self.span_of_mark(row)]
                .iter()
                .any(|byte| b"\r\n".contains(byte)),
            "in row {number}, the field for the mark has a line break; a quote may be missing"
        );
        Ok(())
    }

    /// The file with a mark in each of these rows, which are given by their indices.
    pub fn with_marks(&self, mut marks: Vec<(usize, String)>) -> Vec<u8> {
        marks.sort();
        let mut out = Vec::new();
        let mut copied = 0;
        for (index, mark) in marks {
            let row = &self.rows[index];
            let span = self.span_of_mark(row);
            let missing_fields = (self.column + 1).saturating_sub(row.fields.len());
            out.extend(&self.text[copied..span.start]);
            out.extend(vec![self.delimiter; missing_fields]);
            out.extend(mark.as_bytes());
            copied = span.end;
        }
        out.extend(&self.text[copied..]);
        match self.utf16 {
            Some(bytes_of) => {
                // Only UTF-8 has kept its byte order mark through the decoder.
                let text = format!("\u{feff}{}", String::from_utf8_lossy(&out));
                text.encode_utf16().flat_map(bytes_of).collect()
            }
            None => out,
        }
    }

    /// Where the field for the mark is written, with its quotes. In a row that is too short, it is
    /// the empty span at the row's end.
    fn span_of_mark(&self, row: &Row) -> Range<usize> {
        let mut reader = csv_core::ReaderBuilder::new()
            .delimiter(self.delimiter)
            .build();
        let gap = self.text[row.start..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte));
        let mut at = row.start + gap.count();
        let (mut start, mut index) = (at, 0);
        loop {
            let (result, length, _) = reader.read_field(&self.text[at..], &mut [0; 256]);
            at += length;
            if let ReadFieldResult::Field { record_end } = result {
                // The last byte that was read ends the field, unless the file has ended it.
                let end = at - length.min(1);
                match index == self.column {
                    true => return start..end,
                    false if record_end => return end..end,
                    false => (start, index) = (at, index + 1),
                }
            }
        }
    }
}

fn records(text: &[u8], delimiter: u8) -> impl Iterator<Item = ByteRecord> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    // Bytes in memory, in rows of any length, are never an error.
    builder.from_reader(text).into_byte_records().flatten()
}

fn fields_of(record: &ByteRecord) -> Vec<String> {
    let texts = record.iter().map(String::from_utf8_lossy);
    texts.map(|text| comparable(&text)).collect()
}

/// The delimiter, and the index of the first row that has the column beside another.
fn find_header(text: &[u8], column: &str) -> anyhow::Result<(u8, usize)> {
    let mut candidates = Vec::new();
    for delimiter in DELIMITERS {
        let top = records(text, delimiter)
            .take(MAX_ROWS_TO_HEADER)
            .enumerate();
        candidates.extend(top.map(|(index, record)| (delimiter, index, record)));
    }
    candidates.retain(|(.., record)| record.len() > 1 && !record[0].starts_with(b"sep="));
    candidates.sort_by_key(|(_, index, record)| (*index, std::cmp::Reverse(record.len())));
    let wanted = comparable(column);
    let found = candidates
        .iter()
        .find(|(.., record)| fields_of(record).contains(&wanted));
    match (found, candidates.first()) {
        (Some(&(delimiter, index, _)), _) => Ok((delimiter, index)),
        _ if text.contains(&0) => bail!("it is not text; save the spreadsheet as CSV"),
        (None, None) => bail!("it has no header with several columns"),
        (None, Some((.., header))) => {
            let names = header
                .iter()
                .map(|name| format!("{:?}", String::from_utf8_lossy(name)));
            let (names, hint) = (Vec::from_iter(names).join(", "), encoding_hint(text));
            bail!(
                "no column is called {}; the columns are {names}{hint}",
                excerpt(column)
            )
        }
    }
}

fn encoding_hint(text: &[u8]) -> &'static str {
    match str::from_utf8(text) {
        Ok(_) => "",
        Err(_) => "; the file is not in UTF-8, so its accents cannot be read: save it as CSV UTF-8",
    }
}
