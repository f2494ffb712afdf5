//! JSON Lines.

use super::format::Format;
use super::memo::ResultMemo;
use super::page::PageLine;
use super::picture::put_picture;
use super::pieces::{ByteSet, put_joined, put_number};
use crate::record::{Datum, Fields, Out, Picture, Report, TextGrid, Value};
use crate::rules::{Error, Move, Position};

const ID_KEY: &[u8] = b",\"id\":";

#[derive(Clone, Copy)]
pub(super) struct Json;

impl Format for Json {
    const END: &[u8] = b"}\n";

    fn opening(self, file: Option<&str>) -> Vec<u8> {
        let mut opening = b"{".to_vec();
        if let Some(file) = file {
            opening.extend_from_slice(b"\"file\":");
            put_string(&mut opening, file);
            opening.push(b',');
        }
        opening.extend_from_slice(b"\"line\":");
        opening
    }

    #[inline]
    fn put_id(self, id: Option<Value<'_>>, out: &mut Vec<u8>) {
        if let Some(id) = id {
            out.extend_from_slice(ID_KEY);
            put_value(out, id);
        }
    }

    #[inline(always)]
    fn copy_id(self, id: Option<Value<'_>>, line: &mut PageLine<'_>) -> Option<()> {
        match id {
            None => Some(()),
            Some(Value::Json(json)) => {
                line.put(ID_KEY)?;
                line.put(json)
            }
            Some(Value::Text(text)) if needs_escaping(text) => None,
            Some(Value::Text(text)) => {
                line.put(ID_KEY)?;
                line.put(b"\"")?;
                line.put(text)?;
                line.put(b"\"")
            }
        }
    }

    #[inline]
    fn put_report(self, report: &impl Report, out: &mut impl Out) {
        report.describe(&mut Members { out });
    }

    #[inline]
    fn put_kept<'a>(
        self,
        fields: impl Iterator<Item = (&'a str, Option<Value<'a>>)>,
        out: &mut Vec<u8>,
    ) {
        put_key(out, "input");
        put_object(out, |members| {
            // Unlike a loop, this does not ask for each field which part of a chain it is in.
            fields.for_each(|(name, value)| {
                if let Some(value) = value {
                    members.put_input(name, value);
                }
            });
        });
    }
}

/// [`encode`] for many reports.
#[derive(Clone)]
pub struct ResultEncoder {
    memo: Option<ResultMemo>,
}

impl ResultEncoder {
    pub fn new(uses_memo: bool) -> Self {
        Self {
            memo: uses_memo.then(ResultMemo::default),
        }
    }

    pub fn put_object(&mut self, report: &impl Report, out: &mut Vec<u8>) {
        let encode = |out: &mut Vec<u8>| put_object(out, |members| report.describe(members));
        match (&mut self.memo, report.memo_key()) {
            (Some(memo), Some(key)) => memo.put(key, out, encode),
            _ => encode(out),
        }
    }
}

/// The report as an object, for a message or a record of its own.
#[cfg(feature = "cli")]
pub fn encode(report: &impl Report) -> Vec<u8> {
    let mut json = Vec::new();
    put_object(&mut json, |members| report.describe(members));
    json
}

/// Puts an object whose members are put by `fill`.
#[inline]
pub fn put_object(out: &mut Vec<u8>, fill: impl FnOnce(&mut Members<'_, Vec<u8>>)) {
    let start = out.len();
    fill(&mut Members { out });
    match out.get_mut(start) {
        Some(first_comma) => *first_comma = b'{',
        None => out.push(b'{'),
    }
    out.push(b'}');
}

/// Puts each key that has a value, after a comma.
pub struct Members<'o, O> {
    out: &'o mut O,
}

impl Members<'_, Vec<u8>> {
    /// Puts a field of the input, whose name may need escaping.
    #[inline(always)]
    pub fn put_input(&mut self, name: &str, value: Value<'_>) {
        if needs_escaping(name.as_bytes()) {
            self.out.push(b',');
            put_string(self.out, name);
            self.out.push(b':');
        } else {
            put_key(self.out, name);
        }
        put_value(self.out, value);
    }
}

