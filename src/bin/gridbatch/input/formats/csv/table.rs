//! Where a table starts, and what its columns are.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::bail;
use bumpalo::Bump;
use gridbatch::Error;

use super::rows::Quotes;
use super::unreadable;
use crate::console::Notice;
use crate::input::board::width;
use crate::input::cursor::line_at;
use crate::input::names::{Role, same_name};
use crate::input::{Context, Keep, Reading};
use crate::model::notation::excerpt;
use crate::model::{Game, Key, Value};

/// A table must start within this many lines.
const LEADING_LINES: usize = 20;
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// Stands for the delimiter of a table with one column. It is not in UTF-8 text.
const NO_DELIMITER: u8 = 0xff;

#[derive(Default)]
pub struct Table {
    pub delimiter: u8,
    names: Vec<String>,
    has_header: bool,
    /// The most fields in a row.
    pub width: usize,
    /// The fields that a row needs for its board.
    needed: usize,
    /// The columns that hold a cell each.
    pub cells: Option<Range<usize>>,
    /// Every record is a list of moves, so an empty one is a game too.
    pub has_only_moves: bool,
}

impl Table {
    /// The table, and where its first row of data starts. `None` asks for more lines.
    pub fn find(
        top: &[u8],
        is_all: bool,
        reading: &Reading,
        notices: &mut Vec<Notice>,
    ) -> anyhow::Result<Option<(Self, usize)>> {
        let (mut at, mut skipped, mut widest) = (0, 0, Vec::new());
        for line in 1..=LEADING_LINES {
            let mut best: Option<(Self, usize)> = None;
            for &delimiter in delimiters(reading) {
                let (rest, mut quotes) = (&top[at..], Quotes::new(delimiter));
                let Some(length) = quotes.row_end(rest).or(is_all.then_some(rest.len())) else {
                    return Ok(None);
                };
                let fields = split(&rest[..length], delimiter);
                if let Some(table) = Self::starting_with(&fields, delimiter, reading)
                    && best.as_ref().is_none_or(|(other, _)| table.names.len() > other.names.len())
                {
                    // A header whose quote takes the rows below goes to the reader, which reports that.
                    let start = if table.has_header && !quotes.has_strayed(&rest[..length]) { at + length } else { at };
                    best = Some((table, start));
                }
                if fields.len() > widest.len() {
                    widest = fields;
                }
            }
            if let Some((table, _)) = &best {
                if skipped > 0 {
                    notices
                        .push(Notice::Note(format!("the table starts on line {line}; what is above it was skipped")));
                }
                table.check_names(reading, notices)?;
                return Ok(best);
            }
            let (text, next) = line_at(top, at);
            (at, skipped) = (next, skipped + usize::from(!text.trim_ascii().is_empty()));
        }
        if top.trim_ascii().is_empty() {
            return Ok(is_all.then(|| (Self { delimiter: NO_DELIMITER, ..Self::default() }, top.len())));
        }
        let wanted = reading.names.of(Key::Board).unwrap_or_default();
        bail!("no column is called {wanted:?}; the columns are {}, and --board NAME picks one", listed(&widest))
    }

