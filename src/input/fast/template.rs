//! A record's text with gaps, which other records are matched against.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::cache::BoardCache;
use super::cell_list::CellListSlot;
use super::holes::Holes;
use super::moves::{MoveFieldsSlot, MovesSlot};
use super::pattern::{CellSet, LANES, Pattern};
use super::sample::Sample;
use super::slot::{BoardSlot, ValueSlot};
use crate::input::buffer::PADDING;
use crate::input::lines::count_lines;
use crate::input::{Boundary, Cursor, Extent, Variable};
use crate::record::{Key, Notation, Record, Role, SmallBoard, Value};

pub struct Template<'a> {
    segments: Vec<Segment<'a>>,
    /// What the holes of the patterns may hold.
    cells: CellSet,
    lines_before: u64,
    /// The line breaks that every record has.
    line_breaks: u64,
    /// A slot holds a board or moves, which have yet to be read.
    needs_completion: bool,
    /// The records hold nothing but a small board, an id and one kept field.
    pub is_small: bool,
    /// Where the cells of such a board are after the first, if they are holes.
    small_offsets: [u8; LANES],
    pub uses_cache: bool,
    pub boundary: Boundary,
}

/// Some fixed text, and the gap after it.
struct Segment<'a> {
    pattern: Pattern,
    /// Where the pattern has holes for cells, if it has any.
    holes: Option<Holes>,
    slot: Slot<'a>,
}