impl<O: Out> Fields for Members<'_, O> {
    /// Inlined, so that the key and the kind of its value are constants.
    #[inline(always)]
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        if let Some(datum) = datum {
            put_key(self.out.bytes(), key);
            put_datum(self.out, datum);
        }
    }

    fn put_group(&mut self, key: &'static str, members: &[(&'static str, Option<Datum<'_>>)]) {
        if members.iter().any(|(_, datum)| datum.is_some()) {
            put_key(self.out.bytes(), key);
            put_object(self.out.bytes(), |object| {
                for &(key, datum) in members {
                    object.put(key, datum);
                }
            });
        }
    }

    #[inline]
    fn put_error(&mut self, error: Option<&Error>) {
        if let Some(error) = error {
            put_error(self.out.bytes(), error);
        }
    }
}

#[inline]
fn put_key(out: &mut Vec<u8>, key: &str) {
    out.extend_from_slice(b",\"");
    out.extend_from_slice(key.as_bytes());
    out.extend_from_slice(b"\":");
}

fn put_error(out: &mut Vec<u8>, error: &Error) {
    put_key(out, "error");
    put_object(out, |members| {
        members.put("code", Some(Datum::Word(error.kind().code())));
        members.put("message", Some(Datum::Word(error.kind().message())));
        members.put("detail", error.detail().map(Datum::text));
    });
}

/// Inlined, so that the kind of the value is a constant.
#[inline(always)]
pub fn put_datum(out: &mut impl Out, datum: Datum<'_>) {
    match datum {
        Datum::Word(word) => put_quoted(out.bytes(), word.as_bytes()),
        Datum::Number(number) => put_number(out.bytes(), number),
        Datum::Input(value) => put_value(out.bytes(), value),
        Datum::Position(at) => put_pair(out.bytes(), Move::from(at)),
        Datum::Positions(cells) => put_positions(out.bytes(), cells),
        Datum::Lines(lines) => put_array(out.bytes(), lines, |out, line| put_positions(out, line)),
        Datum::Moves(moves) => put_array(out.bytes(), moves.iter().copied(), put_pair),
        Datum::Rows(grid) => put_rows(out.bytes(), grid),
        Datum::Picture(picture) => put_picture_rows(out, picture),
        Datum::Figure(figure) => figure.write_json(out),
    }
}

#[inline]
pub fn put_array<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    put: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(b'[');
    put_joined(out, items, b",", put);
    out.push(b']');
}

fn put_pair(out: &mut Vec<u8>, pair: Move) {
    put_array(out, pair, put_number);
}

fn put_positions(out: &mut Vec<u8>, cells: &[Position]) {
    put_array(out, cells.iter().copied().map(Move::from), put_pair);
}

/// In JSON an empty cell is a space.
fn put_rows(out: &mut Vec<u8>, grid: &TextGrid) {
    let as_written = |&cell: &u8| if cell == TextGrid::EMPTY { b' ' } else { cell };
    put_array(out, grid.rows(), |out, row| {
        out.push(b'"');
        out.extend(row.iter().map(as_written));
        out.push(b'"');
    });
}

fn put_picture_rows(out: &mut impl Out, picture: &dyn Picture) {
    const BETWEEN_ROWS: &[u8] = b"\",\"";
    if picture.size().rows == 0 {
        return out.bytes().extend_from_slice(b"[]");
    }
    let mut buffer = [0; char::MAX.len_utf8()];
    let empty = picture.empty_cell().encode_utf8(&mut buffer);
    out.bytes().extend_from_slice(b"[\"");
    if needs_escaping(empty.as_bytes()) {
        let mut quoted = Vec::new();
        put_string(&mut quoted, empty);
        put_picture(out, picture, &quoted[1..quoted.len() - 1], BETWEEN_ROWS);
    } else {
        put_picture(out, picture, empty.as_bytes(), BETWEEN_ROWS);
    }
    out.bytes().extend_from_slice(b"\"]");
}

#[inline(always)]
fn put_value(out: &mut Vec<u8>, value: Value<'_>) {
    match value {
        Value::Json(json) => out.extend_from_slice(json),
        Value::Text(text) => put_text(out, text),
    }
}

fn put_text(out: &mut Vec<u8>, text: &[u8]) {
    if needs_escaping(text) {
        put_string(out, &String::from_utf8_lossy(text));
    } else {
        put_quoted(out, text);
    }
}

#[inline]
fn needs_escaping(text: &[u8]) -> bool {
    static ESCAPED: ByteSet = ByteSet::of(b"\"\\").with_control_characters();
    ESCAPED.has_any_of(text)
}

#[inline]
fn put_quoted(out: &mut Vec<u8>, plain: &[u8]) {
    out.push(b'"');
    out.extend_from_slice(plain);
    out.push(b'"');
}

fn put_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("writing to memory cannot fail");
}
