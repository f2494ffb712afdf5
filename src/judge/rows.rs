//! Rows as an answer.

use std::sync::Arc;

use serde_json::Value as Json;

use super::finding::{Finding, Mismatch, Verdict};
use super::form::parse_list;
use super::options::Strictness;
use crate::input::Symbols;
use crate::phrases::Phrase;
use crate::record::{Picture, TextGrid, with_line_breaks, without_fraction};
use crate::rules::{Position, split_rows};

type CharRows = Vec<Vec<char>>;

const EMPTY: char = TextGrid::EMPTY as char;
/// Stands for what is no cell at all.
const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

pub struct CorrectRows {
    /// With `.` for empty cells.
    cells: CharRows,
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

    fn with_empty_cell(&self, empty_cell: char) -> CharRows {
        let as_shown = |&cell: &char| if cell == EMPTY { empty_cell } else { cell };
        let show_row = |row: &Vec<char>| row.iter().map(as_shown).collect();
        self.cells.iter().map(show_row).collect()
    }

    fn width(&self) -> usize {
        self.cells.first().map_or(0, Vec::len)
    }

    fn get(&self, row: usize, column: usize) -> Option<char> {
        self.cells.get(row)?.get(column).copied()
    }
}

/// When rows are right.
pub struct RowRules {
    pub symbols: Symbols,
    pub strictness: Strictness,
    pub name_wrong_cell: fn(char, char) -> &'static str,
}

impl RowRules {
    /// Whether text that is no word should be judged as rows, right or wrong.
    pub fn can_be_rows(&self, text: &str, empty_cell: Option<char>) -> bool {
        if parse_list(text).is_some() {
            return true;
        }
        let text = text.replace(|cell| Some(cell) == empty_cell, ".");
        let text = with_line_breaks(text.as_bytes());
        let text = self.symbols.map_row(&text);
        text.iter().any(|byte| b"*/\n".contains(byte)) || !text.iter().any(u8::is_ascii_alphabetic)
    }

    pub fn compare(&self, answer: &Json, correct: &CorrectRows) -> Result<(), Arc<Finding>> {
        let empty_cell = match self.strictness {
            Strictness::Tolerant => EMPTY,
            Strictness::Exact { empty_cell } => empty_cell.unwrap_or(correct.empty_cell),
        };
        let given = self.read(answer, correct, empty_cell);
        // An empty string stands for any grid without cells, since printing one gives only line breaks.
        if answer.is_string() && given.is_empty() && correct.width() == 0 {
            return Ok(());
        }
        let correct = correct.with_empty_cell(empty_cell);
        if given == correct {
            return Ok(());
        }
        Err(Arc::new(self.first_difference(given, correct)))
    }

    /// The cells of an answer. Those that count as right are spelled as the correct ones are.
    fn read(&self, answer: &Json, correct: &CorrectRows, empty_cell: char) -> CharRows {
        let mut given = written_cells(answer);
        for (row, cells) in given.iter_mut().enumerate() {
            // As in a board, spaces between cells are not cells.
            let without_spaces = cells.iter().filter(|&&cell| cell != ' ').count();
            if empty_cell != ' ' && without_spaces == correct.width() {
                cells.retain(|&cell| cell != ' ');
            }
            for (column, cell) in cells.iter_mut().enumerate() {
                let plain = match correct.get(row, column) {
                    Some(EMPTY) if *cell == correct.empty_cell => EMPTY,
                    // A puzzle shows its zeros.
                    Some('0') if *cell == '0' => '0',
                    _ => self.plain_cell(*cell),
                };
                if plain != EMPTY || self.strictness == Strictness::Tolerant {
                    *cell = plain;
                }
            }
        }
        given
    }

    fn plain_cell(&self, written: char) -> char {
        // Digits are counts here, whatever they were in the board.
        let is_mappable = !written.is_ascii_digit() && !self.symbols.is_empty();
        let mapped = is_mappable
            .then(|| self.symbols.map_cell(&written.to_string()))
            .flatten();
        match mapped.unwrap_or(written) {
            ' ' | '·' | '0' => EMPTY,
            cell => cell,
        }
    }

    fn first_difference(&self, given: CharRows, correct: CharRows) -> Finding {
        let row = common_length(&given, &correct);
        let (cause, difference, column) = if given.len() != correct.len() {
            let [found, wanted] = [given.len(), correct.len()];
            (
                "a wrong number of rows",
                Phrase::RowCount { found, wanted },
                0,
            )
        } else if given[row].len() != correct[row].len() {
            let [found, wanted] = [given[row].len(), correct[row].len()];
            let row = row + 1;
            let difference = Phrase::RowWidth { row, found, wanted };
            ("a row of the wrong width", difference, found.min(wanted))
        } else {
            let column = common_length(&given[row], &correct[row]);
            let [found, wanted] = [given[row][column], correct[row][column]];
            let at = Position::new(row, column);
            let difference = Phrase::WrongCell { at, found, wanted };
            (self.name_difference(found, wanted), difference, column)
        };
        Finding {
            verdict: Verdict::Fail,
            cause: cause.into(),
            detail: difference.to_string(),
            mismatch: Some(Mismatch {
                given,
                correct,
                cell: Position::new(row, column),
                difference,
            }),
        }
    }

    fn name_difference(&self, found: char, wanted: char) -> &'static str {
        match (self.plain_cell(found), self.plain_cell(wanted)) {
            (EMPTY, EMPTY) => "an empty cell that is written differently",
            (found, wanted) => (self.name_wrong_cell)(found, wanted),
        }
    }
}

fn characters(row: &[u8]) -> Vec<char> {
    row.iter().copied().map(char::from).collect()
}

fn common_length<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Rows in any shape that a board may have.
fn written_cells(rows: &Json) -> CharRows {
    match rows {
        Json::Array(rows) => rows.iter().map(written_row).collect(),
        Json::String(text) if let Some(list) = parse_list(text) => written_cells(&list),
        Json::String(text) => {
            let text = with_line_breaks(text.as_bytes());
            let text = String::from_utf8_lossy(&text);
            let mut rows = Vec::new();
            split_rows(text.trim_end_matches(['\r', '\n']).as_bytes(), &mut rows);
            let cells = |row| String::from_utf8_lossy(row).chars().collect();
            rows.into_iter().map(cells).collect()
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
