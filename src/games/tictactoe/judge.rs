//! How answers about a board compare, and how a board shrinks.

use std::ops::Range;

#[cfg(feature = "cli")]
use {
    super::syntax::BOARD_NAME,
    crate::games::{Function, PLAIN_CALL, call_with_rows},
    serde_json::json,
};

use super::job::Classify;
use super::report::{Classified, Extra};
use super::starter::Starter;
use super::syntax::BoardText;
use crate::games::{ContestForm, Context, Judge, KeyRole, Reduction, grid};
use crate::record::{Palette, Record, Report, TextGrid};
use crate::rules::tictactoe::{Mark, State};
use crate::rules::{ErrorKind, Position};

/// Pairs are tried one by one, so a large board must not offer all of them.
const MAX_PAIRS: usize = 200;

impl Judge for Classify {
    const NAME: &str = "tictactoe";
    const EXTRAS: &[Extra] = &[
        Extra::Board,
        Extra::Lines,
        Extra::Solve,
        Extra::Canonical,
        Extra::Blunders,
        Extra::Players,
    ];
    const KEYS: &[(&str, KeyRole)] = &[
        ("state", KeyRole::Needed),
        ("winner", KeyRole::Word),
        ("lines", KeyRole::Unordered),
        ("best", KeyRole::Moves),
        ("blunders", KeyRole::History),
        ("players", KeyRole::History),
    ];
    const ALIASES: &[(&str, &str)] = &[("X", "win_x"), ("O", "win_o")];
    const REDUCTIONS: &[Reduction<BoardText>] = &[ROUNDS, MARKS, PAIRS];
    #[cfg(feature = "cli")]
    const FUNCTION: Function<Self> = GAMESTATE;
    const CONTEST: Option<ContestForm> = Some(ContestForm::Counted);

    fn subject(report: &Classified<'_>, record: &Record<'_>) -> Option<BoardText> {
        let rows = match report.board() {
            Some(board) => BoardText::of(&board).rows,
            None => grid::as_written(record)?,
        };
        Some(BoardText {
            rows,
            starter: report.starter,
        })
    }

    fn draw(board: &BoardText, _: Palette) -> Vec<String> {
        let mut lines = grid::draw(&board.rows);
        if board.starter == Starter::O {
            lines.push("first:   O".into());
        }
        lines
    }

    fn context(report: &Classified<'_>) -> Context {
        let Some(board) = report.board() else {
            return Context::default();
        };
        let size = board.rules().size();
        let has_line = |mark| !board.lines(mark).is_empty();
        let is_won_too = report.fault().is_some() && (has_line(Mark::X) || has_line(Mark::O));
        // Data sets label every board with a value or a winner, the finished ones too.
        let implied = match report.state() {
            Some(State::Win(winner)) => vec![("value", winner.name())],
            Some(State::Draw) => vec![("value", "draw"), ("winner", "draw")],
            _ => Vec::new(),
        };
        Context {
            size,
            free_cells: size
                .positions()
                .filter(|&at| board.get(at).is_none())
                .collect(),
            other_error: is_won_too.then_some(ErrorKind::PlayedAfterWin),
            implied,
        }
    }
}

#[cfg(feature = "cli")]
const GAMESTATE: Function<Classify> = Function {
    names: &["gamestate"],
    conventions: |_| vec![Default::default()],
    call: PLAIN_CALL,
    compared: None,
    field_trials: None,
    arguments: |record, _| call_with_rows(&record[BOARD_NAME]),
    returns: r#""ongoing", "draw" or "win""#,
    answer: |returned, _| {
        let state: String = serde_json::from_str(returned).ok()?;
        Some(json!({"state": state}))
    },
};

/// The nth X with the nth O, which keeps the turn.
const ROUNDS: Reduction<BoardText> = Reduction {
    count: |board| {
        let [x, o] = marks(&board.rows);
        x.len().min(o.len())
    },
    remove: |board, range| {
        let [x, o] = marks(&board.rows);
        Some(board.emptied(&[&x[range.clone()], &o[range]].concat()))
    },
};

const MARKS: Reduction<BoardText> = Reduction {
    count: |board| grid::filled_cells(&board.rows).len(),
    remove: |board, range| Some(board.emptied(&grid::filled_cells(&board.rows)[range])),
};

/// Any X with any O.
const PAIRS: Reduction<BoardText> = Reduction {
    count: |board| {
        let [x, o] = marks(&board.rows);
        MAX_PAIRS.min(x.len() * o.len())
    },
    remove: remove_pair,
};

fn remove_pair(board: &BoardText, range: Range<usize>) -> Option<BoardText> {
    if range.len() != 1 {
        return None;
    }
    let [x, o] = marks(&board.rows);
    let pair = [x[range.start / o.len()], o[range.start % o.len()]];
    Some(board.emptied(&pair))
}

/// Where the X and the O are.
fn marks(rows: &TextGrid) -> [Vec<Position>; 2] {
    [b'X', b'O'].map(|mark| rows.find(|cell| cell == mark))
}
