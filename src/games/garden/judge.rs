//! How answers about a garden compare, and how a garden shrinks.

use std::ops::Range;

#[cfg(feature = "cli")]
use {
    super::syntax::SYNTAX,
    crate::games::{Function, PLAIN_CALL, call_with_rows},
    serde_json::json,
};

use super::job::{Annotate, Annotated, Extra, RESULT_KEY};
use super::syntax::GardenText;
use crate::games::{ContestForm, Judge, KeyRole, Reduction, grid};
use crate::record::{Palette, Record, TextGrid};
use crate::rules::Position;

impl Judge for Annotate {
    const NAME: &str = "garden";
    const EXTRAS: &[Extra] = &[Extra::Board, Extra::Metrics, Extra::NoGuess];
    const KEYS: &[(&str, KeyRole)] = &[(RESULT_KEY, KeyRole::Needed)];
    const REDUCTIONS: &[Reduction<GardenText>] = &[ROWS, COLUMNS, FLOWERS];
    #[cfg(feature = "cli")]
    const FUNCTION: Function<Self> = ANNOTATE;
    const CONTEST: Option<ContestForm> = Some(ContestForm::Sized);

    fn subject(report: &Annotated<'_>, record: &Record<'_>) -> Option<GardenText> {
        match report.garden() {
            Some(garden) => Some(GardenText {
                start: report.start(),
                ..GardenText::of(garden)
            }),
            None => grid::as_written(record).map(GardenText::from),
        }
    }

    fn draw(garden: &GardenText, _: Palette) -> Vec<String> {
        let mut lines = grid::draw(&garden.rows);
        lines.extend(garden.start.map(|start| format!("start:   {start}")));
        lines
    }

    fn name_wrong_cell(given: char, correct: char) -> &'static str {
        match (given, correct) {
            (_, '*') => "a flower that is gone",
            ('*', _) => "a flower that is not in the garden",
            // `.` comes before the digits.
            ('.' | '1'..='9', _) if given < correct => "a count that is too low",
            ('.' | '1'..='9', _) => "a count that is too high",
            _ => "an unknown cell",
        }
    }
}

#[cfg(feature = "cli")]
const ANNOTATE: Function<Annotate> = Function {
    names: &["annotate", "board"],
    conventions: |_| vec![Default::default()],
    call: PLAIN_CALL,
    compared: None,
    field_trials: None,
    arguments: |record, _| call_with_rows(&record[SYNTAX.board_name]),
    returns: "a list of strings",
    answer: |returned, _| {
        let rows: Vec<String> = serde_json::from_str(returned).ok()?;
        Some(json!({RESULT_KEY: rows}))
    },
};

const ROWS: Reduction<GardenText> = Reduction {
    count: |garden| garden.rows.rows().count(),
    remove: remove_rows,
};

const COLUMNS: Reduction<GardenText> = Reduction {
    count: width,
    remove: remove_columns,
};

const FLOWERS: Reduction<GardenText> = Reduction {
    count: |garden| grid::filled_cells(&garden.rows).len(),
    remove: |garden, range| {
        let rows = garden
            .rows
            .emptied(&grid::filled_cells(&garden.rows)[range]);
        Some(GardenText {
            start: garden.start,
            ..rows.into()
        })
    },
};

fn width(garden: &GardenText) -> usize {
    garden.rows.rows().next().map_or(0, <[u8]>::len)
}

fn remove_rows(garden: &GardenText, range: Range<usize>) -> Option<GardenText> {
    let mut rows = garden.rows.to_rows();
    rows.drain(range.clone());
    let start = garden
        .start
        .map(|at| Position::new(grid::close_gap(at.row, &range), at.column));
    (!rows.is_empty()).then(|| GardenText {
        start,
        ..TextGrid::from_rows(&rows).into()
    })
}

fn remove_columns(garden: &GardenText, range: Range<usize>) -> Option<GardenText> {
    if range.len() == width(garden) {
        return None;
    }
    let mut rows = garden.rows.to_rows();
    for row in &mut rows {
        // The garden may be ragged.
        row.drain(range.start.min(row.len())..range.end.min(row.len()));
    }
    let start = garden
        .start
        .map(|at| Position::new(at.row, grid::close_gap(at.column, &range)));
    Some(GardenText {
        start,
        ..TextGrid::from_rows(&rows).into()
    })
}
