//! The fastest path, in every line-based format.
//!
//! A record that was read in the ordinary way becomes a template: its text, with holes for the
//! cells and gaps for the values that vary in length. The records after it are matched against
//! that in one tight loop, until one differs and is read in the ordinary way again.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use gridbatch::Size;

use super::json;
use super::stencil::Pattern;
use crate::input::cursor::{Stops, count_lines, span_in};
use crate::model::{Brief, Form, Key, Record, Value};

/// What may differ between records that a format reads alike, besides their cells.
pub struct Variables<'a> {
    /// Parts of the record's text, in order.
    pub values: Vec<(&'a [u8], Extent)>,
    pub spaces_always_count: bool,
}

/// How far a value goes.
#[derive(Clone, Copy)]
pub enum Extent {
    /// A whole number in JSON.
    Digits,
    Until(Stops),
    /// Any JSON value.
    Json,
}

impl Extent {
    /// Text up to `end` that has no space to trim and needs no escaping.
    pub fn plain_text(end: u8) -> Self {
        Self::Until(Stops {
            below: b'"' + 1,
            others: [b'\\', end],
        })
    }

    /// The length of the value at the start of `bytes`, which is often `usual`.
    #[inline(always)]
    fn measure<S: Simd>(self, simd: S, bytes: &[u8], usual: usize) -> Option<usize> {
        let near = u8x32::load_array_ref(simd, bytes.first_chunk()?);
        let stops = match self {
            Self::Json => return json::value(bytes, 0),
            Self::Until(stops) => stops.among(near).to_bitmask(),
            // A number that starts with 0 ends there, and one without a digit is none.
            Self::Digits => match (near - b'0').simd_gt(9).to_bitmask()
                | (near.simd_eq(b'0').to_bitmask() & 1) << 1
            {
                stops if stops & 1 == 0 => stops,
                _ => return None,
            },
        };
        // A branch that is guessed right lets the next step start before this one has ended.
        if usual < 32 && stops << (63 - usual) == 1 << 63 {
            return Some(usual);
        }
        match self {
            _ if stops != 0 => Some(stops.trailing_zeros() as usize),
            Self::Until(stops) => Some(stops.find(bytes, 0)),
            _ => None,
        }
    }
}

pub struct Template {
    pub form: Form,
    /// Fixed text, each with the extent and the usual length of the value after it.
    pieces: Vec<(Pattern, Extent, usize)>,
    ending: Pattern,
    /// The piece that the first cell is in, and how far in.
    board: (usize, usize),
    /// The piece whose value is in the id, and the bytes of the id on each side of that value.
    id: (usize, usize),
}

impl Template {
    /// The template of a record without a fault, whose lines are `text`.
    pub fn learn(text: &[u8], record: &Record<'_>, variables: &Variables<'_>) -> Option<Self> {
        let rows: Vec<Range<usize>> = record
            .rows
            .iter()
            .map(|row| span_in(text, row))
            .collect::<Option<_>>()?;
        let (first, last) = (rows.first()?, rows.last()?);
        let stride = rows
            .get(1)
            .map_or(first.len(), |second| second.start - first.start);
        // A space beside a row is a margin, and whether it is dropped depends on the cells.
        let has_margin = |row: &Range<usize>| {
            text[..row.start].ends_with(b" ") || text[row.end..].starts_with(b" ")
        };
        let is_regular = |(index, row): (usize, &Range<usize>)| {
            row.start == first.start + index * stride && row.len() == first.len()
        };
        if !rows.iter().enumerate().all(is_regular) || rows.iter().any(has_margin) {
            return None;
        }

        let values: Vec<Range<usize>> = variables
            .values
            .iter()
            .map(|(value, _)| span_in(text, value))
            .collect::<Option<_>>()?;
        let fixed = |piece: usize| {
            piece.checked_sub(1).map_or(0, |before| values[before].end)
                ..values.get(piece).map_or(text.len(), |value| value.start)
        };
        let holder = (0..=values.len())
            .find(|&piece| fixed(piece).start <= first.start && last.end <= fixed(piece).end)?;
        let pattern = |piece: usize| Pattern::new(&text[fixed(piece)], &record.rows);
        let id = match record.get(Key::Id) {
            None => (usize::MAX, 0),
            Some(id) => {
                let id = span_in(text, id.bytes())?;
                let piece = values
                    .iter()
                    .position(|value| id.start <= value.start && value.end <= id.end)?;
                (piece, values[piece].start - id.start)
            }
        };
        let form = Form {
            lines: count_lines(text),
            size: Size::new(rows.len(), first.len()),
            stride,
            spaces_always_count: variables.spaces_always_count,
            ids_are_json: matches!(record.get(Key::Id), Some(Value::Json(_))),
        };
        let pieces = variables
            .values
            .iter()
            .enumerate()
            .map(|(piece, &(value, extent))| (pattern(piece), extent, value.len()))
            .collect();
        Some(Self {
            form,
            pieces,
            ending: pattern(values.len()),
            board: (holder, first.start - fixed(holder).start),
            id,
        })
    }

    /// Fills `briefs` with the records that match from `at` on, which is past the first byte, and counts them.
    #[inline(never)]
    pub fn read<'a>(&self, bytes: &'a [u8], at: usize, briefs: &mut [Brief<'a>]) -> usize {
        dispatch!(Level::new(), simd => {
            let mut at = at;
            for (count, brief) in briefs.iter_mut().enumerate() {
                let Some(end) = self.read_one(simd, bytes, at, brief) else { return count };
                (brief.end, at) = (end, end);
            }
            briefs.len()
        })
    }

    #[inline(always)]
    fn read_one<'a, S: Simd>(
        &self,
        simd: S,
        bytes: &'a [u8],
        mut at: usize,
        brief: &mut Brief<'a>,
    ) -> Option<usize> {
        let mut board = at;
        for (piece, (pattern, extent, usual)) in self.pieces.iter().enumerate() {
            at += pattern.fits(simd, bytes.get(at..)?, None)?;
            let length = extent.measure(simd, bytes.get(at..)?, *usual)?;
            if piece == self.id.0 {
                (brief.from_id, brief.id_length) = (
                    bytes.get(at - self.id.1..)?,
                    Some(length + 2 * self.id.1).filter(|&length| length > 0)?,
                );
            }
            at += length;
            board = if piece < self.board.0 { at } else { board };
        }
        brief.board = bytes.get(board + self.board.1 - 1..)?;
        Some(at + self.ending.fits(simd, bytes.get(at..)?, None)?)
    }
}
