//! How answers about a puzzle compare.

use serde_json::Value as Json;

use super::job::Deduce;
use super::report::Deduced;
use super::shrink;
use super::syntax::PuzzleText;
use crate::games::grid;
use crate::games::judge::{Judge, Reduction};
use crate::record::Record;
use crate::record::palette::Palette;
use crate::rules::puzzle::{Cell, Puzzle};
use crate::rules::{Position, Size};

/// A little over 0.001, which has no exact binary form.
const TOLERANCE: f64 = 0.001 + 1e-12;

impl Judge for Deduce {
    const NAME: &str = "puzzle";
    const FULL_ANSWER: &[&[&str]] = &[&["safe"]];
    const MOVE_KEYS: &[&str] = &["safe", "flags"];
    const RESTATED_KEYS: &[&str] = &["flowers"];
    const REDUCTIONS: &[Reduction<PuzzleText>] = shrink::REDUCTIONS;

    fn subject(report: &Deduced<'_>, _: &Record<'_>) -> Option<PuzzleText> {
        report.text()
    }

    fn draw(puzzle: &PuzzleText, _: Palette) -> Vec<String> {
        let mut lines = grid::draw(&puzzle.rows);
        lines.extend(puzzle.flowers.map(|flowers| format!("flowers: {flowers}")));
        lines
    }

    fn size(report: &Deduced<'_>) -> Option<Size> {
        report.puzzle.as_ref().map(Puzzle::size)
    }

    fn free_cells(report: &Deduced<'_>) -> Vec<Position> {
        let Some(puzzle) = &report.puzzle else {
            return Vec::new();
        };
        let cells = puzzle.size().positions();
        cells
            .filter(|&at| puzzle.get(at) == Some(Cell::Hidden))
            .collect()
    }

    fn is_as_good(key: &str, given: &Json, correct: &Json) -> bool {
        key == "chances" && is_close(given, correct)
    }
}

fn is_close(given: &Json, correct: &Json) -> bool {
    match (given, correct) {
        (Json::Array(given), Json::Array(correct)) => {
            given.len() == correct.len() && given.iter().zip(correct).all(|(a, b)| is_close(a, b))
        }
        _ if let Some((a, b)) = given.as_f64().zip(correct.as_f64()) => (a - b).abs() <= TOLERANCE,
        _ => given == correct,
    }
}
