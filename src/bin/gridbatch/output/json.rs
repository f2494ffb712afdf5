//! JSON Lines.

use fearless_simd::{Level, dispatch};
use gridbatch::{Error, Position};

use super::memo::{Memo, Opening};
use super::{Head, Out, Shape, cells, put_joined, put_number};
use crate::model::notation::move_to;
use crate::model::{Datum, Fields, Report, Series, Value};

#[derive(Clone)]
pub struct Encoder {
    shape: Shape,
    opening: Opening,
    results: Results,
    /// Where a series is put together.
    page: Vec<u8>,
}

/// Room for a record in blocks, at any offsets that bytes can hold.
const RECORD_ROOM: usize = 1024;
const ID_KEY: &[u8] = b",\"id\":";

impl Encoder {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            opening: Opening::new(Vec::new()),
            results: Results::default(),
            page: vec![0; Series::LONGEST * RECORD_ROOM],
        }
    }

    pub fn begin(&mut self, file: &str) {
        let file = if self.shape.with_file {
            format!("\"file\":{},", serde_json::Value::from(file))
        } else {
            String::new()
        };
        self.opening = Opening::new(format!("{{{file}\"line\":").into_bytes());
    }

    #[inline(never)]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        self.opening.put(head.line, out.bytes());
        if let Some(id) = head.id {
            out.bytes().extend_from_slice(ID_KEY);
            put_value(out.bytes(), id);
        }
        self.results.put(report, out);
        if self.shape.kept.is_some() {
            self.put_kept(head, out.bytes());
        }
        out.bytes().extend_from_slice(b"}\n");
    }

    /// The fast twin of [`Self::write`] for the records of a series from `first` on, for as long as
    /// blocks are at hand for all their parts. Gives the index of the first that it leaves.
    #[inline(never)]
    pub fn write_known(
        &mut self,
        series: &Series<'_>,
        first: usize,
        memos: &[u16],
        out: &mut Vec<u8>,
    ) -> usize {
        let Some(thousand) = self.opening.thousand else {
            return first;
        };
        let (results, page, quotes) = (
            &self.results.0,
            &mut self.page[..],
            u8::from(!series.form.ids_are_json),
        );
        let (mut line, lines) = (series.line(first), series.form.lines);
        let (count, length) = dispatch!(Level::new(), _ => {
                   let (mut count, mut length) = (0, 0);
                   for (brief, &memo) in series.briefs[first..].iter().zip(&memos[first..]) {
                       let (Some(digits), Some(result)) = (thousand.digits(line), results.block(memo.into())) else { break };
                       let Some(record) = page.get_mut(length..).and_then(<[u8]>::first_chunk_mut::<RECORD_ROOM>) else { break };
                       let mut at = 0;
                       let mut put = |block: &[u8], length: u8| {
                           record[at..at + block.len()].copy_from_slice(block);
                           at += usize::from(length);
                       };
                       let start = &thousand.start;
        if start.length <= 16 { put(&start.bytes[..16], start.length) } else { put(&start.bytes, start.length) }
                       put(digits, 3);
                       if brief.id_length > 0 {
                           let Some(id) = brief.from_id.first_chunk::<64>().filter(|id| brief.id_length <= id.len()) else { break };
                           put(b",\"id\":\"\"", ID_KEY.len() as u8 + quotes);
                           if brief.id_length <= 16 { put(&id[..16], brief.id_length as u8) } else { put(id, brief.id_length as u8) }
                           put(b"\"", quotes);
                       }
                       put(&result.bytes, result.length);
                       put(b"}\n", 2);
                       (count, length, line) = (count + 1, length + at, line + lines);
                   }
                   (count, length)
               });
        out.extend_from_slice(&self.page[..length]);
        first + count
    }

    #[inline(never)]
    fn put_kept(&self, head: Head<'_>, out: &mut Vec<u8>) {
        out.extend_from_slice(b",\"input\":{");
        let present = self
            .shape
            .kept_fields(head)
            .filter_map(|(name, value)| Some((name, value?)));
        put_joined(out, present, b",", |out, (name, value)| {
            put_string(out, name);
            out.push(b':');
            put_value(out, value);
        });
        out.push(b'}');
    }
}

/// Writes the keys of reports, each after a comma.
#[derive(Clone, Default)]
pub struct Results(Memo);

impl Results {
    #[inline(always)]
    pub fn put(&mut self, report: &impl Report, out: &mut impl Out) {
        match report.memo() {
            Some(key) => self.0.put(key, out.bytes(), |bytes| {
                report.describe(&mut Members(bytes))
            }),
            None => report.describe(&mut Members(out)),
        }
    }
}

/// Puts an object whose members are put by `fill`, each after a comma.
#[inline(always)]
pub fn put_object<T>(out: &mut Vec<u8>, fill: impl FnOnce(&mut Members<'_, Vec<u8>>) -> T) -> T {
    let start = out.len();
    let filled = fill(&mut Members(out));
    match out.get_mut(start) {
        Some(comma) => *comma = b'{',
        None => out.push(b'{'),
    }
    out.push(b'}');
    filled
}

/// Puts each key that has a value, after a comma.
pub struct Members<'o, O>(pub &'o mut O);

