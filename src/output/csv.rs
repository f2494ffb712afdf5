//! Tables with commas or tabs, safe to open in a spreadsheet.

use super::format::{Format, harmless_text};
use super::json;
use super::page::PageLine;
use super::picture::put_picture;
use super::pieces::{ByteSet, put_joined, put_moves, put_number, put_positions};
use crate::record::{Datum, Fields, Out, Picture, Report, TextGrid, Value};

#[derive(Clone, Copy)]
pub struct Csv {
    delimiter: u8,
}

impl Format for Csv {
    const END: &[u8] = b"\n";

    fn opening(self, file: Option<&str>) -> Vec<u8> {
        let mut opening = Vec::new();
        if let Some(file) = file {
            put_input(&mut opening, Value::Text(file.as_bytes()));
            opening.push(self.delimiter);
        }
        opening
    }

    #[inline]
    fn put_id(self, id: Option<Value<'_>>, out: &mut Vec<u8>) {
        self.columns(out).put("id", id.map(Datum::Input));
    }

    #[inline(always)]
    fn copy_id(self, id: Option<Value<'_>>, line: &mut PageLine<'_>) -> Option<()> {
        line.put(&[self.delimiter])?;
        match id {
            None => Some(()),
            Some(id) => line.put(harmless_text(id)?),
        }
    }

    #[inline]
    fn put_report(self, report: &impl Report, out: &mut impl Out) {
        report.describe(&mut self.columns(out));
    }

    #[inline]
    fn put_kept<'a>(
        self,
        fields: impl Iterator<Item = (&'a str, Option<Value<'a>>)>,
        out: &mut Vec<u8>,
    ) {
        for (_, value) in fields {
            self.columns(out).put("input", value.map(Datum::Input));
        }
    }
}

impl Csv {
    pub const COMMAS: Self = Self { delimiter: b',' };
    pub const TABS: Self = Self { delimiter: b'\t' };

    /// A whole row of our own text, such as a header.
    pub fn row(self, fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
        let mut line = Vec::new();
        put_joined(&mut line, fields, &[self.delimiter], |line, field| {
            put_field(line, field.as_ref())
        });
        line.push(b'\n');
        line
    }

    /// Puts a row whose fields are put by `fill`, which puts at least one.
    #[cfg(feature = "cli")]
    pub fn put_row(self, out: &mut Vec<u8>, fill: impl FnOnce(&mut Columns<'_, Vec<u8>>)) {
        let first_delimiter = out.len();
        fill(&mut self.columns(out));
        out.remove(first_delimiter);
        out.push(b'\n');
    }

    #[inline]
    fn columns<O>(self, out: &mut O) -> Columns<'_, O> {
        Columns {
            out,
            delimiter: self.delimiter,
        }
    }
}

/// Puts a field for each key, after a delimiter.
pub struct Columns<'o, O> {
    out: &'o mut O,
    delimiter: u8,
}

impl<O: Out> Fields for Columns<'_, O> {
    /// Inlined, so that the kind of the value is a constant.
    #[inline(always)]
    fn put(&mut self, _: &'static str, datum: Option<Datum<'_>>) {
        let out = self.out.bytes();
        out.push(self.delimiter);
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
    let mut buffer = [0; char::MAX.len_utf8()];
    let empty = match picture.empty_cell() {
        '"' => "\"\"",
        other => other.encode_utf8(&mut buffer),
    };
    let is_quoted = needs_quotes(empty.as_bytes());
    out.bytes().extend(is_quoted.then_some(b'"'));
    put_picture(out, picture, empty.as_bytes(), b"/");
    out.bytes().extend(is_quoted.then_some(b'"'));
}

/// Coordinates are written as the readers take them, and anything else as JSON.
fn put_compound(out: &mut Vec<u8>, datum: Datum<'_>) {
    let start = out.len();
    match datum {
        Datum::Position(at) => put_positions(out, &[at], b";"),
        Datum::Positions(cells) => put_positions(out, cells, b";"),
        Datum::Moves(moves) => put_moves(out, moves.iter().copied(), b";"),
        _ => json::put_datum(out, datum),
    }
    quote_from(out, start);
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
#[cfg(feature = "cli")]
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
    static SPECIAL: ByteSet = ByteSet::of(b",\"\r\n;\t");
    SPECIAL.has_any_of(field)
}

#[inline]
fn put_field(out: &mut Vec<u8>, field: &[u8]) {
    let start = out.len();
    out.extend_from_slice(field);
    quote_from(out, start);
}

/// Puts quotes around the field that starts there, if it needs them.
fn quote_from(out: &mut Vec<u8>, start: usize) {
    if !needs_quotes(&out[start..]) {
        return;
    }
    if out[start..].contains(&b'"') {
        let field = out.split_off(start);
        out.resize(start + 2 * field.len(), 0);
        let (_, _, written) = csv_core::quote(&field, &mut out[start..], b'"', b'\\', true);
        out.truncate(start + written);
    }
    out.insert(start, b'"');
    out.push(b'"');
}
