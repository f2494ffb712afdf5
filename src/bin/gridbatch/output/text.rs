//! Text: results for people, and records in the form that the text reader takes.

use gridbatch::Error;

use super::cells::put_coordinates;
use super::picture::{self, BAD, FAINT, STRONG};
use super::{Head, Out, Palette, Shape, cells, json, put_joined};
use crate::console::printable;

use crate::model::{Datum, Fields, Report};

#[derive(Clone)]
pub struct Encoder {
    shape: Shape,
    file: Option<String>,
}

impl Encoder {
    pub fn new(shape: Shape) -> Self {
        Self { shape, file: None }
    }

    pub fn begin(&mut self, file: &str) {
        self.file = self.shape.with_file.then(|| printable(file).into_owned());
    }

    /// A picture starts with an empty line, which the destination drops before the first.
    #[inline(never)]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        let palette = self.shape.palette;
        let place = || palette.paint(FAINT, place(self.file.as_deref(), head.line));
        let id = head.id.map(|id| printable(&id.text()).into_owned());
        let mut lines = Lines {
            out,
            palette,
            indent: if self.shape.pictures { "" } else { "  " },
        };
        if self.shape.pictures {
            lines.out.bytes().push(b'\n');
            lines.put("file", self.file.as_deref().map(Datum::Word));
            lines.put("id", id.as_deref().map(Datum::Word));
            match report.fault() {
                Some(error) => {
                    lines.line(&format!("{} {}", place(), describe_error(error, palette)))
                }
                None => report.result(&mut lines),
            }
        } else {
            let headline = || palette.paint(STRONG, report.headline().unwrap_or_default());
            let result = report
                .fault()
                .map_or_else(headline, |error| describe_error(error, palette));
            let id = id.map(|id| format!("{id}: ")).unwrap_or_default();
            lines
                .out
                .bytes()
                .extend_from_slice(format!("{} {id}{result}\n", place()).as_bytes());
        }
        report.extras(&mut lines);
        for (name, value) in self.shape.kept_fields(head) {
            value.inspect(|value| {
                lines.line(&printable(&format!("input.{name}: {}", value.text())))
            });
        }
    }
}

/// `FILE:LINE:`, which editors can jump to, or `line LINE:`.
pub fn place(file: Option<&str>, line: u64) -> String {
    file.map_or_else(|| format!("line {line}:"), |file| format!("{file}:{line}:"))
}

fn describe_error(error: &Error, palette: Palette) -> String {
    let cause = error.detail().unwrap_or(error.kind().message());
    format!(
        "{}: {}",
        palette.paint(BAD, error.kind().code()),
        printable(cause)
    )
}

/// Puts the keys of a report for people.
struct Lines<'o, O> {
    out: &'o mut O,
    palette: Palette,
    indent: &'static str,
}

impl<O: Out> Lines<'_, O> {
    fn line(&mut self, text: &str) {
        self.out
            .bytes()
            .extend(self.indent.bytes().chain(text.bytes()).chain([b'\n']));
    }

    fn block(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) {
        self.line(heading);
        lines
            .into_iter()
            .for_each(|line| self.line(&format!("  {line}")));
        self.out.spill();
    }
}

impl<O: Out> Fields for Lines<'_, O> {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        let palette = self.palette;
        match datum {
            None => {}
            Some(Datum::Annotated(garden, empty)) if palette.is_on() => {
                for row in 0..garden.size().rows {
                    let mut cells = Vec::new();
                    garden.annotate_into(row..row + 1, b'0', b"", &mut cells);
                    self.line(&picture::counts(
                        &cells,
                        &printable(&empty.to_string()),
                        palette,
                    ));
                    self.out.spill();
                }
            }
            Some(Datum::Annotated(garden, empty)) => {
                cells::put_annotated(
                    self.out,
                    garden,
                    printable(empty.encode_utf8(&mut [0; 4])).as_bytes(),
                    b"\n",
                );
                self.out
                    .bytes()
                    .extend((garden.size().rows > 0).then_some(b'\n'));
            }
            Some(Datum::Rows(sketch)) => self.block(
                &format!("{key}:"),
                sketch.rows().map(|row| String::from_utf8_lossy(row).into()),
            ),
            Some(Datum::Field(field)) => self.block(
                &format!("{key}:"),
                picture::field(field, None, None, palette),
            ),
            Some(Datum::Trace(trace)) => {
                let script = trace.script;
                self.block(
                    "start:",
                    picture::field(&script.field, Some(script.start), None, palette),
                );
                trace.each_step(|game, step| {
                    let heading = format!(
                        "move {}: {}",
                        game.moves_played(),
                        picture::tell(game, step)
                    );
                    self.block(
                        &heading,
                        picture::field(game.field(), Some(game.position()), Some(step), palette),
                    );
                });
            }
            Some(datum) => {
                self.out.bytes().extend_from_slice(self.indent.as_bytes());
                put_line(self.out.bytes(), key, datum);
            }
        }
    }
}

/// Puts a record that the text reader takes back.
pub struct Source<'o>(pub &'o mut Vec<u8>);

impl Fields for Source<'_> {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        match datum {
            None => {}
            Some(Datum::Rows(sketch)) => self.0.extend_from_slice(sketch.text()),
            Some(Datum::Field(field)) if cells::fits_in_rows(field) => {
                cells::put_field(self.0, field, b"\n");
                self.0.push(b'\n');
            }
            Some(Datum::Moves(moves)) => {
                put_coordinates(self.0, Datum::Moves(moves), b"\n");
                self.0.extend(moves.first().map(|_| b'\n'));
            }
            Some(datum) => put_line(self.0, key, datum),
        }
    }
}

fn put_line(out: &mut Vec<u8>, key: &str, datum: Datum<'_>) {
    out.extend(key.bytes().chain(*b": "));
    match datum {
        Datum::Word(word) => out.extend_from_slice(word.as_bytes()),
        Datum::Input(value) => out.extend_from_slice(printable(&value.text()).as_bytes()),
        Datum::Position(_) | Datum::Positions(_) | Datum::Moves(_) => {
            put_coordinates(out, datum, b" ")
        }
        Datum::Lines(lines) => put_joined(out, lines, b"; ", |out, line| {
            put_coordinates(out, Datum::Positions(line), b" ")
        }),
        _ => json::put_datum(out, datum),
    }
    out.push(b'\n');
}
