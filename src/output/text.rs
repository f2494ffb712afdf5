//! Text: results for people, and records in the form that the text reader takes.

use anstyle::Style;

use super::format::{Format, harmless_text};
use super::json;
use super::options::Head;
use super::page::PageLine;
use super::picture::put_picture;
#[cfg(feature = "cli")]
use super::pieces::put_moves;
use super::pieces::{put_joined, put_positions};
use crate::record::{
    BAD, Datum, FAINT, Fields, Out, Palette, Picture, Report, STRONG, TextGrid, Value, printable,
};
use crate::rules::Error;

#[derive(Clone, Copy)]
pub(super) struct Text {
    pub palette: Palette,
}

impl Text {
    /// Puts a record whose result is a picture. Only an error says which line it is from.
    #[inline(never)]
    pub fn put_pictured(
        self,
        file: Option<&str>,
        head: Head<'_>,
        kept: &[String],
        report: &impl Report,
        out: &mut impl Out,
    ) {
        let file = file.map(printable);
        let mut lines = self.lines(out, "");
        lines.put_line("");
        lines.put("file", file.as_deref().map(Datum::Word));
        lines.put("id", head.id.map(Datum::Input));
        match report.fault() {
            Some(error) => {
                let place = place(file.as_deref(), head.line);
                let place = self.palette.paint(FAINT, format_args!("{place}:"));
                lines.put_line(&format!("{place} {}", describe_error(error, self.palette)));
            }
            None => report.result(&mut lines),
        }
        report.extras(&mut lines);
        put_kept(head.kept_fields(kept), "", out.bytes());
    }

    fn lines<'o, O>(self, out: &'o mut O, indent: &'static str) -> KeyLines<'o, O> {
        KeyLines {
            out,
            palette: self.palette,
            indent,
        }
    }

    /// Ends the colour that the opening began.
    #[inline]
    fn after_number(self) -> &'static [u8] {
        if self.palette.is_on {
            b":\x1b[0m "
        } else {
            b": "
        }
    }
}

impl Format for Text {
    const END: &[u8] = b"";

    fn opening(self, file: Option<&str>) -> Vec<u8> {
        let colour = if self.palette.is_on {
            FAINT
        } else {
            Style::new()
        };
        match file {
            Some(file) => format!("{colour}{}:", printable(file)).into(),
            None => format!("{colour}line ").into(),
        }
    }

    fn put_id(self, id: Option<Value<'_>>, out: &mut Vec<u8>) {
        out.extend_from_slice(self.after_number());
        if let Some(id) = id {
            put_input(out, id);
            out.extend_from_slice(b": ");
        }
    }

    #[inline(always)]
    fn copy_id(self, id: Option<Value<'_>>, line: &mut PageLine<'_>) -> Option<()> {
        line.put(self.after_number())?;
        if let Some(id) = id {
            line.put(harmless_text(id)?)?;
            line.put(b": ")?;
        }
        Some(())
    }

    fn put_report(self, report: &impl Report, out: &mut impl Out) {
        let headline = match report.fault() {
            Some(error) => describe_error(error, self.palette),
            None => self
                .palette
                .paint(STRONG, report.headline().unwrap_or_default()),
        };
        self.lines(out, "").put_line(&headline);
        let mut lines = self.lines(out, INDENT);
        for line in report.drawing(self.palette) {
            lines.put_line(&line);
        }
        report.extras(&mut lines);
    }

    fn put_kept<'a>(
        self,
        fields: impl Iterator<Item = (&'a str, Option<Value<'a>>)>,
        out: &mut Vec<u8>,
    ) {
        put_kept(fields, INDENT, out);
    }
}

fn put_kept<'a>(
    fields: impl Iterator<Item = (&'a str, Option<Value<'a>>)>,
    indent: &str,
    out: &mut Vec<u8>,
) {
    for (name, value) in fields {
        if let Some(value) = value {
            out.extend_from_slice(indent.as_bytes());
            out.extend_from_slice(b"input.");
            put_input(out, Value::Text(name.as_bytes()));
            out.extend_from_slice(b": ");
            put_input(out, value);
            out.push(b'\n');
        }
    }
}

fn put_input(out: &mut Vec<u8>, value: Value<'_>) {
    out.extend_from_slice(printable(&value.text()).as_bytes());
}

