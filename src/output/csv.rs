//! CSV, safe to open in a spreadsheet.

use super::json;
use super::memo::{Opening, ResultMemo};
use super::options::{EncodeOptions, Head};
use super::picture::put_picture;
use super::pieces::{put_joined, put_moves, put_number, put_positions};
use crate::record::{Datum, Fields, Out, Picture, Report, TextGrid, Value};

#[derive(Clone)]
pub struct Encoder {
    options: EncodeOptions,
    opening: Opening,
    memo: ResultMemo,
}

impl Encoder {
    pub fn new(options: EncodeOptions) -> Self {
        Self {
            options,
            opening: Opening::default(),
            memo: ResultMemo::default(),
        }
    }

    pub fn header(&self, keys: &[&str]) -> Vec<u8> {
        let head: &[&str] = if self.options.with_file {
            &["file", "line", "id"]
        } else {
            &["line", "id"]
        };
        let own = head.iter().chain(keys).map(|key| key.to_string());
        let kept = self
            .options
            .kept
            .iter()
            .flatten()
            .map(|name| format!("input.{name}"));
        row(own.chain(kept))
    }

    pub fn begin(&mut self, file: &str) {
        let mut opening = Vec::new();
        if self.options.with_file {
            put_input(&mut opening, Value::Text(file.as_bytes()));
            opening.push(b',');
        }
        self.opening = Opening::new(opening, self.options.uses_memos);
    }

    /// Not inlined, which keeps the loop for JSON small.
    #[inline(never)]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        self.opening.put(head.line, out.bytes());
        Columns { out }.put("id", head.id.map(Datum::Input));
        match report.memo_key().filter(|_| self.options.uses_memos) {
            Some(key) => self.memo.put(key, out.bytes(), |out| {
                report.describe(&mut Columns { out })
            }),
            None => report.describe(&mut Columns { out }),
        }
        if let Some(names) = &self.options.kept {
            for (_, value) in head.kept_fields(names) {
                Columns { out }.put("input", value.map(Datum::Input));
            }
        }
        out.bytes().push(b'\n');
    }
}

/// A whole row of our own text.
pub fn row(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut line = Vec::new();
    put_joined(&mut line, fields, b",", |line, field| {
        put_field(line, field.as_ref())
    });
    line.push(b'\n');
    line
}

/// Puts a row whose fields are put by `fill`, which puts at least one.
pub fn put_row(out: &mut Vec<u8>, fill: impl FnOnce(&mut Columns<'_, Vec<u8>>)) {
    let first_comma = out.len();
    fill(&mut Columns { out });
    out.remove(first_comma);
    out.push(b'\n');
}

/// Puts a field for each key, after a comma.
pub struct Columns<'o, O> {
    out: &'o mut O,
}

impl<O: Out> Fields for Columns<'_, O> {
    fn put(&mut self, _: &'static str, datum: Option<Datum<'_>>) {
        let out = self.out.bytes();
        out.push(b',');
        match datum {
            None => {}
            Some(Datum::Number(number)) => put_number(out, number),
            Some(Datum::Word(word)) => put_field(out, word.as_bytes()),
            Some(Datum::Input(value)) => put_input(out, value),
            Some(Datum::Rows(grid)) => put_rows(out, grid),
            Some(Datum::Figure(figure)) if let Some(grid) = figure.as_rows() => {
                put_rows(out, &grid)
            }
            Some(Datum::Picture(picture)) => put_picture_rows(self.out, picture),
            Some(datum) => put_compound(out, datum),
        }
    }
}

fn put_rows(out: &mut Vec<u8>, grid: &TextGrid) {
    put_joined(out, grid.rows(), b"/", |out, row| {
        out.extend_from_slice(row)
    });
}

fn put_picture_rows(out: &mut impl Out, picture: &dyn Picture) {
    let empty = picture.empty_cell().to_string().replace('"', "\"\"");
    let quote: &[u8] = if needs_quotes(empty.as_bytes()) {
        b"\""
    } else {
        b""
    };
    out.bytes().extend_from_slice(quote);
    put_picture(out, picture, empty.as_bytes(), b"/");
    out.bytes().extend_from_slice(quote);
}

/// Coordinates are written as the readers take them, and anything else as JSON.
fn put_compound(out: &mut Vec<u8>, datum: Datum<'_>) {
    let mut field = Vec::new();
    match datum {
        Datum::Position(at) => put_positions(&mut field, &[at], b";"),
        Datum::Positions(cells) => put_positions(&mut field, cells, b";"),
        Datum::Moves(moves) => put_moves(&mut field, moves.iter().copied(), b";"),
        _ => json::put_datum(&mut field, datum),
    }
    put_field(out, &field);
}

/// Puts text from the input, with a `'` before what a spreadsheet would run as a formula.
fn put_input(out: &mut Vec<u8>, value: Value<'_>) {
    if value.is_null() {
        return;
    }
    let text = value.text();
    let is_number = || text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    if starts_a_formula(&text) && !is_number() {
        put_field(out, format!("'{text}").as_bytes());
    } else {
        put_field(out, text.as_bytes());
    }
}

/// The text that [`put_input`] was given for a field.
pub fn without_formula_guard(field: &str) -> &str {
    let guarded = field
        .strip_prefix('\'')
        .filter(|text| starts_a_formula(text));
    guarded.unwrap_or(field)
}

fn starts_a_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Spreadsheets in some locales split at `;` or a tab, which would let a formula start a cell.
fn needs_quotes(field: &[u8]) -> bool {
    field
        .iter()
        .any(|byte| matches!(byte, b',' | b'"' | b'\r' | b'\n' | b';' | b'\t'))
}

fn put_field(out: &mut Vec<u8>, field: &[u8]) {
    if !needs_quotes(field) {
        return out.extend_from_slice(field);
    }
    out.push(b'"');
    let start = out.len();
    out.resize(start + 2 * field.len(), 0);
    let (_, _, written) = csv_core::quote(field, &mut out[start..], b'"', b'\\', true);
    out.truncate(start + written);
    out.push(b'"');
}
