//! How a course writes a board: the shape that holds the cells, and the value of each cell.

use std::str::FromStr;

use anyhow::ensure;
use serde_json::Value as Json;

use super::form::text_of;
use crate::record::{Syntax, TextGrid, without_fraction};

const EMPTY: char = TextGrid::EMPTY as char;
/// Python's words, which JSON would take for text.
const PYTHON_WORDS: [(&str, &str); 3] = [("None", "null"), ("True", "true"), ("False", "false")];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Shape {
    /// A list of strings
    #[default]
    Rows,
    /// A list of lists
    Cells,
    /// One list
    Flat,
    /// One string, with line breaks between the rows of a garden
    String,
    /// A 2-D numpy array
    Numpy,
}

/// The map of `--cells`: each of our cells, with the course's value for it.
#[derive(Clone, Default)]
pub struct CellMap(Vec<(char, Json)>);

impl FromStr for CellMap {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut pairs: Vec<(char, Json)> = Vec::new();
        for item in text.split(',') {
            let (cell, value) = parse_pair(item)?;
            if pairs.iter().any(|pair| pair.0 == cell || pair.1 == value) {
                return Err(format!("{item:?} repeats a cell or a value"));
            }
            pairs.push((cell, value));
        }
        Ok(Self(pairs))
    }
}

fn parse_pair(item: &str) -> Result<(char, Json), String> {
    let wrong_form = || format!("{item:?} is not CELL=VALUE, as in X=1,O=2,.=0");
    let (cell, value) = item.split_once('=').ok_or_else(wrong_form)?;
    let cell = match cell.trim() {
        "" | "·" => EMPTY,
        cell => cell.to_uppercase().parse().map_err(|_| wrong_form())?,
    };
    let value = Some(value.trim())
        .filter(|value| !value.is_empty())
        .unwrap_or(value);
    if let Some((_, json)) = PYTHON_WORDS.iter().find(|(word, _)| *word == value) {
        return Err(format!(
            "write {json} for {value}, or \"{value}\" in quotes for that text"
        ));
    }
    Ok((cell, value_of(value)))
}

/// A word of an option as a value: JSON if it is JSON, and else text.
pub fn value_of(word: &str) -> Json {
    serde_json::from_str(word).unwrap_or_else(|_| word.into())
}

/// A course's own way to pass a board. The default is a list of strings with spaces.
#[derive(Clone, Default)]
pub struct Signature {
    pub shape: Shape,
    cells: Vec<(char, Json)>,
    /// Every board has the same size, so one string needs no line breaks.
    has_fixed_size: bool,
}

impl Signature {
    pub fn new(shape: Shape, CellMap(mut cells): CellMap, syntax: &Syntax) -> anyhow::Result<Self> {
        for (cell, value) in &mut cells {
            ensure!(
                syntax.is_cell(*cell),
                "--cells takes CELL=VALUE, and {cell:?} is not a cell of this game; CELL is . or one of {}",
                syntax.marks
            );
            ensure!(
                !matches!(shape, Shape::Rows | Shape::String)
                    || text_of(value).chars().count() == 1,
                "--cells gives {cell} the value {value}, but in a string each cell is one character; --shape cells passes lists"
            );
            // A puzzle shows an empty cell by its count.
            if *cell == EMPTY && syntax.has_digits() {
                *cell = '0';
            }
        }
        Ok(Self {
            shape,
            cells,
            has_fixed_size: syntax.size.is_some(),
        })
    }

    pub fn maps_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn mapped(&self, cell: char) -> Option<&Json> {
        let pair = self.cells.iter().find(|(ours, _)| *ours == cell);
        pair.map(|(_, value)| value)
    }

    /// Our cell for a value of the course's. `1`, `"1"` and `1.0` are alike.
    pub(super) fn cell_for(&self, written: &str) -> Option<char> {
        let whole = without_fraction(written);
        let written = whole.as_deref().unwrap_or(written);
        let pair = self
            .cells
            .iter()
            .find(|(_, value)| text_of(value) == written);
        pair.map(|&(cell, _)| cell)
    }

    /// The grid as a function gets it. An array is given as its lists.
    pub fn value(&self, grid: &TextGrid) -> Json {
        let cells =
            |row: &[u8]| -> Vec<Json> { row.iter().map(|&cell| self.cell(cell.into())).collect() };
        let lines = || grid.rows().map(|row| self.line(row, ' '));
        match self.shape {
            Shape::Rows => lines().collect(),
            Shape::String if self.has_fixed_size => lines().collect::<String>().into(),
            Shape::String => Vec::from_iter(lines()).join("\n").into(),
            Shape::Flat => grid.rows().flat_map(cells).collect(),
            Shape::Cells | Shape::Numpy => grid.rows().map(cells).collect(),
        }
    }

    /// The grid as a program reads it, with a line for each row.
    pub fn text(&self, grid: &TextGrid) -> String {
        grid.rows()
            .map(|row| self.line(row, EMPTY) + "\n")
            .collect()
    }

    /// One row as text. `empty` stands for an empty cell that has no value of its own.
    fn line(&self, row: &[u8], empty: char) -> String {
        let mut line = String::new();
        for cell in row.iter().copied().map(char::from) {
            match self.mapped(cell) {
                Some(value) => line += &text_of(value),
                None if cell == EMPTY => line.push(empty),
                None => line.push(cell),
            }
        }
        line
    }

    /// A count is a number if the course has any cell that is not text.
    fn cell(&self, cell: char) -> Json {
        let has_only_text = || self.cells.iter().all(|(_, value)| value.is_string());
        match (self.mapped(cell), cell.to_digit(10)) {
            (Some(value), _) => value.clone(),
            (None, Some(count)) if !has_only_text() => count.into(),
            _ if cell == EMPTY => " ".into(),
            _ => cell.to_string().into(),
        }
    }
}
