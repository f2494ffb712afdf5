//! A record's text with gaps, which other records are matched against.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::cache::BoardCache;
use super::pattern::{AsciiSet, Pattern};
use super::slot::{BoardSlot, ValueSlot};
use crate::input::cursor::Cursor;
use crate::input::layout::{Boundary, Layout, RowCells};
use crate::input::lines::count_lines;
use crate::input::options::ReadOptions;
use crate::model::{Key, Record};

/// Longer text gains little from a template, which takes three times its memory.
const MAX_SAMPLE_LENGTH: usize = 16 << 10;

/// A record without a fault, as the format's reader read it.
pub struct Sample<'a, 'r> {
    /// All that the reader stepped over.
    pub text: &'a [u8],
    pub record: &'r Record<'a>,
    pub layout: Layout<'a>,
    /// The lines of the text that are above the record.
    pub lines_before: u64,
    pub boundary: Boundary,
    pub options: &'a ReadOptions,
}

impl Sample<'_, '_> {
    /// Puts the board in the cache, and says whether it was new there.
    pub fn teach(&self, cache: &mut BoardCache) -> bool {
        let insert = |text| cache.insert(text, &self.record.rows, &self.options.syntax);
        self.layout.board_text.is_some_and(insert)
    }

    /// Where `part` is in the text, if it is a slice of it.
    fn span(&self, part: &[u8]) -> Option<Range<usize>> {
        let start = part
            .as_ptr()
            .addr()
            .checked_sub(self.text.as_ptr().addr())?;
        let end = start + part.len();
        (end <= self.text.len()).then_some(start..end)
    }

    /// Where the rows are and which cells they may hold, if the reader took them as they stood.
    fn rows_in_place(&self) -> Option<(Vec<Range<usize>>, AsciiSet)> {
        let rows = &self.record.rows;
        let spans: Vec<Range<usize>> = rows
            .iter()
            .map(|row| self.span(row))
            .collect::<Option<_>>()?;
        let cells = self.possible_cells()?;
        let width = rows.first()?.len();
        let is_regular =
            |row: &&[u8]| row.len() == width && row.iter().all(|&byte| cells.contains(byte));
        // Whether a space beside a row is dropped can depend on the cells.
        let has_margin = |span: &Range<usize>| {
            self.text[..span.start].ends_with(b" ") || self.text[span.end..].starts_with(b" ")
        };
        let has_right_size = self.options.syntax.size.is_none_or(|size| {
            size.cells() == rows.len() * width && (rows.len() == size.rows || rows.len() == 1)
        });
        let fits = width > 0
            && has_right_size
            && rows.iter().all(is_regular)
            && !spans.iter().any(has_margin);
        fits.then_some((spans, cells))
    }

    fn possible_cells(&self) -> Option<AsciiSet> {
        let syntax = &self.options.syntax;
        let rows = &self.record.rows;
        let has_spaces = rows.iter().any(|row| row.contains(&b' '));
        let empties: &[&str] = match self.layout.row_cells {
            RowCells::Any => &[syntax.visible_empties, " "],
            RowCells::Alike if !has_spaces => &[syntax.visible_empties],
            // One row of spaces alone is a blank line.
            RowCells::Alike if rows.len() > 1 => &[" "],
            RowCells::Alike | RowCells::None => return None,
        };
        let empties = empties.iter().flat_map(|cells| cells.chars());
        Some(AsciiSet::new(syntax.marks.chars().chain(empties)))
    }
}

pub struct Template<'a> {
    parts: Vec<Part<'a>>,
    /// What the holes of the patterns may hold.
    cells: AsciiSet,
    lines_before: u64,
    /// The line breaks in the patterns.
    line_breaks: u64,
    /// A slot holds a board or moves, which have yet to be read.
    needs_completion: bool,
    pub uses_cache: bool,
    pub boundary: Boundary,
}

/// Some fixed text, and the gap after it.
struct Part<'a> {
    pattern: Pattern,
    /// The holes of the pattern.
    rows: Vec<Range<usize>>,
    slot: Slot<'a>,
}

enum Slot<'a> {
    Value(ValueSlot<'a>),
    Board(BoardSlot),
    End,
}

