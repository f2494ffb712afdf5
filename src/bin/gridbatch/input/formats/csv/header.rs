//! Whether a row starts a table, and which of its columns then hold the game.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use anyhow::{anyhow, bail};

use super::table::Table;
use crate::console::Notice;
use crate::input::options::ReadOptions;
use crate::model::{Key, Value};
use crate::quote::excerpt;

/// Stands for the delimiter of a table with one column. It is not in UTF-8 text.
const NO_DELIMITER: u8 = 0xff;
/// Names differ, so a row of this few different values is cells that need `--symbols`.
const MAX_KINDS_OF_CELL: usize = 4;
const MAX_LISTED_NAMES: usize = 30;

/// The table that starts with this row, if the row is a header or data.
pub fn table_starting_with(
    fields: &[String],
    delimiter: u8,
    options: &ReadOptions,
) -> Option<Table> {
    let delimiter = if fields.len() == 1 && options.delimiter.is_none() {
        NO_DELIMITER
    } else {
        delimiter
    };
    if let Some(numbers) = numbered_moves(options)
        && !has_in_order(fields, numbers.clone())
    {
        // A line without a separator is a title.
        if fields.len() < numbers.len().min(2) {
            return None;
        }
        let table = numbered(fields, usize::from(*numbers.end()), delimiter, options);
        return with_game_columns(table, options);
    }
    let has_named_column =
        last_named_column(&Table::new(fields.to_vec(), delimiter, options), options).is_some();
    if let Some(size) = options.syntax.size
        && !has_named_column
        && !options.names.wants_only_moves()
        && is_data(fields, size.cells(), options)
    {
        return with_cell_columns(numbered(fields, size.cells(), delimiter, options), options);
    }
    table_with_header(fields, delimiter, options)
}

/// The table with these names, if some of its columns hold the game.
pub fn table_with_header(names: &[String], delimiter: u8, options: &ReadOptions) -> Option<Table> {
    let mut table = Table::new(names.to_vec(), delimiter, options);
    table.has_header = true;
    with_game_columns(table, options)
}

/// A table without a header, which starts with these fields and has at least so many columns.
fn numbered(fields: &[String], columns: usize, delimiter: u8, options: &ReadOptions) -> Table {
    let names = (1..=fields.len().max(columns)).map(|number| number.to_string());
    let mut table = Table::new(names.collect(), delimiter, options);
    // A first row that is too short says nothing about the others.
    if fields.len() < columns {
        table.width = usize::MAX;
    }
    table
}

fn with_game_columns(mut table: Table, options: &ReadOptions) -> Option<Table> {
    if let Some(last) = last_named_column(&table, options) {
        table.needed = last + 1;
        table.has_only_moves = table.column_of(Key::BOARD).is_none();
        return Some(table);
    }
    let Some(range) = options.names.chosen(Key::MOVES) else {
        return with_cell_columns(table, options);
    };
    let moves = named_range(&table, range)?;
    // In a short row, a field that belongs after the moves would be taken for one.
    let are_last = table.has_header && moves.end == table.names.len();
    table.needed = if are_last { moves.start + 1 } else { moves.end };
    table.moves = Some(moves);
    Some(table)
}

fn with_cell_columns(mut table: Table, options: &ReadOptions) -> Option<Table> {
    let cells = cell_range(&table, options.syntax.size?.cells(), options)?;
    table.needed = cells.end;
    table.cells = Some(cells);
    Some(table)
}

/// The last of the columns that hold the game, if the header names any.
fn last_named_column(table: &Table, options: &ReadOptions) -> Option<usize> {
    let board = table.column_of(Key::BOARD);
    if options.syntax.is_script() {
        let keys = options.syntax.keys.iter();
        let others = keys.filter_map(|&(_, key)| table.column_of(key));
        return others.chain(board).max();
    }
    let moves = table
        .column_of(Key::MOVES)
        .filter(|_| options.names.chosen(Key::BOARD).is_none());
    board.or(moves)
}

fn cell_range(table: &Table, count: usize, options: &ReadOptions) -> Option<Range<usize>> {
    if let Some(range) = options.names.chosen(Key::BOARD) {
        return named_range(table, range).filter(|range| range.len() == count);
    }
    let can_be_cell = |name: &String| {
        let mut keys = options.names.loose(name).keys.iter();
        !is_unnamed(name) && !keys.any(|key| key == Key::ID || key.is_own())
    };
    let first = table.names.iter().position(can_be_cell)?;
    let range = first..first + count;
    let names = table.names.get(range.clone())?;
    names.iter().all(can_be_cell).then_some(range)
}

