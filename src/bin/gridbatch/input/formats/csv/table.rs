//! The columns of a table.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::bail;
use arrayvec::ArrayVec;
use bumpalo::Bump;
use gridbatch::Error;

use super::rows::split;
use super::unreadable;
use crate::console::Notice;
use crate::input::board::width;
use crate::input::names::same_name;
use crate::input::{Context, Keep, Reading};
use crate::model::notation::excerpt;
use crate::model::{Game, Key, Value};

/// Stands for the delimiter of a table with one column. It is not in UTF-8 text.
const NO_DELIMITER: u8 = 0xff;

#[derive(Default)]
pub struct Table {
    pub delimiter: u8,
    pub names: Vec<String>,
    pub columns: Vec<Column>,
    pub has_header: bool,
    pub has_ids: bool,
    /// The most fields in a row.
    pub width: usize,
    /// The fields that a row needs for its board.
    needed: usize,
    /// The columns that hold a cell each.
    pub cells: Option<Range<usize>>,
    /// Every record is a list of moves, so an empty one is a game too.
    pub has_only_moves: bool,
}

/// A column that is asked for.
pub struct Column {
    pub index: usize,
    pub keys: ArrayVec<Key, 4>,
    /// The name that it is kept under.
    pub kept: Option<String>,
}

impl Table {
    /// A table without columns, which serves only to find the end of a row.
    pub fn placeholder(delimiter: u8) -> Self {
        Self {
            delimiter,
            ..Self::default()
        }
    }

    pub fn is_placeholder(&self) -> bool {
        self.names.is_empty()
    }

    /// The table that starts with this row, if the row is a header or data.
    pub fn starting_with(fields: &[String], delimiter: u8, reading: &Reading) -> Option<Self> {
        let delimiter = if fields.len() == 1 && reading.delimiter.is_none() {
            NO_DELIMITER
        } else {
            delimiter
        };
        let mut table = Self {
            delimiter,
            has_header: true,
            width: fields.len(),
            ..Self::default()
        };
        table.name_columns(fields.to_vec(), reading);
        let column = |key: Key| table.column_of(key);
        let (board, moves) = (
            column(Key::Board),
            column(Key::Moves).filter(|_| reading.names.board.is_none()),
        );
        let named = match reading.game {
            Game::Minefield => Key::SCRIPT
                .iter()
                .filter_map(|(_, key)| column(*key))
                .chain(board)
                .max(),
            _ => board.or(moves),
        };
        if let Some(last) = named {
            (table.needed, table.has_only_moves) = (last + 1, board.is_none());
            return Some(table);
        }

        let Game::Tictactoe(size) = reading.game else {
            return None;
        };
        if is_data(fields, size.cells(), reading) {
            let numbers = 1..=fields.len().max(size.cells());
            table.name_columns(numbers.map(|number| number.to_string()).collect(), reading);
            table.has_header = false;
            // A first row that is too short says nothing about the others.
            table.width = if fields.len() < size.cells() {
                usize::MAX
            } else {
                fields.len()
            };
        }
        let cells = table.cell_range(size.cells(), reading)?;
        (table.needed, table.cells) = (cells.end, Some(cells));
        Some(table)
    }

    fn cell_range(&self, count: usize, reading: &Reading) -> Option<Range<usize>> {
        let column = |wanted: &str| self.names.iter().position(|name| same_name(name, wanted));
        if let Some(range) = &reading.names.board {
            let (first, last) = range.split_once("..")?;
            return Some(column(first)?..column(last)? + 1).filter(|range| range.len() == count);
        }
        let is_cell =
            |name: &String| !is_unnamed(name) && !reading.names.loose(name).keys.contains(&Key::Id);
        let first = self.names.iter().position(is_cell)?;
        self.names
            .get(first..first + count)?
            .iter()
            .all(is_cell)
            .then_some(first..first + count)
    }

    pub fn check_names(&self, reading: &Reading, notices: &mut Vec<Notice>) -> anyhow::Result<()> {
        let lacks = |wanted: &&str| !self.names.iter().any(|name| same_name(name, wanted));
        if let Some(name) = reading.names.of(Key::Expected).filter(lacks) {
            bail!(
                "no column is called {name:?}; the columns are {}, and --expected NAME picks one",
                listed(&self.names)
            );
        }
        let kept = if let Keep::Named(names) = &reading.names.keep {
            &names[..]
        } else {
            &[]
        };
        let asked = kept
            .iter()
            .map(String::as_str)
            .chain(reading.names.of(Key::Id).filter(|&name| name != "id"));
        notices.extend(
            asked
                .filter(lacks)
                .map(|name| Notice::Note(format!("no column is called {name:?}"))),
        );
        Ok(())
    }

