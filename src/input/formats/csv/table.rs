//! The columns of a table.

use std::ops::Range;

use foldhash::HashSet;

use super::fields::CsvField;
use crate::input::{NameSet, Named, ReadOptions, Spelling, same_name, width};
use crate::record::{Key, KeySet, Role, Syntax, excerpt};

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
    pub name_set: NameSet,
    /// The columns that are asked for, in order.
    pub columns: Vec<Column>,
    pub has_header: bool,
    /// Lines that are no rows: those of the header, which `cat` repeats, and a closing fence.
    pub header_lines: HashSet<Vec<u8>>,
    /// The most fields in a row.
    pub width: usize,
    /// The fields that a row needs for its board.
    pub needed: usize,
    /// The columns that hold a cell each, row by row. Until they are chosen, those that may.
    pub cells: Vec<usize>,
    /// The columns that hold a move each.
    pub moves: Option<Range<usize>>,
    /// Every record is a list of moves, so an empty one is a game too.
    pub has_only_moves: bool,
    /// Why it is in doubt which column a name stands for.
    pub clash: Option<String>,
}

/// What a row below the header is.
#[derive(PartialEq)]
pub enum RowKind {
    Data,
    SameHeader,
    /// A header whose columns are not where the first one has them.
    OtherHeader,
}

pub struct Column {
    pub index: usize,
    pub keys: KeySet,
    /// The name under which `--keep` copies the column.
    pub kept: Option<String>,
    pub stray: Option<String>,
}

impl Column {
    pub fn role(&self) -> Role<'_> {
        Role {
            keys: self.keys,
            kept: self.kept.as_deref(),
            stray: self.stray.as_deref(),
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
        let (columns, clash) = wanted_columns(&names, options);
        Self {
            delimiter,
            columns,
            clash,
            width: names.len(),
            name_set: NameSet::new(&names),
            names,
            ..Self::default()
        }
    }

    pub fn position(&self, wanted: &str) -> Option<usize> {
        self.names
            .iter()
            .position(|name| same_name(name, wanted.trim()))
    }

    pub fn column_of(&self, key: Key) -> Option<usize> {
        self.columns
            .iter()
            .find(|column| column.keys.contains(key))
            .map(|column| column.index)
    }

    /// Makes these the columns of the cells.
    pub fn set_cells(&mut self, cells: Vec<usize>) {
        self.needed = cells.iter().max().map_or(0, |last| last + 1);
        for column in &mut self.columns {
            column.stray.take_if(|_| cells.contains(&column.index));
        }
        self.columns.retain(|column| !column.role().is_unused());
        self.cells = cells;
    }

    /// The first of the columns that hold the game under a name of their own.
    pub fn main_column(&self) -> Option<usize> {
        if !self.cells.is_empty() || self.moves.is_some() {
            return None;
        }
        let is_of_game = |key: Key| key == Key::MOVES || key.is_own();
        self.column_of(Key::BOARD).or_else(|| {
            let mut columns = self.columns.iter();
            Some(
                columns
                    .find(|column| column.keys.iter().any(is_of_game))?
                    .index,
            )
        })
    }

    /// Tells the rows of data from the headers that `cat` leaves among them.
    pub fn kind_of(&self, fields: &[CsvField<'_>]) -> RowKind {
        let spells = |field: &CsvField<'_>, name: &String| {
            !name.is_empty()
                && field
                    .text
                    .trim_ascii()
                    .eq_ignore_ascii_case(name.as_bytes())
        };
        let is_in_row = |name: &String| fields.iter().any(|field| spells(field, name));
        let is_name = |field: &CsvField<'_>| self.name_set.contains(field.text.trim_ascii());
        let is_header = match self.main_column() {
            _ if !self.has_header || self.dialect == Dialect::Arff => false,
            Some(main) => fields.get(main).is_some_and(is_name) && is_in_row(&self.names[main]),
            None if self.moves.is_none() => {
                self.cells.iter().all(|&cell| is_in_row(&self.names[cell]))
            }
            None => {
                self.names
                    .iter()
                    .all(|name| name.is_empty() || is_in_row(name))
                    && !self.has_only_numbers()
            }
        };
        if !is_header {
            return RowKind::Data;
        }
        let is_in_place = |(index, name): (usize, &String)| match fields.get(index) {
            Some(field) => spells(field, name) || name.is_empty() && !field.is_filled(),
            None => name.is_empty(),
        };
        let mut added = fields.iter().skip(self.names.len());
        if self.names.iter().enumerate().all(is_in_place) && !added.any(CsvField::is_filled) {
            RowKind::SameHeader
        } else {
            RowKind::OtherHeader
        }
    }

