//! The columns of a table.

use std::collections::HashSet;
use std::ops::Range;

use bumpalo::Bump;

use super::arff_row;
use super::fields::{Field, split_top_row};
use crate::input::cells::width;
use crate::input::names::same_name;
use crate::input::options::ReadOptions;
use crate::model::{Key, KeySet, Role, Syntax};
use crate::quote::excerpt;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Dialect {
    #[default]
    Csv,
    Arff,
}

impl Dialect {
    /// The usual quote.
    pub fn quote(self) -> u8 {
        match self {
            Self::Csv => b'"',
            Self::Arff => b'\'',
        }
    }
}

#[derive(Default)]
pub struct Table {
    pub dialect: Dialect,
    pub delimiter: u8,
    pub names: Vec<String>,
    /// The columns that are asked for, in order.
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// The lines of the header, which `cat` repeats for each file that it joins.
    pub header_lines: HashSet<Vec<u8>>,
    /// The most fields in a row.
    pub width: usize,
    /// The fields that a row needs for its board.
    pub needed: usize,
    /// The columns that hold a cell each.
    pub cells: Option<Range<usize>>,
    /// The columns that hold a move each.
    pub moves: Option<Range<usize>>,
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

    /// A table with these columns, before it is known which of them hold the game.
    pub fn new(names: Vec<String>, delimiter: u8, options: &ReadOptions) -> Self {
        Self {
            delimiter,
            columns: wanted_columns(&names, options),
            width: names.len(),
            names,
            ..Self::default()
        }
    }

    pub fn position(&self, wanted: &str) -> Option<usize> {
        self.names.iter().position(|name| same_name(name, wanted))
    }

    /// The trimmed fields of one of the table's first rows.
    pub fn split_top_row(&self, row: &[u8]) -> Vec<String> {
        if self.dialect == Dialect::Csv {
            return split_top_row(row, self.delimiter);
        }
        let arena = Bump::new();
        let mut fields = Vec::new();
        arff_row::split(row, &arena, &mut fields).ok();
        fields.iter().map(Field::trimmed_text).collect()
    }

    pub fn column_of(&self, key: Key) -> Option<usize> {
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

    /// Whether none of these columns is asked for by its name.
    pub fn are_unused(&self, columns: &Range<usize>) -> bool {
        !self
            .columns
            .iter()
            .any(|column| columns.contains(&column.index))
    }

    /// Says why a row does not fit the columns, if it does not.
    pub fn check_width(&self, fields: &[Field<'_>]) -> Result<(), String> {
        let Self { needed, width, .. } = *self;
        if fields.len() < needed {
            let found = fields.len();
            let (needs, mend) = match self.moves {
                Some(_) => ("the moves need", "; end a short game with empty fields"),
                None => ("the board needs", ""),
            };
            return Err(format!(
                "the row ends after field {found}, but {needs} field {needed}{mend}"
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
        if let Some(game) = self.cells.as_ref().or(self.moves.as_ref()) {
            return game.len() == self.names.len() && fields.len() >= game.len().max(2);
        }
        let board = self
            .needed
            .checked_sub(1)
            .and_then(|column| fields.get(column));
        board.is_some_and(|board| syntax.is_flat_board(width(board.text)))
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

/// Of two columns for one key, or with one name, the first counts.
fn wanted_columns(names: &[String], options: &ReadOptions) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut taken = KeySet::default();
    let mut kept = HashSet::new();
    for (index, name) in names.iter().enumerate() {
        let mut role = options.names.loose(name);
        role.keys = role.keys.without(taken);
        taken = taken.union(role.keys);
        role.kept = role.kept.filter(|name| kept.insert(name.to_lowercase()));
        if !role.is_unused() {
            columns.push(Column {
                index,
                keys: role.keys,
                kept: role.kept.map(str::to_owned),
            });
        }
    }
    columns
}