impl<'a> Template<'a> {
    /// The board becomes holes if it may and can, or else a lookup in the cache, or else a value
    /// like any other.
    pub fn learn(
        sample: &Sample<'a, '_>,
        expects_same_rows: bool,
        cache: &BoardCache,
    ) -> Option<Self> {
        if sample.text.len() > MAX_SAMPLE_LENGTH {
            return None;
        }
        let board_text = sample.layout.board_text.filter(|_| sample.record.has_board);
        let in_place = board_text
            .filter(|_| expects_same_rows)
            .and_then(|_| sample.rows_in_place());
        let suits_cache =
            |text: &&[u8]| BoardCache::suits(text, &sample.options.syntax) && !cache.is_full();
        let cached_text = board_text
            .filter(|_| in_place.is_none())
            .filter(suits_cache);

        let mut slots = Vec::new();
        if let Some(text) = cached_text {
            let span = sample.span(text)?;
            let follower = *sample.text.get(span.end)?;
            slots.push((span, Slot::Board(BoardSlot::new(text, follower))));
        }
        let has_board = in_place.is_some() || cached_text.is_some();
        let board_span = board_text
            .filter(|_| has_board)
            .and_then(|text| sample.span(text));
        let value_slots = value_slots(sample, board_span)?;

        let roles = || value_slots.iter().map(|(_, slot)| slot.role);
        let finds_board = has_board || roles().any(|role| role.keys.contains(Key::BOARD));
        // Without a key, the template would also match a row that is blank.
        let finds_anything = has_board || roles().any(|role| !role.keys.is_empty());
        if !finds_anything || sample.record.has_board && !finds_board {
            return None;
        }
        let needs_completion = roles().any(|role| role.is_board_or_moves());
        slots.extend(
            value_slots
                .into_iter()
                .map(|(span, slot)| (span, Slot::Value(slot))),
        );
        slots.sort_by_key(|(span, _)| span.start);

        let (rows, cells) = in_place.unwrap_or_default();
        Some(Self {
            parts: parts(sample.text, slots, &rows),
            cells,
            lines_before: sample.lines_before,
            line_breaks: count_lines(sample.text) - cached_text.map_or(0, count_lines),
            needs_completion,
            uses_cache: cached_text.is_some(),
            boundary: sample.boundary,
        })
    }

    /// Reads the record at the cursor, if it matches. Otherwise the cursor stays.
    ///
    /// Inlined, so that it is compiled for the CPU that `dispatch!` chose.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        cursor: &mut Cursor<'a>,
        cache: &BoardCache,
        record: &mut Record<'a>,
    ) -> Option<()> {
        record.clear(cursor.line + self.lines_before);
        let mut rest = &cursor.padded[cursor.at..];
        let mut line_breaks = self.line_breaks;
        for part in &self.parts {
            let length = part.pattern.find_at_start(simd, rest, &self.cells)?;
            if !part.rows.is_empty() {
                record.has_board = true;
                record
                    .rows
                    .extend(part.rows.iter().map(|row| &rest[row.clone()]));
            }
            rest = &rest[length..];
            match &part.slot {
                Slot::Value(slot) => {
                    let value = slot.read(rest)?;
                    record.assign(slot.role, value);
                    rest = &rest[value.bytes().len()..];
                }
                Slot::Board(slot) => {
                    let text = slot.guess(simd, rest)?;
                    let board = cache.get(text)?;
                    record.has_board = true;
                    record.rows.push(board.row(cursor.context.arena));
                    line_breaks += u64::from(board.line_breaks);
                    rest = &rest[text.len()..];
                }
                Slot::End => {}
            }
        }
        let end = cursor.padded.len() - rest.len();
        if end > cursor.text.len() {
            return None;
        }
        if self.needs_completion {
            cursor.context.complete(record);
        }
        cursor.at = end;
        cursor.line += line_breaks;
        Some(())
    }
}

/// A slot for each variable that is not part of the board at `board_span`.
fn value_slots<'a>(
    sample: &Sample<'a, '_>,
    board_span: Option<Range<usize>>,
) -> Option<Vec<(Range<usize>, ValueSlot<'a>)>> {
    let mut slots = Vec::new();
    for variable in &sample.layout.variables {
        let span = sample.span(variable.text)?;
        let is_in_board = board_span
            .as_ref()
            .is_some_and(|board| board.start <= span.start && span.end <= board.end);
        // An empty field gives its key no value. It is likely to be empty in the next record too.
        let stays_empty =
            span.is_empty() && !variable.role.keys.is_empty() && variable.role.kept.is_none();
        if !is_in_board && !stays_empty {
            slots.push((span, ValueSlot::new(variable)));
        }
    }
    Some(slots)
}

/// Cuts the text around the slots, which are in order.
fn parts<'a>(
    text: &[u8],
    slots: Vec<(Range<usize>, Slot<'a>)>,
    rows: &[Range<usize>],
) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (span, slot) in slots
        .into_iter()
        .chain([(text.len()..text.len(), Slot::End)])
    {
        let fixed = start..span.start;
        let rows_here = rows.iter().filter(|row| fixed.contains(&row.start));
        let rows: Vec<Range<usize>> = rows_here
            .map(|row| row.start - start..row.end - start)
            .collect();
        parts.push(Part {
            pattern: Pattern::new(&text[fixed], &rows),
            rows,
            slot,
        });
        start = span.end;
    }
    parts
}
