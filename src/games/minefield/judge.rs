//! How answers about a script compare, and how a script shrinks.

use std::ops::Range;

use super::job::{Extra, Replay, Replayed};
use super::picture::{draw_field, list_moves};
use crate::games::{Judge, KeyRole, Reduction, grid};
use crate::record::{Palette, Record};
use crate::rules::minefield::{Field, Script};
use crate::rules::{Move, Position};
#[cfg(feature = "cli")]
use {
    super::function::{answer, arguments},
    super::suite,
    crate::games::Function,
};

impl Judge for Replay {
    const NAME: &str = "minefield";
    const EXTRAS: &[Extra] = &[Extra::Trace, Extra::Field];
    const KEYS: &[(&str, KeyRole)] = &[
        ("score", KeyRole::Needed),
        ("destroyed", KeyRole::Needed),
        ("cells_left", KeyRole::Needed),
        ("mines_left", KeyRole::Needed),
    ];
    const REDUCTIONS: &[Reduction<Script>] = &[MOVES, OPENING, ROWS, COLUMNS, MINE_CELLS];
    #[cfg(feature = "cli")]
    const FUNCTION: Function<Self> = AVANCE;

    fn subject(report: &Replayed<'_>, _: &Record<'_>) -> Option<Script> {
        report.script.cloned()
    }

    fn draw(script: &Script, palette: Palette) -> Vec<String> {
        let size = script.field.size();
        let mut lines = if size.rows.max(size.columns) <= grid::MAX_DRAWN {
            draw_field(&script.field, Some(script.start), None, palette)
        } else {
            vec![format!(
                "(a field of {size}, with the start at {})",
                script.start
            )]
        };
        lines.push(list_moves(&script.moves).to_string());
        lines
    }
}

#[cfg(feature = "cli")]
const AVANCE: Function<Replay> = Function {
    names: &["avance"],
    conventions: super::conventions::of_field,
    call: "play",
    compared: None,
    field_trials: Some(suite::trials),
    arguments,
    returns: "a whole number of points, with whole numbers left in the field",
    answer,
};

const MOVES: Reduction<Script> = Reduction {
    count: |script| script.moves.len(),
    remove: remove_moves,
};

/// The first moves, which are played into the field and the start.
const OPENING: Reduction<Script> = Reduction {
    count: |script| script.moves.len(),
    remove: play_ahead,
};

const ROWS: Reduction<Script> = Reduction {
    count: |script| script.field.size().rows,
    remove: remove_rows,
};

const COLUMNS: Reduction<Script> = Reduction {
    count: |script| script.field.size().columns,
    remove: remove_columns,
};

const MINE_CELLS: Reduction<Script> = Reduction {
    count: |script| script.field.cells_left(),
    remove: remove_mine_cells,
};

fn remove_moves(script: &Script, range: Range<usize>) -> Option<Script> {
    let mut script = script.clone();
    script.moves.drain(range);
    Some(script)
}

fn play_ahead(script: &Script, range: Range<usize>) -> Option<Script> {
    let mut opening = script.clone();
    let moves = opening.moves.split_off(range.end);
    let mut field = Field::default();
    let outcome = opening.replay_on(&mut field, |_, _| {}).ok()?;
    let start = outcome.position;
    (outcome.moves_played == range.end).then_some(Script {
        field,
        start,
        moves,
    })
}

fn remove_rows(script: &Script, range: Range<usize>) -> Option<Script> {
    let mut rows = numbers(script);
    rows.drain(range.clone());
    rebuild(script, &rows, |[row, column]| {
        [close_gap(row, &range), column]
    })
}

fn remove_columns(script: &Script, range: Range<usize>) -> Option<Script> {
    let mut rows = numbers(script);
    for row in &mut rows {
        row.drain(range.clone());
    }
    rebuild(script, &rows, |[row, column]| {
        [row, close_gap(column, &range)]
    })
}

fn remove_mine_cells(script: &Script, range: Range<usize>) -> Option<Script> {
    let mut rows = numbers(script);
    let mined = script
        .field
        .size()
        .positions()
        .filter(|&at| script.field.mine(at).is_some());
    for Position { row, column } in mined.take(range.end).skip(range.start) {
        rows[row][column] = 0;
    }
    rebuild(script, &rows, |to| to)
}

fn numbers(script: &Script) -> Vec<Vec<u32>> {
    script.field.rows().map(<[u32]>::to_vec).collect()
}

/// The script on another field, if that has any cells. `shift` says where each cell has gone.
fn rebuild(script: &Script, rows: &[Vec<u32>], shift: impl Fn(Move) -> Move) -> Option<Script> {
    Some(Script {
        field: Field::from_numbers(rows).ok()?,
        start: Position::from(shift(Move::from(script.start))),
        moves: script.moves.iter().copied().map(shift).collect(),
    })
}

/// A negative index is off the field, and stays there.
fn close_gap(index: i64, gap: &Range<usize>) -> i64 {
    usize::try_from(index).map_or(index, |index| grid::close_gap(index, gap) as i64)
}
