//! Text: results for people, and records in the form that the text reader takes.

use super::json;
use super::options::{EncodeOptions, Head};
use super::picture::put_picture;
use super::pieces::{put_joined, put_moves, put_positions};
use crate::record::{
    BAD, Datum, FAINT, Fields, Out, Palette, Picture, Report, STRONG, TextGrid, printable,
};
use crate::rules::Error;

#[derive(Clone)]
pub struct Encoder {
    pub(super) options: EncodeOptions,
    file: Option<String>,
}

impl Encoder {
    pub fn new(options: EncodeOptions) -> Self {
        Self {
            options,
            file: None,
        }
    }

    pub fn begin(&mut self, file: &str) {
        self.file = self.options.with_file.then(|| printable(file).into_owned());
    }

    /// Not inlined, which keeps the loop for JSON small.
    #[inline(never)]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        let palette = self.options.palette;
        let place = || {
            palette.paint(
                FAINT,
                format_args!("{}:", place(self.file.as_deref(), head.line)),
            )
        };
        let id = head.id.map(|id| printable(&id.text()).into_owned());
        let error = report.fault().map(|error| describe_error(error, palette));
        let mut lines = KeyLines {
            out,
            palette,
            indent: "",
        };
        if self.options.has_pictures {
            lines.put_line("");
            lines.put("file", self.file.as_deref().map(Datum::Word));
            lines.put("id", id.as_deref().map(Datum::Word));
            match error {
                Some(error) => lines.put_line(&format!("{} {error}", place())),
                None => report.result(&mut lines),
            }
        } else {
            let id = id.map(|id| format!("{id}: ")).unwrap_or_default();
            let result = error
                .unwrap_or_else(|| palette.paint(STRONG, report.headline().unwrap_or_default()));
            lines.put_line(&format!("{} {id}{result}", place()));
            lines.indent = INDENT;
            for line in report.drawing(palette) {
                lines.put_line(&line);
            }
        }
        report.extras(&mut lines);
        for (name, value) in head.kept_fields(self.options.kept.as_deref().unwrap_or_default()) {
            if let Some(value) = value {
                lines.put_line(&printable(&format!("input.{name}: {}", value.text())));
            }
        }
    }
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

    fn put_block(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) {
        self.put_line(heading);
        for line in lines {
            self.put_line(&format!("{INDENT}{line}"));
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
            Some(Datum::Rows(grid)) => {
                let rows = grid
                    .rows()
                    .map(|row| String::from_utf8_lossy(row).into_owned());
                self.put_block(&format!("{key}:"), rows);
            }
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
pub struct RecordLines<'o>(pub &'o mut Vec<u8>);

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
        Datum::Input(value) => out.extend_from_slice(printable(&value.text()).as_bytes()),
        Datum::Position(at) => put_positions(out, &[at], b" "),
        Datum::Positions(cells) => put_positions(out, cells, b" "),
        Datum::Lines(lines) => put_joined(out, lines, b"; ", |out, line| {
            put_positions(out, line, b" ")
        }),
        _ => json::put_datum(out, datum),
    }
    out.push(b'\n');
}
