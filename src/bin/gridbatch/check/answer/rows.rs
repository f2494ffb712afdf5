//! The rows of a garden as an answer.

use std::sync::Arc;

use gridbatch::Position;
use serde_json::Value as Json;

use crate::check::finding::{Finding, Mismatch};
use crate::input::Symbols;
use crate::model::Word;

type Grid = Vec<Vec<char>>;

const EMPTY: char = '.';

/// Whether text that is no word should be judged as rows, right or wrong.
pub fn can_be_rows(text: &str, symbols: &Symbols, empty: Option<char>) -> bool {
    let text = text.replace(|cell| Some(cell) == empty, ".");
    let text = symbols.row(text.as_bytes());
    text.iter().any(|byte| b"*/\n".contains(byte)) || !text.iter().any(u8::is_ascii_alphabetic)
}

/// `empty` is one more way to write a cell that is empty in `correct`.
pub fn compare(
    given: &Json,
    correct: &Json,
    symbols: &Symbols,
    empty: Option<char>,
) -> Result<(), Arc<Finding>> {
    let is_one_string = given.is_string();
    let mut given = grid(given);
    let mut correct = grid(correct);
    let width = correct.first().map_or(0, Vec::len);
    for cell in correct.iter_mut().flatten() {
        *cell = plain(*cell);
    }
    for (index, row) in given.iter_mut().enumerate() {
        // As in a board, spaces between cells are not cells.
        if row.len() > width && row.iter().filter(|&&cell| cell != ' ').count() == width {
            row.retain(|&cell| cell != ' ');
        }
        for (column, cell) in row.iter_mut().enumerate() {
            let is_empty = correct.get(index).and_then(|row| row.get(column)) == Some(&EMPTY);
            *cell = match *cell {
                written if is_empty && Some(written) == empty => EMPTY,
                // Digits are counts here, whatever they were in the garden.
                digit @ '0'..='9' => plain(digit),
                other => plain(
                    symbols
                        .cell(other.encode_utf8(&mut [0; 4]))
                        .unwrap_or(other),
                ),
            };
        }
    }
    // An empty string stands for any garden without cells, since printing one gives only line breaks.
    if given == correct || is_one_string && width == 0 && given.is_empty() {
        return Ok(());
    }

    let row = given
        .iter()
        .zip(&correct)
        .take_while(|(a, b)| a == b)
        .count();
    let (cause, detail, column) = match (given.get(row), correct.get(row)) {
        (Some(a), Some(b)) if given.len() == correct.len() && a.len() == b.len() => {
            let column = a.iter().zip(b).take_while(|(a, b)| a == b).count();
            let (a, b) = (a[column], b[column]);
            (
                cause(a, b),
                format!("the cell at {row},{column} is {a:?}, but should be {b:?}"),
                column,
            )
        }
        (Some(a), Some(b)) if given.len() == correct.len() => (
            "a row of the wrong width",
            format!(
                "row {} has {} cells, but should have {}",
                row + 1,
                a.len(),
                b.len()
            ),
            a.len().min(b.len()),
        ),
        _ => (
            "a wrong number of rows",
            format!(
                "there are {} rows, but should be {}",
                given.len(),
                correct.len()
            ),
            0,
        ),
    };
    let mismatch = Some(Mismatch {
        given,
        correct,
        cell: Position::new(row, column),
    });
    Err(Arc::new(Finding {
        verdict: Word::Fail,
        cause: cause.into(),
        detail,
        mismatch,
    }))
}

fn plain(cell: char) -> char {
    if matches!(cell, ' ' | '·' | '0') {
        EMPTY
    } else {
        cell
    }
}

fn cause(given: char, correct: char) -> &'static str {
    match (given, correct) {
        (_, '*') => "a flower that is gone",
        ('*', _) => "a flower that is not in the garden",
        (EMPTY | '1'..='9', _) if given < correct => "a count that is too low",
        (EMPTY | '1'..='9', _) => "a count that is too high",
        _ => "an unknown cell",
    }
}

/// Rows in any shape that a board may have. What is no cell becomes `?`.
fn grid(rows: &Json) -> Grid {
    let cell = |cell: &Json| match cell {
        Json::Null => EMPTY,
        Json::String(text) if text.is_empty() => EMPTY,
        Json::String(text) => text.parse().unwrap_or('?'),
        other => other.to_string().parse().unwrap_or('?'),
    };
    let row = |row: &Json| match row {
        Json::String(text) => text.chars().collect(),
        Json::Array(cells) => cells.iter().map(cell).collect(),
        _ => vec!['?'],
    };
    match rows {
        Json::Array(rows) => rows.iter().map(row).collect(),
        Json::String(text) => text
            .trim_end_matches(['\r', '\n'])
            .lines()
            .flat_map(|line| line.split('/'))
            .map(|row| row.chars().collect())
            .collect(),
        _ => vec![vec!['?']],
    }
}
