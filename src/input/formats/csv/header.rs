//! Whether a row starts a table, and which of its columns then hold the game.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use anyhow::{anyhow, bail, ensure};

use super::cell_columns::SURVEYED_ROWS;
use super::table::Table;
use super::title::{holds_a_cell, is_cell, looks_like_a_board};
use crate::input::{Notice, ReadOptions, ends_the_game, parse_move, same_name};
use crate::record::{Key, Value, excerpt};

/// The delimiter of a table with one column. This byte never occurs in UTF-8.
const NO_DELIMITER: u8 = 0xff;
/// Names all differ, so a row with at most this many different values holds cells that need
/// `--symbols`.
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
    if has_numbered_board(fields, options) {
        return with_game_columns(numbered(fields, 0, delimiter, options), options);
    }
    let headed = table_with_header(fields, delimiter, options);
    let size = options.syntax.size;
    let Some(size) = size.filter(|_| !options.names.wants_only_moves()) else {
        return headed;
    };
    let is_data = match &headed {
        _ if fields.len() < size.cells().max(2) || names_the_game(fields, options) => false,
        Some(_) => is_mostly_cells(fields, size.cells(), options),
        None => holds_a_cell(fields, options) || is_mostly_cells(fields, size.cells(), options),
    };
    if is_data {
        headless_table(fields, delimiter, options)
    } else {
        headed
    }
}

/// The table that has a column for each cell, and these fields as its first row.
pub fn headless_table(fields: &[String], delimiter: u8, options: &ReadOptions) -> Option<Table> {
    let count = options.syntax.size?.cells();
    with_cell_columns(numbered(fields, count, delimiter, options), options)
}

/// The table with these names, if some of its columns hold the game.
pub fn table_with_header(names: &[String], delimiter: u8, options: &ReadOptions) -> Option<Table> {
    let mut table = Table::new(names.to_vec(), delimiter, options);
    table.has_header = true;
    with_game_columns(table, options)
}

/// A table without a header, which starts with these fields and has at least this many `columns`.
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
    if names_the_game(&table.names, options) {
        return Some(with_named_columns(table, options));
    }
    let Some(range) = options.names.chosen(Key::MOVES) else {
        return with_cell_columns(table, options);
    };
    let moves = named_range(&mut table, range)?;
    // In a short row, a field that belongs after the moves would be taken for one.
    let are_last = table.has_header && moves.end == table.names.len();
    table.needed = if are_last { moves.start + 1 } else { moves.end };
    table.moves = Some(moves);
    Some(table)
}

/// Whether a header has a column for the board, or for what can stand in its place.
fn names_the_game(names: &[String], options: &ReadOptions) -> bool {
    let is_of_game = |key: Key| match key {
        Key::BOARD => true,
        _ if options.names.chosen(Key::BOARD).is_some() => false,
        Key::MOVES => true,
        _ => key.is_own() && options.syntax.is_board_optional,
    };
    let mut keys = names
        .iter()
        .flat_map(|name| options.names.keys_for(name).iter());
    keys.any(is_of_game)
}

fn with_named_columns(mut table: Table, options: &ReadOptions) -> Table {
    let board = table.column_of(Key::BOARD);
    let last = if options.syntax.is_board_optional {
        let keys = options.syntax.keys.iter();
        keys.filter_map(|&(_, key)| table.column_of(key))
            .chain(board)
            .max()
    } else {
        board.or(table.column_of(Key::MOVES))
    };
    table.needed = last.map_or(0, |last| last + 1);
    table.has_only_moves = board.is_none();
    // `moves` may as well be a count beside a column for each cell.
    if table.has_only_moves && !options.names.wants_only_moves() {
        table.cells = enough_candidates(&table, options).unwrap_or_default();
    }
    table
}

fn with_cell_columns(mut table: Table, options: &ReadOptions) -> Option<Table> {
    let Some(range) = options.names.chosen(Key::BOARD) else {
        table.cells = enough_candidates(&table, options)?;
        return Some(table);
    };
    let count = options.syntax.size?.cells();
    let range = named_range(&mut table, range)?;
    table.cells = if range.len() == count {
        range.collect()
    } else {
        candidates(&table, range, options)
    };
    (table.cells.len() == count).then_some(table)
}

fn enough_candidates(table: &Table, options: &ReadOptions) -> Option<Vec<usize>> {
    let columns: Vec<usize> = candidates(table, 0..table.names.len(), options);
    (columns.len() >= options.syntax.size?.cells()).then_some(columns)
}

/// The columns in a range that neither their names nor an option rule out as cells.
fn candidates(table: &Table, range: Range<usize>, options: &ReadOptions) -> Vec<usize> {
    let can_be_cell = |&index: &usize| {
        let name = &table.names[index];
        // pandas gives its index column no name, and this one when it has been read and saved again.
        let is_unnamed = name.is_empty() || name.starts_with("Unnamed: ");
        !is_unnamed && options.names.keys_for(name).is_empty()
    };
    range.filter(can_be_cell).collect()
}