    /// Whether the names are nothing but numbers, so that a game of moves can look just like them.
    pub fn has_only_numbers(&self) -> bool {
        let is_number = |name: &String| name.bytes().all(|byte| byte.is_ascii_digit());
        self.names.iter().all(is_number)
    }

    /// The columns that hold the board, if they stand in order and are used for nothing else.
    pub fn plain_board_columns(&self) -> Option<Range<usize>> {
        let board = match self.cells[..] {
            [] => self.column_of(Key::BOARD).map(|index| index..index + 1)?,
            [first, ..] => {
                Some(first..self.needed).filter(|all| all.clone().eq(self.cells.iter().copied()))?
            }
        };
        let mut uses = self.columns_in(&board).iter();
        uses.all(|column| column.role() == Key::BOARD.into())
            .then_some(board)
    }

    /// The columns in this range that an option or the game asks for by name.
    pub fn columns_in(&self, range: &Range<usize>) -> &[Column] {
        let count_before = |index| self.columns.partition_point(|column| column.index < index);
        &self.columns[count_before(range.start)..count_before(range.end)]
    }

    /// Says why a row does not fit the columns, if it does not.
    pub fn check_width(&self, fields: &[CsvField<'_>]) -> Result<(), String> {
        let Self { needed, width, .. } = *self;
        if fields.len() < needed {
            let found = fields.len();
            let (needs, hint) = match self.moves {
                Some(_) => ("the moves need", "; end a short game with empty fields"),
                None => ("the board needs", ""),
            };
            return Err(format!(
                "the row ends after field {found}, but {needs} field {needed}{hint}"
            ));
        }
        let extra = fields.get(width..).unwrap_or_default();
        let Some(index) = extra.iter().position(CsvField::is_filled) else {
            return Ok(());
        };
        let number = width + index + 1;
        Err(format!(
            "field {number} is past the table's {width} columns; put quotes around a field that holds the separator"
        ))
    }

    /// Whether a row of nothing but separators and spaces is a board.
    pub fn is_empty_board(&self, fields: &[CsvField<'_>], syntax: &Syntax) -> bool {
        let game = self.moves.as_ref().map_or(self.cells.len(), Range::len);
        if game > 0 {
            return game == self.names.len() && fields.len() >= game.max(2);
        }
        let board = self
            .needed
            .checked_sub(1)
            .and_then(|column| fields.get(column));
        board.is_some_and(|board| syntax.is_flat_board(width(board.text)))
    }

    /// The first and the last of some columns, for a message.
    pub fn describe(&self, columns: &[usize]) -> String {
        let name = |index: Option<&usize>| excerpt(index.map_or("", |&index| &self.names[index]));
        format!(
            "{} to {}",
            name(columns.iter().min()),
            name(columns.iter().max())
        )
    }
}

fn wanted_columns(names: &[String], options: &ReadOptions) -> (Vec<Column>, Option<String>) {
    let named = names.iter().enumerate();
    let mut fields: Vec<_> = named
        .filter(|(_, name)| options.names.may_use(name))
        .map(|(index, name)| Named::new(name, index))
        .collect();
    let clash = options.names.resolve(&mut fields, Spelling::IsFree).err();
    let used = fields.iter().filter(|field| !field.role.is_unused());
    let columns = used.map(|field| Column {
        index: field.item,
        keys: field.role.keys,
        kept: field.role.kept.map(String::from),
        stray: field.role.stray.map(String::from),
    });
    (columns.collect(), clash.map(|clash| clash.to_string()))
}