    /// Finds the columns that are asked for. Of two for one key, the first counts.
    fn name_columns(&mut self, names: Vec<String>, reading: &Reading) {
        let mut taken = Vec::new();
        self.columns.clear();
        for (index, name) in names.iter().enumerate() {
            let mut role = reading.names.loose(name);
            role.keys.retain(|key| !taken.contains(key));
            taken.extend(&role.keys);
            if !role.keys.is_empty() || role.kept.is_some() {
                self.columns.push(Column {
                    index,
                    keys: role.keys,
                    kept: role.kept.map(str::to_owned),
                });
            }
        }
        self.has_ids = taken.contains(&Key::Id);
        self.names = names;
    }

    fn column_of(&self, key: Key) -> Option<usize> {
        self.columns
            .iter()
            .find(|column| column.keys.contains(&key))
            .map(|column| column.index)
    }

    /// Why a row does not fit the columns, if it does not.
    pub fn misfit(&self, fields: &[&[u8]]) -> Option<Error> {
        if fields.len() < self.needed {
            return Some(unreadable(format!(
                "the row ends after field {}, but the board needs field {}",
                fields.len(),
                self.needed
            )));
        }
        let extra = fields
            .iter()
            .enumerate()
            .skip(self.width)
            .find(|(_, field)| !field.trim_ascii().is_empty())?;
        let (number, width) = (extra.0 + 1, self.width);
        Some(unreadable(format!(
            "field {number} is past the table's {width} columns; put quotes around a field that holds the separator"
        )))
    }

    /// Whether a row of nothing but separators and spaces is a board.
    pub fn is_empty_board(&self, fields: &[&[u8]], reading: &Reading) -> bool {
        let board = || {
            fields
                .get(self.needed.checked_sub(1)?)
                .map(|board| width(board))
        };
        match (reading.game, &self.cells) {
            (_, Some(cells)) => {
                cells.len() == self.names.len() && fields.len() >= cells.len().max(2)
            }
            (Game::Tictactoe(size), None) => board() == Some(size.cells()),
            _ => false,
        }
    }

    /// A note for when the field after the cells is a cell too, so that the wrong ones may have been taken.
    pub fn doubt(&self, first_row: &[u8], reading: &Reading) -> Option<String> {
        let next = self
            .cells
            .as_ref()
            .filter(|_| reading.names.board.is_none())?
            .end;
        let fields = split(first_row, self.delimiter);
        let is_asked_for = self
            .names
            .get(next)
            .is_some_and(|name| !reading.names.loose(name).keys.is_empty());
        fields
            .get(next)
            .filter(|field| !field.is_empty() && !is_asked_for && is_cell(field, reading))
            .map(|_| self.cell_columns())
    }

    pub fn cell_columns(&self) -> String {
        let name = |column: usize| excerpt(&self.names[column]);
        let Range { start, end } = self.cells.clone().unwrap_or(0..1);
        format!(
            "the cells were taken from columns {} to {}, and --board FIRST..LAST picks others",
            name(start),
            name(end - 1)
        )
    }
}

fn is_data(fields: &[String], cells: usize, reading: &Reading) -> bool {
    let filled: Vec<&String> = fields.iter().filter(|field| !field.is_empty()).collect();
    let known = filled
        .iter()
        .filter(|field| is_cell(field, reading))
        .count();
    // Names differ. Three values over and over are cells that need --symbols, and must not vanish as a header.
    let repeats = filled.len() >= cells
        && cells > 4
        && filled.iter().take(cells).collect::<HashSet<_>>().len() <= 4;
    fields.len() > 1
        && (known * 2 > filled.len() || repeats || filled.is_empty() && fields.len() == cells)
}

fn is_cell(field: &str, reading: &Reading) -> bool {
    Context {
        reading,
        arena: &Bump::new(),
    }
    .cell(Value::Text(field.as_bytes()))
    .is_some()
}

/// pandas gives its index column no name, and this one when it has been read and saved again.
fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ")
}

pub fn listed(names: &[String]) -> String {
    let shown: Vec<String> = names.iter().take(30).map(|name| excerpt(name)).collect();
    shown.join(", ")
        + if names.len() > shown.len() {
            " and more"
        } else {
            ""
        }
}