    /// The table that starts with this row, if the row is a header or data.
    fn starting_with(fields: &[String], delimiter: u8, reading: &Reading) -> Option<Self> {
        let delimiter = if fields.len() == 1 && reading.delimiter.is_none() { NO_DELIMITER } else { delimiter };
        let mut table =
            Self { delimiter, names: fields.to_vec(), has_header: true, width: fields.len(), ..Self::default() };
        let roles = table.roles(reading);
        let column = |key: Key| roles.iter().find(|(_, role)| role.keys.contains(&key)).map(|(column, _)| *column);
        let (board, moves) = (column(Key::Board), column(Key::Moves).filter(|_| reading.names.board.is_none()));
        let named = match reading.game {
            Game::Minefield => Key::SCRIPT.iter().filter_map(|(_, key)| column(*key)).chain(board).max(),
            _ => board.or(moves),
        };
        if let Some(last) = named {
            (table.needed, table.has_only_moves) = (last + 1, board.is_none());
            return Some(table);
        }

        let Game::Tictactoe(size) = reading.game else { return None };
        if is_data(fields, size.cells(), reading) {
            table.names = (1..=fields.len().max(size.cells())).map(|number| number.to_string()).collect();
            table.has_header = false;
            // A first row that is too short says nothing about the others.
            table.width = if fields.len() < size.cells() { usize::MAX } else { fields.len() };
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
        let is_cell = |name: &String| !is_unnamed(name) && !reading.names.loose(name).keys.contains(&Key::Id);
        let first = self.names.iter().position(is_cell)?;
        self.names.get(first..first + count)?.iter().all(is_cell).then_some(first..first + count)
    }

    fn check_names(&self, reading: &Reading, notices: &mut Vec<Notice>) -> anyhow::Result<()> {
        let lacks = |wanted: &&str| !self.names.iter().any(|name| same_name(name, wanted));
        if let Some(name) = reading.names.of(Key::Expected).filter(lacks) {
            bail!(
                "no column is called {name:?}; the columns are {}, and --expected NAME picks one",
                listed(&self.names)
            );
        }
        let kept = if let Keep::Named(names) = &reading.names.keep { &names[..] } else { &[] };
        let asked = kept.iter().map(String::as_str).chain(reading.names.of(Key::Id).filter(|&name| name != "id"));
        notices.extend(asked.filter(lacks).map(|name| Notice::Note(format!("no column is called {name:?}"))));
        Ok(())
    }

    /// The columns that are asked for. Of two for one key, the first counts.
    pub fn roles<'a>(&'a self, reading: &'a Reading) -> Vec<(usize, Role<'a>)> {
        let (mut roles, mut taken) = (Vec::new(), Vec::new());
        for (column, name) in self.names.iter().enumerate() {
            let mut role = reading.names.loose(name);
            role.keys.retain(|key| !taken.contains(key));
            taken.extend(&role.keys);
            if !role.keys.is_empty() || role.kept.is_some() {
                roles.push((column, role));
            }
        }
        roles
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
        let extra = fields.iter().enumerate().skip(self.width).find(|(_, field)| !field.trim_ascii().is_empty())?;
        let (number, width) = (extra.0 + 1, self.width);
        Some(unreadable(format!(
            "field {number} is past the table's {width} columns; put quotes around a field that holds the separator"
        )))
    }

    /// Whether a row of nothing but separators and spaces is a board.
    pub fn is_empty_board(&self, fields: &[&[u8]], reading: &Reading) -> bool {
        let board = || fields.get(self.needed.checked_sub(1)?).map(|board| width(board));
        match (reading.game, &self.cells) {
            (_, Some(cells)) => cells.len() == self.names.len() && fields.len() >= cells.len().max(2),
            (Game::Tictactoe(size), None) => board() == Some(size.cells()),
            _ => false,
        }
    }

    /// A note for when the field after the cells is a cell too, so that the wrong ones may have been taken.
    pub fn doubt(&self, first_row: &[u8], reading: &Reading) -> Option<String> {
        let next = self.cells.as_ref().filter(|_| reading.names.board.is_none())?.end;
        let fields = split(first_row, self.delimiter);
        let is_asked_for = self.names.get(next).is_some_and(|name| !reading.names.loose(name).keys.is_empty());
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

/// Whether a line is the header of a table of scripts.
pub fn names_a_script_key(line: &[u8], reading: &Reading) -> bool {
    DELIMITERS.iter().any(|&delimiter| Table::starting_with(&split(line, delimiter), delimiter, reading).is_some())
}

fn delimiters(reading: &Reading) -> &[u8] {
    reading.delimiter.as_ref().map_or(&DELIMITERS, std::slice::from_ref)
}

/// The trimmed fields of one row.
fn split(row: &[u8], delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(row);
    let fields = reader.byte_records().next().and_then(Result::ok).unwrap_or_default();
    fields.iter().map(|field| String::from_utf8_lossy(field).trim().to_owned()).collect()
}

fn is_data(fields: &[String], cells: usize, reading: &Reading) -> bool {
    let filled: Vec<&String> = fields.iter().filter(|field| !field.is_empty()).collect();
    let known = filled.iter().filter(|field| is_cell(field, reading)).count();
    // Names differ. Three values over and over are cells that need --symbols, and must not vanish as a header.
    let repeats = filled.len() >= cells && cells > 4 && filled.iter().take(cells).collect::<HashSet<_>>().len() <= 4;
    fields.len() > 1 && (known * 2 > filled.len() || repeats || filled.is_empty() && fields.len() == cells)
}

fn is_cell(field: &str, reading: &Reading) -> bool {
    Context { reading, arena: &Bump::new() }.cell(Value::Text(field.as_bytes())).is_some()
}

/// pandas gives its index column no name, and this one when it has been read and saved again.
fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ")
}

fn listed(names: &[String]) -> String {
    let shown: Vec<String> = names.iter().take(30).map(|name| excerpt(name)).collect();
    shown.join(", ") + if names.len() > shown.len() { " and more" } else { "" }
}