#[repr(u8)]
enum Slot<'a> {
    End,
    Value(ValueSlot<'a>),
    Board(BoardSlot),
    CellList(CellListSlot<'a>),
    Moves {
        slot: MovesSlot,
        role: Role<'a>,
        is_json: bool,
    },
    MoveFields(MoveFieldsSlot<'a>),
    /// The two marks around a JSON board that `--keep` asks for. They match no text.
    StartOfKept,
    EndOfKept(&'a str),
}

impl<'a> Slot<'a> {
    fn of_variable(variable: &Variable<'a>, sample: &Sample<'a, '_>) -> Option<Self> {
        let syntax = &sample.options.syntax;
        if let Extent::MoveFields { delimiter, count } = variable.extent {
            return Some(Self::MoveFields(MoveFieldsSlot::new(
                delimiter, count, syntax,
            )));
        }
        let is_json = matches!(variable.extent, Extent::Json | Extent::BareJson);
        // JSON that is passed on must be on one line.
        let needs_tightening = is_json && variable.text.contains(&b'\n');
        if variable.role.keys.contains(Key::MOVES)
            && syntax.notation.is_pair()
            && !needs_tightening
            && let Some(slot) =
                MovesSlot::learn(variable.text, &sample.record.moves, syntax.notation)
        {
            return Some(Self::Moves {
                slot,
                role: variable.role,
                is_json,
            });
        }
        // An object's reader takes rows and moves as it steps over them, which is quicker than a slot.
        let holds_game = variable.role.keys.has_board_or_moves() && variable.text.starts_with(b"[");
        let is_member = matches!(variable.extent, Extent::Json);
        if is_member
            && holds_game
            && !syntax.has_number_cells()
            && variable.role.keys.contains(Key::BOARD) == sample.record.has_board
        {
            return None;
        }
        // A list of fewer than two moves does not show its punctuation. A slot for any value would
        // match every later list too, and so keep the quicker slot from being learnt.
        let holds_moves = holds_game && variable.role.keys.contains(Key::MOVES);
        if is_member && holds_moves && sample.record.moves.len() < 2 {
            return None;
        }
        ValueSlot::new(variable).map(Self::Value)
    }

    fn role(&self) -> Role<'a> {
        match self {
            Self::End | Self::StartOfKept | Self::EndOfKept(_) => Role::default(),
            Self::Value(slot) => slot.role,
            Self::Board(_) | Self::CellList(_) => Key::BOARD.into(),
            Self::Moves { role, .. } => *role,
            Self::MoveFields(_) => Key::MOVES.into(),
        }
    }

    /// Whether the slot always has as many lines as in the sample. A value never has a line break,
    /// even if the sample's had one, and boards and moves count their own.
    fn has_fixed_lines(&self) -> bool {
        matches!(self, Self::CellList(_))
    }

    /// Whether a [`SmallBoard`] has room for what is used of this slot.
    fn fits_a_small_board(&self) -> bool {
        match self {
            Self::End | Self::Board(_) => true,
            Self::Value(slot) => {
                slot.role.keys.without(Key::ID.into()).is_empty() && slot.role.stray.is_none()
            }
            _ => false,
        }
    }
}

/// How a template finds the board, if not as a value like any other.
enum BoardPlan<'a> {
    Holes(Holes, CellSet),
    Slot(Slot<'a>),
}

impl<'a> BoardPlan<'a> {
    /// The quickest plan that suits the sample.
    fn choose(
        sample: &Sample<'a, '_>,
        expects_same_size: bool,
        cache: &BoardCache,
    ) -> Option<Self> {
        let text = sample
            .layout
            .board_text
            .filter(|_| sample.record.has_board)?;
        let syntax = &sample.options.syntax;
        // Between labels, where a cell stands can depend on the others.
        let expects_same_size = expects_same_size && !sample.options.has_axes;
        // The cache keeps no labels, and a cell such as `c3` is read by them.
        let needs_labels = sample.options.has_axes && syntax.notation == Notation::A1;
        let suits_cache = BoardCache::suits(text, syntax) && !cache.is_full() && !needs_labels;
        if expects_same_size
            && let Some((holes, cells)) = Holes::find(sample)
            && (!suits_cache || holes.small_offsets().is_some())
        {
            Some(Self::Holes(holes, cells))
        } else if suits_cache {
            let follower = *sample.text.get(sample.span(text)?.end)?;
            Some(Self::Slot(Slot::Board(BoardSlot::new(text, follower))))
        } else if expects_same_size && sample.has_well_formed_grid() {
            Some(Self::Slot(Slot::CellList(CellListSlot::learn(
                text,
                &sample.record.rows,
            )?)))
        } else {
            None
        }
    }
}

impl<'a> Template<'a> {
    /// `expects_same_size` allows a template that takes only boards of the sample's size.
    pub fn learn(
        sample: &Sample<'a, '_>,
        expects_same_size: bool,
        cache: &BoardCache,
    ) -> Option<Self> {
        let mut holes = None;
        let mut cells = CellSet::new(std::iter::empty());
        let mut slots = Vec::new();
        let board = BoardPlan::choose(sample, expects_same_size, cache);
        let board_span = board
            .as_ref()
            .and_then(|_| sample.span(sample.layout.board_text?));
        match board {
            Some(BoardPlan::Holes(found, possible_cells)) => {
                holes = Some(found);
                cells = possible_cells;
            }
            Some(BoardPlan::Slot(slot)) => slots.push((board_span.clone()?, slot)),
            None => {}
        }
        if let Some((span, name)) = board_span.as_ref().zip(sample.layout.board_kept_as) {
            slots.push((span.start..span.start, Slot::StartOfKept));
            slots.push((span.end..span.end, Slot::EndOfKept(name)));
        }
        slots.extend(variable_slots(sample, board_span)?);
        slots.sort_by_key(|(span, _)| (span.start, span.end));

        let any_slot = |test: fn(&Slot<'_>) -> bool| slots.iter().any(|(_, slot)| test(slot));
        let finds_board = holes.is_some() || any_slot(|slot| slot.role().keys.contains(Key::BOARD));
        // Without a key, the template would also match a row that is blank.
        let finds_anything = finds_board || any_slot(|slot| slot.role().needs_a_value());
        if !finds_anything || sample.record.has_board && !finds_board {
            return None;
        }
        let uses_cache = any_slot(|slot| matches!(slot, Slot::Board(_)));
        let has_small_size = sample.options.syntax.is_flat_board(SmallBoard::CELLS);
        let small_offsets = holes
            .as_ref()
            .filter(|_| has_small_size)
            .and_then(Holes::small_offsets);
        let varying = slots.iter().filter(|(_, slot)| !slot.has_fixed_lines());
        let varying_breaks: u64 = varying
            .map(|(span, _)| count_lines(&sample.text[span.clone()]))
            .sum();
        let kept_slots = slots.iter().filter(|(_, slot)| slot.role().kept.is_some());
        Some(Self {
            cells,
            lines_before: sample.lines_before,
            line_breaks: count_lines(sample.text) - varying_breaks,
            needs_completion: any_slot(
                |slot| matches!(slot, Slot::Value(slot) if slot.role.keys.has_board_or_moves()),
            ),
            is_small: (small_offsets.is_some() || uses_cache)
                && kept_slots.count() <= 1
                && slots.iter().all(|(_, slot)| slot.fits_a_small_board()),
            small_offsets: small_offsets.unwrap_or_default(),
            uses_cache,
            boundary: sample.boundary,
            segments: segments(sample.text, slots, holes),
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
        let mut rest = cursor.padded.get(cursor.at..)?;
        let mut line_breaks = self.line_breaks;
        let mut kept = rest;
        for segment in &self.segments {
            let after = segment.pattern.skip(simd, rest, &self.cells)?;
            if let Some(holes) = &segment.holes {
                holes.append_rows(rest, cursor.parser.arena, &mut record.rows)?;
                record.has_board = true;
            }
            rest = after;
            let length = match &segment.slot {
                Slot::End => break,
                Slot::Value(slot) => {
                    let value = slot.read(simd, rest)?;
                    record.assign(&slot.role, value);
                    value.bytes().len()
                }
                Slot::Board(slot) => {
                    let text = slot.guess(simd, rest)?;
                    let board = cache.get(text)?;
                    record.rows.push(cursor.parser.arena.alloc(*board.cells));
                    record.has_board = true;
                    line_breaks += u64::from(board.line_breaks);
                    text.len()
                }
                Slot::CellList(slot) => {
                    record.has_board = true;
                    slot.read(rest, cursor.parser.arena, &mut record.rows)?
                }
                Slot::Moves {
                    slot,
                    role,
                    is_json,
                } => {
                    let text = &rest[..slot.read(rest, &mut record.moves)?];
                    let value = if *is_json {
                        Value::Json(text)
                    } else {
                        Value::Text(text)
                    };
                    record.assign(role, value);
                    line_breaks += slot.line_breaks * (record.moves.len() as u64 - 1);
                    text.len()
                }
                Slot::MoveFields(slot) => {
                    let text = &rest[..slot.read(rest, &mut record.moves)?];
                    record.set(Key::MOVES, Value::Text(text));
                    text.len()
                }
                Slot::StartOfKept => {
                    kept = rest;
                    0
                }
                Slot::EndOfKept(name) => {
                    let json = &kept[..kept.len() - rest.len()];
                    // Line breaks are the reader's to take out.
                    if memchr::memchr2(b'\n', b'\r', json).is_some() {
                        return None;
                    }
                    record.kept.push((name, Value::Json(json)));
                    0
                }
            };
            rest = &rest[length..];
        }
        if rest.len() < PADDING {
            return None;
        }
        if self.needs_completion {
            cursor.parser.complete(record);
        }
        cursor.at = cursor.padded.len() - rest.len();
        cursor.line += line_breaks;
        Some(())
    }

    /// [`Self::read`] for a template that [is small](Self::is_small), for as many records as match
    /// and have room. Counts them.
    #[inline(always)]
    pub fn read_small<S: Simd>(
        &self,
        simd: S,
        cursor: &mut Cursor<'a>,
        cache: &BoardCache,
        boards: &mut [SmallBoard<'a>],
    ) -> usize {
        let mut rest = &cursor.padded[cursor.at..];
        let mut line = cursor.line;
        let mut count = 0;
        for board in boards {
            board.line = line + self.lines_before;
            let Some((after, line_breaks)) = self.match_small(simd, rest, cache, board) else {
                break;
            };
            rest = after;
            line += line_breaks;
            count += 1;
        }
        cursor.at = cursor.padded.len() - rest.len();
        cursor.line = line;
        count
    }

    /// Gives what follows the record, and its line breaks.
    #[inline(always)]
    fn match_small<S: Simd>(
        &self,
        simd: S,
        mut rest: &'a [u8],
        cache: &BoardCache,
        board: &mut SmallBoard<'a>,
    ) -> Option<(&'a [u8], u64)> {
        let mut line_breaks = self.line_breaks;
        let mut id = None;
        board.kept = None;
        for segment in &self.segments {
            let after = segment.pattern.skip(simd, rest, &self.cells)?;
            if let Some(holes) = &segment.holes {
                let text = u8x32::load_array_ref(simd, rest.get(holes.start()..)?.first_chunk()?);
                let cells = text.swizzle_dyn(u8x32::load_array_ref(simd, &self.small_offsets));
                board
                    .cells
                    .copy_from_slice(&cells.as_slice()[..SmallBoard::CELLS]);
            }
            rest = after;
            if let Slot::Value(slot) = &segment.slot {
                let value = slot.read(simd, rest)?;
                if !slot.role.keys.is_empty() {
                    id = Some(value);
                }
                if let Some(name) = slot.role.kept {
                    board.kept = Some((name, value));
                }
                rest = &rest[value.bytes().len()..];
            } else if let Slot::Board(slot) = &segment.slot {
                let text = slot.guess(simd, rest)?;
                let known = cache.get(text)?;
                board.cells = *known.cells;
                line_breaks += u64::from(known.line_breaks);
                rest = &rest[text.len()..];
            }
        }
        board.id = id;
        (rest.len() >= PADDING).then_some((rest, line_breaks))
    }
}

/// A slot for each variable that is not part of the board at `board_span`.
fn variable_slots<'a>(
    sample: &Sample<'a, '_>,
    board_span: Option<Range<usize>>,
) -> Option<Vec<(Range<usize>, Slot<'a>)>> {
    let mut slots = Vec::new();
    for variable in &sample.layout.variables {
        let span = sample.span(variable.text)?;
        let is_in_board = board_span
            .as_ref()
            .is_some_and(|board| board.start <= span.start && span.end <= board.end);
        // An empty field gives its key no value. It is likely to be empty in the next record too.
        let stays_empty =
            span.is_empty() && variable.role.needs_a_value() && variable.role.kept.is_none();
        if !is_in_board && !stays_empty {
            slots.push((span, Slot::of_variable(variable, sample)?));
        }
    }
    Some(slots)
}

/// Cuts the text around the slots, which are in order.
fn segments<'a>(
    text: &[u8],
    slots: Vec<(Range<usize>, Slot<'a>)>,
    mut holes: Option<Holes>,
) -> Vec<Segment<'a>> {
    let mut segments = Vec::new();
    let mut start = 0;
    for (span, slot) in slots
        .into_iter()
        .chain([(text.len()..text.len(), Slot::End)])
    {
        let fixed = start..span.start;
        let holes = holes
            .take_if(|holes| fixed.contains(&holes.start()))
            .map(|holes| holes.moved_back(start));
        let pattern = Pattern::new(&text[fixed], holes.as_ref().map_or(&[], Holes::offsets));
        segments.push(Segment {
            pattern,
            holes,
            slot,
        });
        start = span.end;
    }
    segments
}
