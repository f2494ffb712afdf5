//! What Jupyter would do with each cell of a notebook.

use std::io::BufReader;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};

use crate::phrases::Phrase;

pub const ENDING: &str = "ipynb";

#[derive(Serialize)]
pub struct CodeCell {
    /// The cell's number among all cells, counting from 1.
    number: usize,
    action: Action,
    code: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Run,
    Write {
        file: String,
        appends: bool,
    },
    /// The cell is in another language, or is switched off. Its code is only its first line.
    Skip,
}

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<StoredCell>,
}

#[derive(Deserialize)]
struct StoredCell {
    cell_type: String,
    source: Option<CellText>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellText {
    Whole(String),
    Lines(Vec<String>),
}

pub fn is_notebook(file: &Path) -> bool {
    file.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING))
}

pub fn read(bytes: &[u8], file: String) -> Result<Vec<CodeCell>, Phrase> {
    let text = BufReader::new(DecodeReaderBytes::new(bytes));
    let notebook: Notebook = serde_json::from_reader(text).map_err(|error| {
        let cause = error.to_string();
        Phrase::NotANotebook { file, cause }
    })?;
    let cells = (1..).zip(notebook.cells);
    let code_cells = cells.filter(|(_, cell)| cell.cell_type == "code");
    let read_cell = |(number, cell): (usize, StoredCell)| {
        let text = match cell.source? {
            CellText::Whole(text) => text,
            CellText::Lines(lines) => lines.concat(),
        };
        let (action, code) = interpret(&text.replace("\r\n", "\n"));
        Some(CodeCell {
            number,
            action,
            code,
        })
    };
    Ok(code_cells.filter_map(read_cell).collect())
}

/// A first line such as `%%time` says what is done with the rest.
fn interpret(text: &str) -> (Action, String) {
    let start = text.trim_start();
    let Some(magic) = start.strip_prefix("%%") else {
        return (Action::Run, without_indent(text));
    };
    let (line, body) = magic.split_once('\n').unwrap_or((magic, ""));
    let words = shlex::split(line).unwrap_or_default();
    match &words[..] {
        [name, ..] if name == "time" || name == "capture" => {
            // Empty lines keep the others at their numbers.
            let lines_above = text[..text.len() - body.len()].matches('\n').count();
            let code = "\n".repeat(lines_above) + body;
            (Action::Run, without_indent(&code))
        }
        [name, options @ .., file] if name == "writefile" || name == "file" => {
            let (file, appends) = (file.clone(), !options.is_empty());
            (Action::Write { file, appends }, body.into())
        }
        _ => (Action::Skip, format!("%%{line}")),
    }
}

/// Removes the first line's indent from all lines of a cell, as Jupyter does.
fn without_indent(code: &str) -> String {
    let first = code
        .lines()
        .find(|line| !line.trim().is_empty())
        .unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    let lines = code.split_inclusive('\n');
    lines
        .map(|line| line.strip_prefix(indent).unwrap_or(line))
        .collect()
}
