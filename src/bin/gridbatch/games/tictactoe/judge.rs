//! How answers about a board compare, and how a board shrinks.

use std::ops::Range;

use gridbatch::Position;

use super::job::{Classified, Classify};
use super::syntax::BoardText;
use crate::games::grid;
use crate::games::judge::{Judge, Reduction};
use crate::model::{Record, TextGrid};
use crate::palette::Palette;

/// Pairs are tried one by one, so a large board must not offer all of them.
const MAX_PAIRS: usize = 200;

impl Judge for Classify {
    const NAME: &str = "tictactoe";
    const FULL_ANSWER: &[&[&str]] = &[&["state", "winner"]];
    const WORD_IS_FULL: bool = true;
    const ALIASES: &[(&str, &str)] = &[("x", "win_x"), ("o", "win_o")];
    const REDUCTIONS: &[Reduction<BoardText>] = &[ROUNDS, MARKS, PAIRS];

    fn subject(report: &Classified<'_>, record: &Record<'_>) -> Option<BoardText> {
        match report.board() {
            Some(board) => Some(BoardText::of(&board)),
            None => grid::as_written(record).map(BoardText),
        }
    }

    fn draw(BoardText(rows): &BoardText, _: Palette) -> Vec<String> {
        grid::draw(rows)
    }
}

/// The nth X with the nth O, which keeps the turn.
const ROUNDS: Reduction<BoardText> = Reduction {
    count: |BoardText(rows)| {
        let [x, o] = marks(rows);
        x.len().min(o.len())
    },
    remove: |BoardText(rows), range| {
        let [x, o] = marks(rows);
        Some(BoardText(
            rows.emptied(&[&x[range.clone()], &o[range]].concat()),
        ))
    },
};

const MARKS: Reduction<BoardText> = Reduction {
    count: |BoardText(rows)| grid::filled_cells(rows).len(),
    remove: |BoardText(rows), range| {
        Some(BoardText(rows.emptied(&grid::filled_cells(rows)[range])))
    },
};

/// Any X with any O.
const PAIRS: Reduction<BoardText> = Reduction {
    count: |BoardText(rows)| {
        let [x, o] = marks(rows);
        MAX_PAIRS.min(x.len() * o.len())
    },
    remove: remove_pair,
};

fn remove_pair(BoardText(rows): &BoardText, range: Range<usize>) -> Option<BoardText> {
    if range.len() != 1 {
        return None;
    }
    let [x, o] = marks(rows);
    let pair = [x[range.start / o.len()], o[range.start % o.len()]];
    Some(BoardText(rows.emptied(&pair)))
}

/// Where the X and the O are.
fn marks(rows: &TextGrid) -> [Vec<Position>; 2] {
    [b'X', b'O'].map(|mark| rows.find(|cell| cell == mark))
}
