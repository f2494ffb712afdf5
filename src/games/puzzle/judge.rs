//! How answers about a puzzle compare, and how a puzzle shrinks.

use std::ops::Range;

#[cfg(feature = "cli")]
use {
    super::syntax::SYNTAX,
    crate::games::{Function, PLAIN_CALL, call_with_rows},
    serde_json::json,
};

use super::job::Deduce;
use super::report::{Deduced, Extra, hidden_cells};
use super::syntax::PuzzleText;
use crate::games::{Context, Deducer, Judge, KeyRole, Reduction, grid};
use crate::record::{Palette, Record};
use crate::rules::puzzle::{Cell, Puzzle};
use crate::rules::{Position, Size};

impl Judge for Deduce {
    const NAME: &str = "puzzle";
    const EXTRAS: &[Extra] = &[Extra::Board, Extra::Chances, Extra::SoundMoves];
    const KEYS: &[(&str, KeyRole)] = &[
        ("safe", KeyRole::Needed),
        ("safe", KeyRole::Moves),
        ("flags", KeyRole::Moves),
        ("move", KeyRole::Moves),
        ("move", KeyRole::Choice),
        ("flowers", KeyRole::Restated),
        ("chances", KeyRole::Approximate),
    ];
    const REDUCTIONS: &[Reduction<PuzzleText>] = &[ROWS, COLUMNS, TOTAL, SHOWN_CELLS];
    #[cfg(feature = "cli")]
    const FUNCTION: Function<Self> = MOVE;

    fn subject(report: &Deduced<'_>, _: &Record<'_>) -> Option<PuzzleText> {
        report.text()
    }

    fn draw(puzzle: &PuzzleText, _: Palette) -> Vec<String> {
        let mut lines = grid::draw(&puzzle.rows);
        lines.extend(puzzle.flowers.map(|flowers| format!("flowers: {flowers}")));
        lines
    }

    fn context(report: &Deduced<'_>) -> Context {
        let Some(puzzle) = &report.puzzle else {
            return Context::default();
        };
        Context {
            size: puzzle.size(),
            free_cells: hidden_cells(puzzle),
            ..Context::default()
        }
    }
}

#[cfg(feature = "cli")]
const MOVE: Function<Deduce> = Function {
    names: &["move"],
    conventions: |_| vec![Default::default()],
    call: PLAIN_CALL,
    compared: Some("move"),
    field_trials: None,
    arguments: |record, _| {
        let call = call_with_rows(&record[SYNTAX.board_name])?;
        Some(json!({"call": PLAIN_CALL, "arguments": [call["arguments"][0], record["flowers"]]}))
    },
    returns: "a row and a column",
    answer: |returned, _| serde_json::from_str(returned).ok(),
};

const ROWS: Reduction<PuzzleText> = Reduction {
    count: |text| size(text).rows,
    remove: |text, range| crop(text, rest(range, size(text).rows)?, 0..size(text).columns),
};

const COLUMNS: Reduction<PuzzleText> = Reduction {
    count: |text| size(text).columns,
    remove: |text, range| crop(text, 0..size(text).rows, rest(range, size(text).columns)?),
};

const TOTAL: Reduction<PuzzleText> = Reduction {
    count: |text| text.flowers.unwrap_or(0),
    remove: |text, range| {
        Some(PuzzleText {
            rows: text.rows.clone(),
            flowers: Some(text.flowers? - range.len()),
        })
    },
};

const SHOWN_CELLS: Reduction<PuzzleText> = Reduction {
    count: |text| shown_cells(text).len(),
    remove: hide,
};

fn size(text: &PuzzleText) -> Size {
    text.read().unwrap_or_default().size()
}

fn shown_cells(text: &PuzzleText) -> Vec<Position> {
    text.rows.find(|cell| cell != b'?')
}

fn hide(text: &PuzzleText, range: Range<usize>) -> Option<PuzzleText> {
    let puzzle = text.read().ok()?;
    let hidden = &shown_cells(text)[range];
    Some(PuzzleText::from_fn(puzzle.size(), text.flowers, |at| {
        let cell = puzzle
            .get(at)
            .filter(|_| hidden.binary_search(&at).is_err());
        cell.unwrap_or(Cell::Hidden)
    }))
}

/// The rows or columns that are left. Only those at an edge can go, or the counts beside the gap
/// would get new neighbours.
fn rest(removed: Range<usize>, length: usize) -> Option<Range<usize>> {
    match (removed.start == 0, removed.end == length) {
        (true, false) => Some(removed.end..length),
        (false, true) => Some(0..removed.start),
        _ => None,
    }
}

/// Takes the flowers of the other cells out of the counts and the total. A count is hidden if it is
/// not certain how many it loses.
fn crop(text: &PuzzleText, rows: Range<usize>, columns: Range<usize>) -> Option<PuzzleText> {
    let puzzle = text.read().ok()?;
    let chance = chances(&puzzle, text.flowers);
    let is_cut_off = |at: &Position| !rows.contains(&at.row) || !columns.contains(&at.column);
    let lost_flowers: f64 = puzzle
        .size()
        .positions()
        .filter(is_cut_off)
        .map(&chance)
        .sum();
    let flowers = text
        .flowers
        .map(|total| total.saturating_sub(lost_flowers.round() as usize));

    let cell = |at: Position| {
        let at = Position::new(rows.start + at.row, columns.start + at.column);
        let Cell::Open(mut count) = puzzle.get(at)? else {
            return puzzle.get(at);
        };
        for near in puzzle.size().neighbours(at).filter(is_cut_off) {
            match chance(near) {
                0.0 => {}
                1.0 => count = count.checked_sub(1)?,
                _ => return None,
            }
        }
        Some(Cell::Open(count))
    };
    let size = Size::new(rows.len(), columns.len());
    Some(PuzzleText::from_fn(size, flowers, |at| {
        cell(at).unwrap_or(Cell::Hidden)
    }))
}

/// The chance of a flower in each cell. Where that cannot be known, a hidden cell gets a half.
fn chances(puzzle: &Puzzle, total: Option<usize>) -> impl Fn(Position) -> f64 {
    let solve = |total| {
        Deducer::default()
            .run(|solver| solver.chances(puzzle, total))
            .ok()
    };
    let deduction = total.and_then(solve);
    move |at| match puzzle.get(at) {
        Some(Cell::Hidden) => deduction
            .as_ref()
            .and_then(|deduction| deduction.chance(at))
            .unwrap_or(0.5),
        Some(Cell::Flower) => 1.0,
        Some(Cell::Open(_)) | None => 0.0,
    }
}