/// `FILE:LINE`, which editors can jump to, or `line LINE`.
pub fn place(file: Option<&str>, line: u64) -> String {
    match file {
        Some(file) => format!("{file}:{line}"),
        None => format!("line {line}"),
    }
}

fn describe_error(error: &Error, palette: Palette) -> String {
    let cause = error.detail().unwrap_or(error.kind().message());
    format!(
        "{}: {}",
        palette.paint(BAD, error.kind().code()),
        printable(cause)
    )
}

const INDENT: &str = "  ";

/// Puts the keys of a report for people.
struct KeyLines<'o, O> {
    out: &'o mut O,
    palette: Palette,
    indent: &'static str,
}

impl<O: Out> KeyLines<'_, O> {
    fn put_line(&mut self, text: &str) {
        let out = self.out.bytes();
        out.extend_from_slice(self.indent.as_bytes());
        out.extend_from_slice(text.as_bytes());
        out.push(b'\n');
    }

    fn put_block(&mut self, heading: &str, lines: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.put_line(heading);
        let out = self.out.bytes();
        for line in lines {
            out.extend_from_slice(self.indent.as_bytes());
            out.extend_from_slice(INDENT.as_bytes());
            out.extend_from_slice(line.as_ref());
            out.push(b'\n');
        }
        self.out.spill();
    }

    fn put_picture(&mut self, picture: &dyn Picture) {
        let empty = printable(&picture.empty_cell().to_string()).into_owned();
        if self.palette.is_on {
            for row in 0..picture.size().rows {
                self.put_painted_row(picture, row, &empty);
            }
        } else if picture.size().rows > 0 {
            put_picture(self.out, picture, empty.as_bytes(), b"\n");
            self.out.bytes().push(b'\n');
        }
    }

    fn put_painted_row(&mut self, picture: &dyn Picture, row: usize, empty: &str) {
        let mut cells = Vec::new();
        picture.append_rows(row..row + 1, TextGrid::EMPTY, b"", &mut cells);
        let paint = |cell: u8| match cell {
            TextGrid::EMPTY => empty.to_owned(),
            _ => self.palette.paint(picture.style(cell), char::from(cell)),
        };
        let line: String = cells.into_iter().map(paint).collect();
        self.put_line(&line);
        self.out.spill();
    }
}

impl<O: Out> Fields for KeyLines<'_, O> {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        match datum {
            None => {}
            Some(Datum::Picture(picture)) => self.put_picture(picture),
            Some(Datum::Rows(grid)) => self.put_block(&format!("{key}:"), grid.rows()),
            Some(Datum::Figure(figure)) => {
                figure.draw(key, self.palette, &mut |heading, lines| {
                    self.put_block(heading, lines)
                });
            }
            Some(datum) => {
                self.out.bytes().extend_from_slice(self.indent.as_bytes());
                put_field(self.out.bytes(), key, datum);
            }
        }
    }
}

/// Puts a record that the text reader takes back.
#[cfg(feature = "cli")]
pub struct RecordLines<'o>(pub &'o mut Vec<u8>);

#[cfg(feature = "cli")]
impl Fields for RecordLines<'_> {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        let out = &mut *self.0;
        match datum {
            None | Some(Datum::Moves([])) => {}
            Some(Datum::Rows(grid)) => out.extend_from_slice(grid.text()),
            Some(Datum::Figure(figure)) if let Some(grid) = figure.as_rows() => {
                out.extend_from_slice(grid.text())
            }
            Some(Datum::Moves(moves)) => {
                put_moves(out, moves.iter().copied(), b"\n");
                out.push(b'\n');
            }
            Some(datum) => put_field(out, key, datum),
        }
    }
}

/// Puts a `key: value` line.
fn put_field(out: &mut Vec<u8>, key: &str, datum: Datum<'_>) {
    out.extend_from_slice(key.as_bytes());
    out.extend_from_slice(b": ");
    match datum {
        Datum::Word(word) => out.extend_from_slice(word.as_bytes()),
        Datum::Input(value) => put_input(out, value),
        Datum::Position(at) => put_positions(out, &[at], b" "),
        Datum::Positions(cells) => put_positions(out, cells, b" "),
        Datum::Lines(lines) => put_joined(out, lines, b"; ", |out, line| {
            put_positions(out, line, b" ")
        }),
        _ => json::put_datum(out, datum),
    }
    out.push(b'\n');
}