/// The columns `FIRST..LAST`. An end whose name is in the table twice is a clash.
fn named_range(table: &mut Table, range: &str) -> Option<Range<usize>> {
    let (first, last) = range.split_once("..")?;
    for end in [first, last] {
        let names = table.names.iter();
        if names.filter(|name| same_name(name, end.trim())).count() > 1 {
            table.clash = Some(format!("{} appears twice", excerpt(end)));
        }
    }
    let range = table.position(first)?..table.position(last)? + 1;
    Some(range).filter(|range| !range.is_empty())
}

/// Whether `--board` counts the columns, and the field that it picks is not a name.
fn has_numbered_board(fields: &[String], options: &ReadOptions) -> bool {
    let field = || {
        let number: usize = options.names.chosen(Key::BOARD)?.trim().parse().ok()?;
        fields.get(number.checked_sub(1)?)
    };
    field().is_some_and(|field| looks_like_a_board(field, options))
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

/// Fails if a header has the numbers of `--moves` for its names, and nothing else that the `rows`
/// below it could not have. `false` asks for more rows, unless these are all that there are.
pub fn rule_out_a_game(
    table: &Table,
    rows: impl Iterator<Item = Vec<String>>,
    is_all: bool,
    options: &ReadOptions,
) -> anyhow::Result<bool> {
    if !has_moves_for_names(table, options) {
        return Ok(true);
    }
    let is_data = |name: &str| {
        name.parse::<f64>().is_ok() || ends_the_game(name.as_bytes()) || is_cell(name, options)
    };
    let mut words: Vec<(usize, &String)> = table.names.iter().enumerate().collect();
    words.retain(|(_, name)| !is_data(name));
    let mut surveyed = 0;
    for row in rows.filter(|row| *row != table.names).take(SURVEYED_ROWS) {
        words.retain(|&(index, name)| row.get(index) != Some(name));
        surveyed += 1;
    }
    ensure!(
        !words.is_empty(),
        "the first row has the numbers of --moves in order, so it may be the header or a game; \
         --skip-lines 1 drops a header, and a game needs one of names above it"
    );
    Ok(surveyed == SURVEYED_ROWS || is_all)
}

/// A game that takes the cells in order is won before it has taken them all.
fn has_moves_for_names(table: &Table, options: &ReadOptions) -> bool {
    let is_move =
        |name: &String| parse_move(Value::Text(name.as_bytes()), &options.syntax).is_some();
    let is_game = |moves: &Range<usize>| {
        !options.syntax.is_flat_board(moves.len()) && table.names[moves.clone()].iter().all(is_move)
    };
    table.has_header
        && numbered_moves(options).is_some_and(|numbers| *numbers.start() > 0)
        && table.moves.as_ref().is_some_and(is_game)
}

/// Fails if the header can be read in two ways, or lacks the answers. Gives notes on the other
/// columns that options ask for and the table lacks.
pub fn review_columns(table: &Table, options: &ReadOptions) -> anyhow::Result<Vec<Notice>> {
    if let Some(clash) = &table.clash {
        bail!("in the header, {clash}");
    }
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
    let missing = kept.chain(chosen.map(|(_, name)| name)).filter(is_missing);
    let note = |name| Notice::Note(format!("no column is called {name:?}"));
    Ok(missing.map(note).collect())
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
    anyhow!(
        "no column is called {wanted:?}; the columns are {columns}, and --board NAME picks one. Without a header they count from 1"
    )
}

fn is_mostly_cells(fields: &[String], cell_count: usize, options: &ReadOptions) -> bool {
    let filled: Vec<&String> = fields.iter().filter(|field| !field.is_empty()).collect();
    let known = filled.iter().filter(|field| is_cell(field, options));
    let kinds: HashSet<_> = filled.iter().take(cell_count).collect();
    let is_empty_board = filled.is_empty() && fields.len() == cell_count;
    let repeats = filled.len() >= cell_count
        && cell_count > MAX_KINDS_OF_CELL
        && kinds.len() <= MAX_KINDS_OF_CELL;
    let mut runs = fields.split(|field| !is_cell(field, options));
    let has_board = runs.any(|run| run.len() >= cell_count && holds_a_cell(run, options));
    known.count() * 2 > filled.len() || repeats || is_empty_board || has_board
}

fn listed(names: &[String]) -> String {
    let (shown, rest) = names.split_at(names.len().min(MAX_LISTED_NAMES));
    let shown: Vec<String> = shown.iter().map(|name| excerpt(name)).collect();
    shown.join(", ") + if rest.is_empty() { "" } else { " and more" }
}