/// The columns `FIRST..LAST`.
fn named_range(table: &Table, range: &str) -> Option<Range<usize>> {
    let (first, last) = range.split_once("..")?;
    let range = table.position(first)?..table.position(last)? + 1;
    Some(range).filter(|range| !range.is_empty())
}

/// The columns of `--moves`, if it counts them in place of naming them.
fn numbered_moves(options: &ReadOptions) -> Option<RangeInclusive<u16>> {
    let (first, last) = options.names.chosen(Key::MOVES)?.split_once("..")?;
    let numbers = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    Some(numbers).filter(|numbers| !numbers.is_empty())
}

fn has_in_order(fields: &[String], numbers: RangeInclusive<u16>) -> bool {
    let names: Vec<String> = numbers.map(|number| number.to_string()).collect();
    fields.windows(names.len()).any(|window| window == names)
}

/// Whether a header is nothing but the numbers of `--moves`, so that a game can look just like it.
pub fn looks_like_a_game(table: &Table, options: &ReadOptions) -> bool {
    let is_number = |name: &String| name.parse::<u16>().is_ok();
    numbered_moves(options).is_some() && table.names.iter().all(is_number)
}

/// Complains of columns that options ask for and the table lacks, and notes what was in doubt.
pub fn review_columns(
    table: &Table,
    options: &ReadOptions,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<()> {
    let is_missing = |name: &&str| table.position(name).is_none();
    if let Some(name) = options.names.chosen(Key::EXPECTED).filter(is_missing) {
        let columns = listed(&table.names);
        bail!(
            "no column is called {name:?}; the columns are {columns}, and --expected NAME picks one"
        );
    }
    let kept = options.names.keep.names().iter().map(String::as_str);
    let chosen = options
        .names
        .all_chosen()
        .filter(|&(key, _)| key == Key::ID || key.is_own());
    for name in kept.chain(chosen.map(|(_, name)| name)).filter(is_missing) {
        notices.push(Notice::Note(format!("no column is called {name:?}")));
    }
    if table.has_header && numbered_moves(options).is_some() {
        notices.push(Notice::note(
            "the first row has the numbers of --moves in order, so it was taken as the header",
        ));
    }
    let repeated = repeated_names(table);
    if !repeated.is_empty() {
        let names = listed(&repeated);
        notices.push(Notice::Note(format!(
            "of the columns that share a name, only the first counts: {names}"
        )));
    }
    Ok(())
}

/// The columns of cells and moves go by their places, so their names may repeat.
fn repeated_names(table: &Table) -> Vec<String> {
    let game = table
        .cells
        .clone()
        .or(table.moves.clone())
        .unwrap_or_default();
    let mut seen = HashSet::new();
    let mut repeated = Vec::new();
    for (index, name) in table.names.iter().enumerate() {
        if !seen.insert(name.to_lowercase()) && !name.is_empty() && !game.contains(&index) {
            repeated.push(name.clone());
        }
    }
    repeated
}

/// The error for a file in which no row starts a table. `names` are the fields of its widest.
pub fn no_table(names: &[String], options: &ReadOptions) -> anyhow::Error {
    let columns = listed(names);
    if let Some(wanted) = options.names.chosen(Key::MOVES) {
        return anyhow!(
            "--moves {wanted:?} names no column; the columns are {columns}. Without a header they \
             count from 1, as in --moves 1..9, and --from lines reads each line as a list of moves"
        );
    }
    let wanted = options.names.of(Key::BOARD).unwrap_or_default();
    anyhow!("no column is called {wanted:?}; the columns are {columns}, and --board NAME picks one")
}

/// Whether the field after the cells is a cell too, so that the wrong ones may have been taken.
pub fn may_have_wrong_cells(table: &Table, first_row: &[String], options: &ReadOptions) -> bool {
    let Some(Range { end: next, .. }) = table.cells else {
        return false;
    };
    let is_asked_for = table
        .names
        .get(next)
        .is_some_and(|name| !options.names.loose(name).keys.is_empty());
    let holds_a_cell = first_row
        .get(next)
        .is_some_and(|field| !field.is_empty() && is_cell(field, options));
    options.names.chosen(Key::BOARD).is_none() && !is_asked_for && holds_a_cell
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

fn listed(names: &[String]) -> String {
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
