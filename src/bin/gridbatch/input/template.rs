//! The fast path for 3x3 boards, in every line-based format.
//!
//! A record that was read in the ordinary way becomes a template: its text, with holes for the
//! cells and gaps for the values that vary in length. The records after it are matched against
//! that in one tight loop, until one differs and is read in the ordinary way again.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::cursor::{Cursor, Stops, count_lines, span_in};
use super::formats::json_value;
use crate::model::grids::{self, Digits};
use crate::model::{Brief, Key, Record, Series, Value};

const LANES: usize = 32;
/// The rows start within one vector of each other, so this many bytes hold them all.
const BOARD_WINDOW: usize = 2 * LANES;

/// What may differ between records that a format reads alike.
pub struct Variables<'a> {
    /// Parts of the record's text, in order.
    pub values: Vec<(&'a [u8], Extent)>,
    /// Bytes that would not be mere cells.
    pub not_cells: Stops,
}

/// How far a value goes.
#[derive(Clone, Copy)]
pub enum Extent {
    Json,
    Until(Stops),
}

impl Extent {
    /// Text up to `end` that has no space to trim and needs no escaping.
    pub fn plain_text(end: u8) -> Self {
        Self::Until(Stops { below: b'"' + 1, others: [b'\\', end] })
    }
}

pub struct Template {
    pieces: Vec<Piece>,
    /// Where the rows start, counted from the first.
    rows: [usize; 3],
    digits: Digits,
    lines: u64,
    ids_are_json: bool,
}

/// Up to a vector of fixed text, and the value after it.
struct Piece {
    text: [u8; LANES],
    /// A bit for each byte that must match.
    fixed: u64,
    length: usize,
    /// Where the board starts, if it does so in this piece.
    board: Option<usize>,
    value: Option<Extent>,
    is_id: bool,
}

impl Template {
    /// The template of a record without a fault, whose lines are `text`.
    pub fn learn(text: &[u8], record: &Record<'_>, variables: Variables<'_>) -> Option<Self> {
        let rows = match record.rows[..] {
            [top, middle, bottom] if record.rows.iter().all(|row| row.len() == 3) => [top, middle, bottom],
            [flat] if flat.len() == 9 => [&flat[..3], &flat[3..6], &flat[6..]],
            _ => return None,
        };
        let rows = [span_in(text, rows[0])?, span_in(text, rows[1])?, span_in(text, rows[2])?];
        let (board, id) = (rows[0].start, record.get(Key::Id));
        let id_span = id.map(|id| span_in(text, id.bytes()));

        let (mut pieces, mut at) = (Vec::new(), 0);
        let values = variables.values.iter().map(|&(value, extent)| Some((span_in(text, value)?, Some(extent))));
        for value in values.chain([Some((text.len()..text.len(), None))]) {
            let (span, extent) = value?;
            while span.start - at > LANES {
                pieces.push(Piece::new(text, at..at + LANES, &rows));
                at += LANES;
            }
            let is_id = id_span == Some(Some(span.clone()));
            pieces.push(Piece { value: extent, is_id, ..Piece::new(text, at..span.start, &rows) });
            at = span.end;
        }
        let has_its_id = id.is_none() || pieces.iter().any(|piece| piece.is_id);
        let is_compact = rows[2].start - board < LANES
            && variables.values.iter().all(|(value, _)| {
                span_in(text, value).is_some_and(|span| span.end <= board || span.start >= rows[2].end)
            });
        (has_its_id && is_compact).then(|| Self {
            pieces,
            rows: rows.map(|row| row.start - board),
            digits: grids::digits_without(|byte| variables.not_cells.contains(byte)),
            lines: count_lines(text),
            ids_are_json: matches!(id, Some(Value::Json(_))),
        })
    }

    /// Steps over the records that match, as many as `briefs` holds.
    #[inline(never)]
    pub fn read<'b, 'a: 'b>(&self, cursor: &mut Cursor<'a>, briefs: &'b mut [Brief<'a>]) -> Series<'b> {
        let (mut rest, mut count) = (&cursor.bytes[cursor.at..], 0);
        dispatch!(Level::new(), simd => {
            let mut here = rest;
            for brief in &mut *briefs {
                let Some(after) = self.read_one(simd, here, brief) else { break };
                (here, count) = (after, count + 1);
            }
            rest = here;
        });
        let first_line = cursor.line;
        (cursor.at, cursor.line) = (cursor.bytes.len() - rest.len(), first_line + count as u64 * self.lines);
        Series { first_line, lines_each: self.lines, ids_are_json: self.ids_are_json, briefs: &briefs[..count] }
    }

    #[inline(always)]
    fn read_one<'a, S: Simd>(&self, simd: S, mut rest: &'a [u8], brief: &mut Brief<'a>) -> Option<&'a [u8]> {
        let mut board = rest;
        brief.id_length = 0;
        for piece in &self.pieces {
            let same =
                u8x32::load_array_ref(simd, rest.first_chunk()?).simd_eq(u8x32::load_array_ref(simd, &piece.text));
            if !same.to_bitmask() & piece.fixed != 0 {
                return None;
            }
            if let Some(start) = piece.board {
                board = rest.get(start..)?;
            }
            rest = rest.get(piece.length..)?;
            if let Some(extent) = piece.value {
                let length = match extent {
                    Extent::Json => json_value(rest, 0)?,
                    Extent::Until(stops) => rest.iter().position(|&byte| stops.contains(byte))?,
                };
                if piece.is_id {
                    (brief.from_id, brief.id_length) = (rest, u8::try_from(length).ok().filter(|&length| length > 0)?);
                }
                rest = rest.get(length..)?;
            }
        }
        let window: &[u8; BOARD_WINDOW] = board.first_chunk()?;
        let row = |start: usize| [0, 1, 2].map(|cell| window[start % LANES + cell]);
        brief.grid = grids::classic([row(0), row(self.rows[1]), row(self.rows[2])], &self.digits)?;
        Some(rest)
    }
}

impl Piece {
    fn new(text: &[u8], span: Range<usize>, rows: &[Range<usize>; 3]) -> Self {
        let mut lanes = [0; LANES];
        lanes[..span.len()].copy_from_slice(&text[span.clone()]);
        let is_fixed = |at: &usize| !rows.iter().any(|row| row.contains(at));
        let fixed = span.clone().filter(is_fixed).map(|at| 1 << (at - span.start)).sum();
        let board = span.contains(&rows[0].start).then(|| rows[0].start - span.start);
        Self { text: lanes, fixed, length: span.len(), board, value: None, is_id: false }
    }
}
