//! One failure, laid out for a person: where it is, its board, and what is wrong.

use std::ops::Range;

use anstyle::Style;

use super::judged::JudgedAnswer;
use crate::games::Judge;
use crate::judge::{Finding, Mismatch, Question, Verdict};
use crate::output::{json, text};
use crate::record::{BAD, GOOD, Palette, clipped, printable};
use crate::rules::Position;

/// The most rows and columns that are drawn side by side.
const MAX_ROWS: usize = 20;
const MAX_COLUMNS: usize = 24;
/// The number of spaces between the given grid and the correct one.
const GUTTER: usize = 3;

pub struct ShownFailure {
    pub verdict: Verdict,
    pub cause: String,
    /// The file, the line and the id.
    pub place: String,
    pub detail: String,
    pub lines: Vec<String>,
}

impl ShownFailure {
    pub fn new<J: Judge>(
        file: &str,
        judged: &JudgedAnswer<'_, J::Report<'_>>,
        finding: &Finding,
        question: &Question<J::Subject>,
        palette: Palette,
    ) -> Self {
        let mut place = text::place(Some(file).filter(|&file| file != "-"), judged.head.line);
        if let Some(id) = judged.head.id {
            place += &format!(": id {}", clipped(&id.text()));
        }
        let mut details = finding.detail.lines().map(printable);
        let detail = details.next().unwrap_or_default().into_owned();
        let mut lines: Vec<String> = details.map(|line| format!("| {line}")).collect();

        if let Some(mismatch) = &finding.mismatch {
            lines.extend(side_by_side(mismatch, palette));
        } else if question.is_readable() {
            match question.subject() {
                Some(subject) => lines.extend(J::draw(subject, palette)),
                None => lines.push(shown(&question.to_json())),
            }
            if let Some(given) = judged.given {
                lines.push(format!("given:   {}", shown(given.bytes().trim_ascii())));
            }
            if finding.verdict != Verdict::Error {
                lines.push(format!("correct: {}", shown(&json::encode(judged.correct))));
            }
        }
        for (name, value) in judged.head.kept {
            lines.push(shown(format!("{name}: {}", value.text()).as_bytes()));
        }
        Self {
            verdict: finding.verdict,
            cause: finding.cause.clone(),
            place: printable(&place).into_owned(),
            detail,
            lines,
        }
    }
}

fn shown(bytes: &[u8]) -> String {
    printable(&clipped(&String::from_utf8_lossy(bytes))).into_owned()
}

/// The given and the correct cells around the first wrong one, which is in brackets.
fn side_by_side(
    Mismatch {
        given,
        correct,
        cell,
        ..
    }: &Mismatch,
    palette: Palette,
) -> Vec<String> {
    const LEFT_HEADING: &str = " given";
    let window = Viewport {
        rows: around(cell.row, MAX_ROWS),
        columns: around(cell.column, MAX_COLUMNS),
        marked: *cell,
    };
    let left = window.draw(given);
    let right = window.draw(correct);
    let widths = left.iter().map(|line| line.chars().count());
    let width = widths.fold(LEFT_HEADING.len(), usize::max) + GUTTER;

    let mut lines = vec![format!("{LEFT_HEADING:width$} correct")];
    for row in 0..left.len().max(right.len()) {
        let left = format!("{:width$}", left.get(row).map_or("", String::as_str));
        let right = right.get(row).map_or("", String::as_str);
        lines.push(paint_marked(&left, BAD, palette) + &paint_marked(right, GOOD, palette));
    }
    if correct.len() > MAX_ROWS || correct.first().is_some_and(|row| row.len() > MAX_COLUMNS) {
        lines.push(format!(
            "(a part, from the cell at {},{})",
            window.rows.start, window.columns.start
        ));
    }
    lines
}

/// The range of rows or columns to draw, chosen so that it contains `index`.
fn around(index: usize, length: usize) -> Range<usize> {
    let start = if index < length {
        0
    } else {
        index - length / 2
    };
    start..start + length
}

fn paint_marked(line: &str, style: Style, palette: Palette) -> String {
    match (line.find('['), line.rfind(']')) {
        (Some(open), Some(close)) if open < close => {
            let marked = palette.paint(style, &line[open..=close]);
            format!("{}{marked}{}", &line[..open], &line[close + 1..])
        }
        _ => line.to_owned(),
    }
}

/// The part of a grid that is drawn.
struct Viewport {
    rows: Range<usize>,
    columns: Range<usize>,
    marked: Position,
}

impl Viewport {
    fn draw(&self, cells: &[Vec<char>]) -> Vec<String> {
        let rows = cells
            .iter()
            .enumerate()
            .take(self.rows.end)
            .skip(self.rows.start);
        rows.map(|(row, cells)| self.draw_row(row, cells)).collect()
    }

    /// Draws a row with a space before each cell, and with brackets around the marked cell.
    fn draw_row(&self, row: usize, cells: &[char]) -> String {
        let mut line = String::new();
        let mut gap = ' ';
        for (column, &cell) in cells
            .iter()
            .enumerate()
            .take(self.columns.end)
            .skip(self.columns.start)
        {
            let is_marked = Position::new(row, column) == self.marked;
            line.push(if is_marked { '[' } else { gap });
            line.push(cell);
            gap = if is_marked { ']' } else { ' ' };
        }
        line.push(gap);
        printable(line.trim_end()).into_owned()
    }
}
