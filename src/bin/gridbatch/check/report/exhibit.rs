//! One failure, laid out for a person: where it is, its board, and what is wrong.

use std::ops::Range;

use gridbatch::Position;

use crate::check::answer::clipped;
use crate::check::case::Case;
use crate::check::finding::{Finding, Mismatch};
use crate::console::printable;
use crate::model::{Datum, Subject, Value, Word};
use crate::output::picture::{self, BAD, GOOD};
use crate::output::{Palette, cells, text};

/// The most rows and columns that are drawn.
const ROWS: usize = 20;
const COLUMNS: usize = 24;

pub struct Exhibit {
    /// The file, the line and the id.
    pub place: String,
    pub detail: String,
    pub lines: Vec<String>,
}

impl Exhibit {
    pub fn new(
        case: &Case<'_>,
        given: Option<Value<'_>>,
        finding: &Finding,
        palette: Palette,
    ) -> Self {
        let place = text::place(Some(case.file).filter(|&file| file != "-"), case.line);
        let id = case
            .id
            .map(|id| format!(" id {}", clipped(&id.text())))
            .unwrap_or_default();
        let mut lines = Vec::new();
        if let Some(mismatch) = &finding.mismatch {
            lines = side_by_side(mismatch, palette);
        } else if case.is_readable() {
            lines = case.subject().map_or_else(
                || vec![shown(case.question)],
                |subject| draw(&subject, palette),
            );
            lines.extend(
                given.map(|given| format!("given:   {}", shown(given.bytes().trim_ascii()))),
            );
            lines.extend(
                (finding.verdict != Word::Error)
                    .then(|| format!("correct: {}", shown(case.correct))),
            );
        }
        lines.extend(
            case.kept
                .iter()
                .map(|(name, value)| shown(format!("{name}: {}", value.text()).as_bytes())),
        );
        let mut details = finding
            .detail
            .lines()
            .map(|line| printable(line).into_owned());
        let detail = details.next().unwrap_or_default();
        lines.splice(..0, details.map(|line| format!("| {line}")));
        Self {
            place: printable(&(place + &id)).trim_end_matches(':').to_owned(),
            detail,
            lines,
        }
    }
}

fn shown(bytes: &[u8]) -> String {
    printable(&clipped(&String::from_utf8_lossy(bytes))).into_owned()
}

fn draw(subject: &Subject, palette: Palette) -> Vec<String> {
    match subject {
        Subject::Board(sketch) | Subject::Garden(sketch) => {
            let rows: Vec<Vec<char>> = sketch
                .rows()
                .map(|row| row.iter().copied().map(char::from).collect())
                .collect();
            let lines = grid(&rows, 0..64, 0..64, None);
            if rows.iter().all(Vec::is_empty) {
                vec![format!("(no cells; rows: {})", rows.len())]
            } else {
                lines
            }
        }
        Subject::Script(script) => {
            let size = script.field.size();
            let mut lines = match size.rows.max(size.columns) {
                ..=64 => picture::field(&script.field, Some(script.start), None, palette),
                _ => vec![format!(
                    "(a field of {size}, with the start at {})",
                    script.start
                )],
            };
            let mut moves = Vec::new();
            cells::put_coordinates(&mut moves, Datum::Moves(&script.moves), b" ");
            lines.push(format!(
                "moves:   {}",
                if moves.is_empty() {
                    "none".into()
                } else {
                    shown(&moves)
                }
            ));
            lines
        }
    }
}

/// The given and the correct counts around the first wrong cell, which is in brackets.
fn side_by_side(
    Mismatch {
        given,
        correct,
        cell,
    }: &Mismatch,
    palette: Palette,
) -> Vec<String> {
    let around = |at: usize, most: usize| {
        if at < most {
            0..most
        } else {
            at - most / 2..at + most / 2
        }
    };
    let (rows, columns) = (around(cell.row, ROWS), around(cell.column, COLUMNS));
    let [left, right] =
        [given, correct].map(|cells| grid(cells, rows.clone(), columns.clone(), Some(*cell)));
    let width = left
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0)
        .max(" given".len())
        + 3;
    let paint = |line: String, style| match line
        .find('[')
        .zip(line.rfind(']'))
        .filter(|(open, close)| open < close)
    {
        Some((open, close)) => {
            format!(
                "{}{}{}",
                &line[..open],
                palette.paint(style, &line[open..=close]),
                &line[close + 1..]
            )
        }
        None => line,
    };
    let line = |row: usize| {
        let [left, right] =
            [&left, &right].map(|lines| lines.get(row).cloned().unwrap_or_default());
        paint(format!("{left:width$}"), BAD) + paint(right, GOOD).trim_end()
    };
    let is_part = correct.len() > ROWS || correct.first().is_some_and(|row| row.len() > COLUMNS);
    let note = is_part.then(|| {
        format!(
            "(a part, from the cell at {},{})",
            rows.start, columns.start
        )
    });
    [format!("{:width$} correct", " given")]
        .into_iter()
        .chain((0..left.len().max(right.len())).map(line))
        .chain(note)
        .collect()
}

/// Part of a grid, with a space before each cell and brackets around the marked one.
fn grid(
    cells: &[Vec<char>],
    rows: Range<usize>,
    columns: Range<usize>,
    marked: Option<Position>,
) -> Vec<String> {
    let line = |(row, cells): (usize, &Vec<char>)| {
        let is_marked =
            |column: usize| marked == Some(Position::new(row, column)) && column < cells.len();
        let gap = |column: usize| {
            if is_marked(column) {
                '['
            } else if column > 0 && is_marked(column - 1) {
                ']'
            } else {
                ' '
            }
        };
        let end = columns.end.min(cells.len());
        let line: String = (columns.start..end)
            .flat_map(|column| [gap(column), cells[column]])
            .chain([gap(end)])
            .collect();
        printable(line.trim_end()).into_owned()
    };
    cells
        .iter()
        .enumerate()
        .take(rows.end)
        .skip(rows.start)
        .map(line)
        .collect()
}
