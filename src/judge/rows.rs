//! Rows as an answer.

use std::sync::Arc;

use serde_json::Value as Json;

use super::finding::{Finding, Mismatch, Verdict};
use super::form::{parse_list, text_of};
use super::options::Strictness;
use super::signature::{Shape, Signature, value_of};
use crate::input::Symbols;
use crate::phrases::Phrase;
use crate::record::{Picture, TextGrid, with_line_breaks, without_fraction};
use crate::rules::{Position, split_rows};

type CharRows = Vec<Vec<char>>;

const EMPTY: char = TextGrid::EMPTY as char;
/// Stands for a value that is not a cell at all.
const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

pub struct CorrectRows {
    /// The cells, with `.` for an empty one.
    cells: CharRows,
    /// What the result shows for an empty cell, which is one more way to write it.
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

    #[cfg(feature = "cli")]
    pub fn to_grid(&self) -> TextGrid {
        let rows: Vec<String> = self.cells.iter().map(String::from_iter).collect();
        TextGrid::from_rows(&rows)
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

/// The rules by which given rows are right.
pub struct RowRules {
    pub symbols: Symbols,
    pub signature: Signature,
    pub strictness: Strictness,
    pub name_wrong_cell: fn(char, char) -> &'static str,
}

impl RowRules {
    /// Whether text that is no word should be judged as rows, right or wrong.
    pub fn can_be_rows(&self, text: &str, empty_cell: Option<char>) -> bool {
        if parse_list(text).is_some() || self.signature.maps_cells() {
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
        let mut given = self.in_our_cells(answer, correct, empty_cell);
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

    /// Reads an answer through the course's signature. A mapped digit, as in `*=1`, is a count
    /// wherever its cell is not the right one.
    fn in_our_cells(&self, answer: &Json, correct: &CorrectRows, empty_cell: char) -> CharRows {
        let is_flat = matches!(self.signature.shape, Shape::Flat | Shape::String);
        if !is_flat && !self.signature.maps_cells() {
            return written_rows(answer, written_cell, |cell| cell);
        }
        let mut rows = written_rows(answer, |cell| text_of(cell).into_owned(), String::from);
        if self.signature.shape == Shape::Flat
            && let Json::Array(cells) = answer
            && !cells.iter().any(Json::is_array)
        {
            rows = vec![cells.iter().map(|cell| text_of(cell).into()).collect()];
        }
        if is_flat
            && correct.width() > 0
            && let [cells] = &rows[..]
        {
            rows = cells.chunks(correct.width()).map(<[_]>::to_vec).collect();
        }
        let read = |row: usize, column: usize, written: &str| {
            let as_it_is = written_cell(&value_of(written));
            let is_meant =
                |cell: &char| !as_it_is.is_ascii_digit() || correct.get(row, column) == Some(*cell);
            match self.signature.cell_for(written).filter(is_meant) {
                Some(EMPTY) => empty_cell,
                cell => cell.unwrap_or(as_it_is),
            }
        };
        let read_row = |(row, cells): (usize, &Vec<String>)| {
            let cells = cells.iter().enumerate();
            cells
                .map(|(column, cell)| read(row, column, cell))
                .collect()
        };
        rows.iter().enumerate().map(read_row).collect()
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

/// Rows in any shape that a board may have. A cell is a value of its own, or a character of a string.
fn written_rows<C>(rows: &Json, of_value: fn(&Json) -> C, of_char: fn(char) -> C) -> Vec<Vec<C>> {
    let of_text = |row: &str| row.chars().map(of_char).collect();
    let of_row = |row: &Json| match row {
        Json::String(text) => of_text(text),
        Json::Array(cells) => cells.iter().map(of_value).collect(),
        _ => vec![of_char(UNKNOWN)],
    };
    match rows {
        Json::Array(rows) => rows.iter().map(of_row).collect(),
        Json::String(text) if let Some(list) = parse_list(text) => {
            written_rows(&list, of_value, of_char)
        }
        Json::String(text) => {
            let text = with_line_breaks(text.as_bytes());
            let text = String::from_utf8_lossy(&text);
            let mut rows = Vec::new();
            split_rows(text.trim_end_matches(['\r', '\n']).as_bytes(), &mut rows);
            let cells = |row| of_text(&String::from_utf8_lossy(row));
            rows.into_iter().map(cells).collect()
        }
        _ => vec![vec![of_char(UNKNOWN)]],
    }
}

fn written_cell(cell: &Json) -> char {
    let text = text_of(cell);
    if cell.is_null() || text.is_empty() {
        return EMPTY;
    }
    let whole = without_fraction(&text);
    whole.as_deref().unwrap_or(&text).parse().unwrap_or(UNKNOWN)
}