impl<O: Out> Fields for Members<'_, O> {
    #[inline(always)]
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>) {
        if let Some(datum) = datum {
            let out = self.0.bytes();
            out.extend_from_slice(b",\"");
            out.extend_from_slice(key.as_bytes());
            out.extend_from_slice(b"\":");
            put_datum(self.0, datum);
        }
    }

    #[inline(always)]
    fn error(&mut self, error: Option<&Error>) {
        if let Some(error) = error {
            put_error(self.0.bytes(), error);
        }
    }
}

fn put_error(out: &mut Vec<u8>, error: &Error) {
    out.extend_from_slice(b",\"error\":");
    put_object(out, |members| {
        members.put("code", Some(Datum::Word(error.kind().code())));
        members.put("message", Some(Datum::Word(error.kind().message())));
        members.put(
            "detail",
            error
                .detail()
                .map(|detail| Datum::Input(Value::Text(detail.as_bytes()))),
        );
    });
}

#[inline(always)]
pub fn put_datum(out: &mut impl Out, datum: Datum<'_>) {
    match datum {
        Datum::Word(word) => put_quoted(out.bytes(), word.as_bytes()),
        Datum::Number(number) => put_number(out.bytes(), number),
        Datum::Input(value) => put_value(out.bytes(), value),
        Datum::Position(at) => put_pair(out.bytes(), move_to(at)),
        Datum::Positions(cells) => put_positions(out.bytes(), cells.iter().copied()),
        Datum::Lines(lines) => put_array(out.bytes(), lines, |out, line| {
            put_positions(out, line.iter().copied())
        }),
        Datum::Moves(moves) => put_array(out.bytes(), moves, |out, &to| put_pair(out, to)),
        Datum::Rows(sketch) => put_rows(out.bytes(), sketch.text()),
        Datum::Annotated(garden, _) if garden.size().rows == 0 => {
            out.bytes().extend_from_slice(b"[]")
        }
        Datum::Annotated(garden, empty) => {
            out.bytes().extend_from_slice(b"[\"");
            if empty < ' ' || empty == '"' || empty == '\\' {
                let quoted = serde_json::Value::from(empty.to_string()).to_string();
                cells::put_annotated(
                    out,
                    garden,
                    &quoted.as_bytes()[1..quoted.len() - 1],
                    b"\",\"",
                );
            } else {
                cells::put_annotated(
                    out,
                    garden,
                    empty.encode_utf8(&mut [0; 4]).as_bytes(),
                    b"\",\"",
                );
            }
            out.bytes().extend_from_slice(b"\"]");
        }
        Datum::Field(field) => put_array(out.bytes(), field.rows(), |out, row| {
            put_array(out, row, |out, &mine| put_number(out, mine))
        }),
        Datum::Trace(trace) => {
            out.bytes().push(b'[');
            trace.each_step(|game, step| {
                out.bytes()
                    .extend((game.moves_played() > 1).then_some(b','));
                put_object(out.bytes(), |members| {
                    members.0.extend_from_slice(b",\"to\":");
                    put_pair(members.0, move_to(game.position()));
                    members.0.extend_from_slice(b",\"points\":");
                    put_number(members.0, step.points());
                    members.0.extend_from_slice(b",\"destroyed\":");
                    put_positions(members.0, step.destroyed());
                });
                out.spill();
            });
            out.bytes().push(b']');
        }
    }
}

#[inline(always)]
fn put_quoted(out: &mut Vec<u8>, plain: &[u8]) {
    out.push(b'"');
    out.extend_from_slice(plain);
    out.push(b'"');
}

#[inline(always)]
fn put_array<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    put: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(b'[');
    put_joined(out, items, b",", put);
    out.push(b']');
}

/// Puts rows that are ended by line breaks, with spaces for their empty cells.
fn put_rows(out: &mut Vec<u8>, text: &[u8]) {
    let Some((_, text)) = text.split_last() else {
        return out.extend_from_slice(b"[]");
    };
    out.extend_from_slice(b"[\"");
    for &byte in text {
        if byte == b'\n' {
            out.extend_from_slice(b"\",\"")
        } else {
            out.push(std::hint::select_unpredictable(byte == b'.', b' ', byte))
        }
    }
    out.extend_from_slice(b"\"]");
}

fn put_pair(out: &mut Vec<u8>, pair: [i64; 2]) {
    put_array(out, pair, put_number);
}

fn put_positions(out: &mut Vec<u8>, cells: impl Iterator<Item = Position>) {
    put_array(out, cells.map(move_to), put_pair);
}

#[inline(always)]
pub fn put_value(out: &mut Vec<u8>, value: Value<'_>) {
    match value {
        Value::Json(json) => out.extend_from_slice(json),
        Value::Text(text) => put_text(out, text),
    }
}

fn put_text(out: &mut Vec<u8>, text: &[u8]) {
    if text.iter().fold(true, |plain, &byte| {
        plain & (byte >= b' ') & (byte != b'"') & (byte != b'\\')
    }) {
        put_quoted(out, text);
    } else {
        put_string(out, &String::from_utf8_lossy(text));
    }
}

fn put_string(out: &mut Vec<u8>, text: &str) {
    // Writing to memory cannot fail.
    serde_json::to_writer(out, text).ok();
}
