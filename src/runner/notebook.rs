//! The code in a Jupyter notebook.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use crate::phrases::Phrase;

pub const ENDING: &str = "ipynb";

#[derive(Serialize)]
pub struct CodeCell {
    /// Among all the cells, from 1.
    number: usize,
    pub code: String,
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

pub fn read(file: &Path) -> Result<Vec<CodeCell>, Phrase> {
    let bytes = File::open(file).map_err(|error| Phrase::Unreadable(error.to_string()))?;
    let text = DecodeReaderBytesBuilder::new().build(bytes);
    let notebook: Notebook =
        serde_json::from_reader(BufReader::new(text)).map_err(|error| Phrase::NotANotebook {
            file: file.file_name().unwrap_or_default().display().to_string(),
            cause: error.to_string(),
        })?;
    let cells = (1..).zip(notebook.cells);
    let code_cells = cells.filter(|(_, cell)| cell.cell_type == "code");
    let read_cell = |(number, cell): (usize, StoredCell)| {
        let code = match cell.source? {
            CellText::Whole(code) => code,
            CellText::Lines(lines) => lines.concat(),
        };
        Some(CodeCell { number, code })
    };
    Ok(code_cells.filter_map(read_cell).collect())
}
