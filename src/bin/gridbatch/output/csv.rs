//! CSV, safe to open in a spreadsheet.

use super::memo::{Memo, Opening};
use super::{Head, Out, Shape, cells, json, put_joined, put_number};
use crate::model::{Datum, Fields, Report, Value};

#[derive(Clone)]
pub struct Encoder {
    shape: Shape,
    opening: Opening,
    memo: Memo,
}

impl Encoder {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            opening: Opening::new(Vec::new()),
            memo: Memo::default(),
        }
    }

    pub fn header(&self, keys: &[&str]) -> Vec<u8> {
        let own = ["file", "line", "id"]
            .iter()
            .skip(usize::from(!self.shape.with_file))
            .chain(keys)
            .map(|key| key.to_string());
        header(
            own.chain(
                self.shape
                    .kept
                    .iter()
                    .flatten()
                    .map(|name| format!("input.{name}")),
            ),
        )
    }

    pub fn begin(&mut self, file: &str) {
        let mut opening = Vec::new();
        if self.shape.with_file {
            put_input(&mut opening, Value::Text(file.as_bytes()));
            opening.push(b',');
        }
        self.opening = Opening::new(opening);
    }

    #[inline(never)]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        self.opening.put(head.line, out.bytes());
        Columns(out).put("id", head.id.map(Datum::Input));
        match report.memo() {
            Some(key) => self.memo.put(key, out.bytes(), |bytes| {
                report.describe(&mut Columns(bytes))
            }),
            None => report.describe(&mut Columns(out)),
        }
        for (_, value) in self.shape.kept_fields(head) {
            Columns(out).put("input", value.map(Datum::Input));
        }
        out.bytes().push(b'\n');
    }
}

pub fn header(names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut line = Vec::new();
    put_joined(&mut line, names, b",", |line, name| {
        put_field(line, name.as_ref())
    });
    line.push(b'\n');
    line
}

/// Puts a field for each key, after a comma.
pub struct Columns<'o, O>(pub &'o mut O);

impl<O: Out> Fields for Columns<'_, O> {
    fn put(&mut self, _: &'static str, datum: Option<Datum<'_>>) {
        let out = self.0.bytes();
        out.push(b',');
        match datum {
            None => {}
            Some(Datum::Number(number)) => put_number(out, number),
            Some(Datum::Word(word)) => put_field(out, word.as_bytes()),
            Some(Datum::Input(value)) => put_input(out, value),
            Some(Datum::Rows(sketch)) => put_joined(out, sketch.rows(), b"/", |out, row| {
                out.extend_from_slice(row)
            }),
            Some(Datum::Field(field)) if cells::fits_in_rows(field) => {
                cells::put_field(out, field, b"/")
            }
            Some(Datum::Annotated(garden, empty)) => {
                let cell = empty.to_string().replace('"', "\"\"");
                let quote = needs_quotes(cell.as_bytes()).then_some(b'"');
                out.extend(quote);
                cells::put_annotated(self.0, garden, cell.as_bytes(), b"/");
                self.0.bytes().extend(quote);
            }
            Some(datum) => {
                let mut field = Vec::new();
                match datum {
                    Datum::Position(_) | Datum::Positions(_) | Datum::Moves(_) => {
                        cells::put_coordinates(&mut field, datum, b";")
                    }
                    _ => json::put_datum(&mut field, datum),
                }
                put_field(out, &field);
            }
        }
    }
}

/// Puts text from the input, with a `'` before what a spreadsheet would run as a formula.
fn put_input(out: &mut Vec<u8>, value: Value<'_>) {
    let text = if value == Value::Json(b"null") {
        "".into()
    } else {
        value.text()
    };
    let is_number = || text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    if (text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']))
        && !is_number()
    {
        put_field(out, format!("'{text}").as_bytes());
    } else {
        put_field(out, text.as_bytes());
    }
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
    let start = out.len() + 1;
    out.resize(start + 2 * field.len() + 1, b'"');
    let (_, _, written) = csv_core::quote(field, &mut out[start..], b'"', b'\\', true);
    out.truncate(start + written + 1);
}
