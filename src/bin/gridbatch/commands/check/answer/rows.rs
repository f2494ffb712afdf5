//! Rows as an answer.

use std::sync::Arc;

use gridbatch::Position;
use serde_json::Value as Json;

use super::form::parse_list;
use crate::commands::check::finding::{Finding, Mismatch, Verdict};
use crate::input::Symbols;
use crate::model::{Picture, TextGrid, with_line_breaks, without_fraction};

type Grid = Vec<Vec<char>>;

const EMPTY: char = TextGrid::EMPTY as char;
/// Stands for what is no cell at all.
const UNKNOWN: char = '?';

/// Whether text that is no word should be judged as rows, right or wrong.
pub fn can_be_rows(text: &str, symbols: &Symbols, empty_cell: Option<char>) -> bool {
    if parse_list(text).is_some() {
        return true;
    }
    let text = text.replace(|cell| Some(cell) == empty_cell, ".");
    let text = with_line_breaks(text.as_bytes());
    let text = symbols.map_row(&text);
    text.iter().any(|byte| b"*/\n".contains(byte)) || !text.iter().any(u8::is_ascii_alphabetic)
}

pub struct CorrectRows {
    /// With `.` for empty cells.
    cells: Grid,
    /// What the result shows for those, which is one more way to write them.
    pub empty_cell: char,
}

impl CorrectRows {
    pub fn of_grid(grid: &TextGrid) -> Self {
        Self {
            cells: grid.rows().map(characters).collect(),
            empty_cell: ' ',
        }
    }

    pub fn of_picture(picture: &dyn Picture) -> Self {
        let row = |index: usize| {
            let mut cells = Vec::new();
            picture.append_rows(index..index + 1, TextGrid::EMPTY, b"", &mut cells);
            characters(&cells)
        };
        Self {
            cells: (0..picture.size().rows).map(row).collect(),
            empty_cell: picture.empty_cell(),
        }
    }

    pub fn to_json(&self) -> Json {
        let as_shown = |&cell: &char| if cell == EMPTY { self.empty_cell } else { cell };
        self.cells
            .iter()
            .map(|row| row.iter().map(as_shown).collect::<String>())
            .collect()
    }

    pub fn compare(
        &self,
        answer: &Json,
        symbols: &Symbols,
        name_wrong_cell: fn(char, char) -> &'static str,
    ) -> Result<(), Arc<Finding>> {
        let given = self.read(answer, symbols);
        let correct = &self.cells;
        // An empty string stands for any grid without cells, since printing one gives only line breaks.
        if given == *correct || answer.is_string() && given.is_empty() && self.width() == 0 {
            return Ok(());
        }
        let row = common_length(&given, correct);
        let (cause, detail, column) = if given.len() != correct.len() {
            let detail = format!(
                "there are {} rows, but should be {}",
                given.len(),
                correct.len()
            );
            ("a wrong number of rows", detail, 0)
        } else if given[row].len() != correct[row].len() {
            let [found, wanted] = [given[row].len(), correct[row].len()];
            let detail = format!(
                "row {} has {found} cells, but should have {wanted}",
                row + 1
            );
            ("a row of the wrong width", detail, found.min(wanted))
        } else {
            let column = common_length(&given[row], &correct[row]);
            let [found, wanted] = [given[row][column], correct[row][column]];
            let detail =
                format!("the cell at {row},{column} is {found:?}, but should be {wanted:?}");
            (name_wrong_cell(found, wanted), detail, column)
        };
        let mismatch = Mismatch {
            given,
            correct: correct.clone(),
            cell: Position::new(row, column),
        };
        Err(Arc::new(Finding {
            verdict: Verdict::Fail,
            cause: cause.into(),
            detail,
            mismatch: Some(mismatch),
        }))
    }

    fn width(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }

    /// The cells of an answer, spelled as the correct ones are.
    fn read(&self, answer: &Json, symbols: &Symbols) -> Grid {
        let mut given = written_cells(answer);
        for (index, row) in given.iter_mut().enumerate() {
            // As in a board, spaces between cells are not cells.
            if row.len() > self.width()
                && row.iter().filter(|&&cell| cell != ' ').count() == self.width()
            {
                row.retain(|&cell| cell != ' ');
            }
            for (column, cell) in row.iter_mut().enumerate() {
                let is_empty =
                    self.cells.get(index).and_then(|row| row.get(column)) == Some(&EMPTY);
                *cell = if is_empty && *cell == self.empty_cell {
                    EMPTY
                } else {
                    plain_cell(*cell, symbols)
                };
            }
        }
        given
    }
}

fn characters(row: &[u8]) -> Vec<char> {
    row.iter().copied().map(char::from).collect()
}

fn common_length<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn plain_cell(written: char, symbols: &Symbols) -> char {
    // Digits are counts here, whatever they were in the board.
    let is_mappable = !written.is_ascii_digit() && !symbols.is_empty();
    let mapped = is_mappable
        .then(|| symbols.map_cell(&written.to_string()))
        .flatten();
    match mapped.unwrap_or(written) {
        ' ' | '·' | '0' => EMPTY,
        cell => cell,
    }
}

/// Rows in any shape that a board may have.
fn written_cells(rows: &Json) -> Grid {
    match rows {
        Json::Array(rows) => rows.iter().map(written_row).collect(),
        Json::String(text) if let Some(list) = parse_list(text) => written_cells(&list),
        Json::String(text) => {
            let text = with_line_breaks(text.as_bytes());
            let text = String::from_utf8_lossy(&text);
            let lines = text.trim_end_matches(['\r', '\n']).lines();
            lines
                .flat_map(|line| line.split('/'))
                .map(|row| row.chars().collect())
                .collect()
        }
        _ => vec![vec![UNKNOWN]],
    }
}

fn one_character(cell: &str) -> char {
    without_fraction(cell)
        .as_deref()
        .unwrap_or(cell)
        .parse()
        .unwrap_or(UNKNOWN)
}

fn written_row(row: &Json) -> Vec<char> {
    let written_cell = |cell: &Json| match cell {
        Json::Null => EMPTY,
        Json::String(text) if text.is_empty() => EMPTY,
        Json::String(text) => one_character(text),
        other => one_character(&other.to_string()),
    };
    match row {
        Json::String(text) => text.chars().collect(),
        Json::Array(cells) => cells.iter().map(written_cell).collect(),
        _ => vec![UNKNOWN],
    }
}
