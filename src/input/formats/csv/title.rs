//! Lines above a table. Only one that holds nothing of the game is a title, which may be skipped.

use super::table::Table;
use crate::input::{ReadOptions, parse_move};
use crate::record::{Key, Value};

pub fn is_title(fields: &[String], table: &Table, options: &ReadOptions) -> bool {
    if fields
        .iter()
        .any(|field| looks_like_a_board(field, options))
    {
        return false;
    }
    if table.moves.is_some() {
        let is_move =
            |field: &String| parse_move(Value::Text(field.as_bytes()), &options.syntax).is_some();
        return table.has_header || !fields.first().is_some_and(is_move);
    }
    if table.cells.is_empty() {
        return true;
    }
    // Without a header, `,,,,,,,,,open` is an empty board, and `?,,,,,,,,` one with a bad cell.
    let is_short = |&column: &usize| {
        fields
            .get(column)
            .is_some_and(|field| field.chars().count() <= 1)
    };
    let fits = !table.has_header && table.cells.iter().all(is_short) && !fields.concat().is_empty();
    !fits && !holds_a_cell(fields, options)
}

/// Whether a line names the columns of the `row` below it, though they were about to be read as
/// cells without a header. A title fills few of the columns.
pub fn is_unused_header(
    names: &[String],
    row: &[String],
    table: &Table,
    options: &ReadOptions,
) -> bool {
    let filled = names.iter().filter(|name| !name.is_empty()).count();
    let is_guess = !table.cells.is_empty() && options.names.chosen(Key::BOARD).is_none();
    let fits = names.len() == row.len() && 2 * filled > names.len();
    is_guess && fits && !table.has_header && is_title(names, table, options)
}

pub fn holds_a_cell(fields: &[String], options: &ReadOptions) -> bool {
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    filled.any(|field| is_cell(field, options))
}

pub fn is_cell(field: &str, options: &ReadOptions) -> bool {
    options.cells.read(Value::Text(field.as_bytes())).is_some()
}

/// Whether a field is several cells, and not a number, a date or a rule such as `*****`.
pub fn looks_like_a_board(field: &str, options: &ReadOptions) -> bool {
    let mut cells = options
        .cells
        .symbols()
        .map_row(field.as_bytes())
        .into_owned();
    cells.retain(|byte| !b"/\r\n".contains(byte));
    let is_rule = cells
        .iter()
        .all(|&cell| cell == cells[0] && cell.is_ascii_punctuation());
    let is_number = cells
        .iter()
        .all(|cell| cell.is_ascii_digit() || b" .".contains(cell))
        && cells.iter().any(u8::is_ascii_digit);
    let is_sure = options.syntax.is_flat_board(cells.len()) || field.contains('/') && !is_number;
    !is_cell(field, options)
        && options.cells.has_only_cells(&cells)
        && (is_sure || !is_rule && !is_number)
}
