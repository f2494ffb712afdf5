//! The columns of a table.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::bail;

use super::fields::{Field, split_top_row};
use crate::console::Notice;
use crate::input::cells::width;
use crate::input::names::{Names, same_name};
use crate::input::options::ReadOptions;
use crate::model::{Key, KeySet, Role, Syntax, Value};
use crate::quote::excerpt;

/// Stands for the delimiter of a table with one column. It is not in UTF-8 text.
const NO_DELIMITER: u8 = 0xff;
/// Names differ, so a row of this few different values is cells that need `--symbols`.
const MAX_KINDS_OF_CELL: usize = 4;
const MAX_LISTED_NAMES: usize = 30;

#[derive(Default)]
pub struct Table {
    pub delimiter: u8,
    pub names: Vec<String>,
    /// The columns that are asked for, in order.
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// The most fields in a row.
    pub width: usize,
    /// The fields that a row needs for its board.
    needed: usize,
    /// The columns that hold a cell each.
    pub cells: Option<Range<usize>>,
    /// Every record is a list of moves, so an empty one is a game too.
    pub has_only_moves: bool,
}

pub struct Column {
    pub index: usize,
    pub keys: KeySet,
    /// The name that it is kept under.
    pub kept: Option<String>,
}

impl Column {
    pub fn role(&self) -> Role<'_> {
        Role {
            keys: self.keys,
            kept: self.kept.as_deref(),
        }
    }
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
    pub fn starting_with(fields: &[String], delimiter: u8, options: &ReadOptions) -> Option<Self> {
        let delimiter = if fields.len() == 1 && options.delimiter.is_none() {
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
        table.name_columns(fields.to_vec(), options);
        if let Some(last) = table.last_named_column(options) {
            table.needed = last + 1;
            table.has_only_moves = table.column_of(Key::BOARD).is_none();
            return Some(table);
        }

        let cell_count = options.syntax.size?.cells();
        if is_data(fields, cell_count, options) {
            let numbers = 1..=fields.len().max(cell_count);
            table.name_columns(numbers.map(|number| number.to_string()).collect(), options);
            table.has_header = false;
            // A first row that is too short says nothing about the others.
            if fields.len() < cell_count {
                table.width = usize::MAX;
            }
        }
        let cells = table.cell_range(cell_count, options)?;
        table.needed = cells.end;
        table.cells = Some(cells);
        Some(table)
    }

    /// The last of the columns that hold the game, if the header names any.
    fn last_named_column(&self, options: &ReadOptions) -> Option<usize> {
        let board = self.column_of(Key::BOARD);
        if options.syntax.is_script() {
            let others = options
                .syntax
                .keys
                .iter()
                .filter_map(|&(_, key)| self.column_of(key));
            return others.chain(board).max();
        }
        let moves = self
            .column_of(Key::MOVES)
            .filter(|_| options.names.board.is_none());
        board.or(moves)
    }

    fn cell_range(&self, count: usize, options: &ReadOptions) -> Option<Range<usize>> {
        if let Some(range) = &options.names.board {
            let (first, last) = range.split_once("..")?;
            let range = self.position(first)?..self.position(last)? + 1;
            return Some(range).filter(|range| range.len() == count);
        }
        let can_be_cell =
            |name: &String| !is_unnamed(name) && !options.names.loose(name).keys.contains(Key::ID);
        let first = self.names.iter().position(can_be_cell)?;
        let range = first..first + count;
        self.names
            .get(range.clone())?
            .iter()
            .all(can_be_cell)
            .then_some(range)
    }

    fn position(&self, wanted: &str) -> Option<usize> {
        self.names.iter().position(|name| same_name(name, wanted))
    }

    /// Complains of columns that options ask for and the table lacks.
    pub fn check_names(
        &self,
        options: &ReadOptions,
        notices: &mut Vec<Notice>,
    ) -> anyhow::Result<()> {
        let is_missing = |name: &&str| self.position(name).is_none();
        if let Some(name) = options.names.of(Key::EXPECTED).filter(is_missing) {
            let columns = listed(&self.names);
            bail!(
                "no column is called {name:?}; the columns are {columns}, and --expected NAME picks one"
            );
        }
        let kept = options.names.keep.names().iter().map(String::as_str);
        let id = options
            .names
            .of(Key::ID)
            .filter(|&name| name != Names::USUAL_ID);
        for name in kept.chain(id).filter(is_missing) {
            notices.push(Notice::Note(format!("no column is called {name:?}")));
        }
        Ok(())
    }

    /// Finds the columns that are asked for. Of two for one key, the first counts.
    fn name_columns(&mut self, names: Vec<String>, options: &ReadOptions) {
        let mut taken = KeySet::default();
        self.columns.clear();
        for (index, name) in names.iter().enumerate() {
            let mut role = options.names.loose(name);
            role.keys = role.keys.without(taken);
            taken = taken.union(role.keys);
            if !role.is_unused() {
                self.columns.push(Column {
                    index,
                    keys: role.keys,
                    kept: role.kept.map(str::to_owned),
                });
            }
        }
        self.names = names;
    }

    fn column_of(&self, key: Key) -> Option<usize> {
        self.columns
            .iter()
            .find(|column| column.keys.contains(key))
            .map(|column| column.index)
    }

    /// The columns that hold the board, if they are used for nothing else.
    pub fn plain_board_columns(&self) -> Option<Range<usize>> {
        let board = self
            .cells
            .clone()
            .or_else(|| self.column_of(Key::BOARD).map(|index| index..index + 1))?;
        let mut uses = self
            .columns
            .iter()
            .filter(|column| board.contains(&column.index));
        uses.all(|column| column.role() == Key::BOARD.into())
            .then_some(board)
    }

    /// Says why a row does not fit the columns, if it does not.
    pub fn check_width(&self, fields: &[Field<'_>]) -> Result<(), String> {
        let Self { needed, width, .. } = *self;
        if fields.len() < needed {
            let found = fields.len();
            return Err(format!(
                "the row ends after field {found}, but the board needs field {needed}"
            ));
        }
        let extra = fields.get(width..).unwrap_or_default();
        let Some(index) = extra.iter().position(Field::is_filled) else {
            return Ok(());
        };
        let number = width + index + 1;
        Err(format!(
            "field {number} is past the table's {width} columns; put quotes around a field that holds the separator"
        ))
    }

    /// Whether a row of nothing but separators and spaces is a board.
    pub fn is_empty_board(&self, fields: &[Field<'_>], syntax: &Syntax) -> bool {
        if let Some(cells) = &self.cells {
            return cells.len() == self.names.len() && fields.len() >= cells.len().max(2);
        }
        let board = self
            .needed
            .checked_sub(1)
            .and_then(|column| fields.get(column));
        board.is_some_and(|board| syntax.is_flat_board(width(board.text)))
    }

    /// Whether the field after the cells is a cell too, so that the wrong ones may have been taken.
    pub fn may_have_wrong_cells(&self, first_row: &[u8], options: &ReadOptions) -> bool {
        let Some(Range { end: next, .. }) =
            self.cells.clone().filter(|_| options.names.board.is_none())
        else {
            return false;
        };
        let is_asked_for = self
            .names
            .get(next)
            .is_some_and(|name| !options.names.loose(name).keys.is_empty());
        let fields = split_top_row(first_row, self.delimiter);
        !is_asked_for
            && fields
                .get(next)
                .is_some_and(|field| !field.is_empty() && is_cell(field, options))
    }

    pub fn describe_cell_columns(&self) -> String {
        let cells = self.cells.clone().unwrap_or(0..1);
        let first = excerpt(&self.names[cells.start]);
        let last = excerpt(&self.names[cells.end - 1]);
        format!(
            "the cells were taken from columns {first} to {last}, and --board FIRST..LAST picks others"
        )
    }
}

fn is_data(fields: &[String], cell_count: usize, options: &ReadOptions) -> bool {
    if fields.len() <= 1 {
        return false;
    }
    let filled: Vec<&String> = fields.iter().filter(|field| !field.is_empty()).collect();
    let known = filled
        .iter()
        .filter(|field| is_cell(field, options))
        .count();
    let kinds: HashSet<_> = filled.iter().take(cell_count).collect();
    let is_empty_board = filled.is_empty() && fields.len() == cell_count;
    let repeats = filled.len() >= cell_count
        && cell_count > MAX_KINDS_OF_CELL
        && kinds.len() <= MAX_KINDS_OF_CELL;
    known * 2 > filled.len() || repeats || is_empty_board
}

fn is_cell(field: &str, options: &ReadOptions) -> bool {
    options.cells.read(Value::Text(field.as_bytes())).is_some()
}

/// pandas gives its index column no name, and this one when it has been read and saved again.
fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ")
}

pub fn listed(names: &[String]) -> String {
    let shown: Vec<String> = names
        .iter()
        .take(MAX_LISTED_NAMES)
        .map(|name| excerpt(name))
        .collect();
    let more = if names.len() > shown.len() {
        " and more"
    } else {
        ""
    };
    shown.join(", ") + more
}
