//! Rows as people type them: with spaces between cells, or trimmed by an editor.

use bumpalo::Bump;
use gridbatch::Error;
use memchr::memchr2;

use super::drawing;
use crate::input::cells::width;
use crate::input::context::Context;
use crate::model::{Record, Value};

/// Turns the lines in `record.rows` into a board.
pub fn read_typed_rows<'a>(record: &mut Record<'a>, context: Context<'a>) {
    record.has_board = true;
    if let Some(name) = context.options.names.kept_as(context.syntax().board_name) {
        let json = context.arena.alloc_str(&record.rows_as_json());
        record.kept.push((name, Value::Json(json.as_bytes())));
    }
    if let [only] = record.rows[..]
        && only.contains(&b'/')
    {
        record.rows.clear();
        context.read_board(Value::Text(only), record);
    } else if let Err(error) = settle_spaces(&mut record.rows, context) {
        record.fail(error);
    }
}

fn settle_spaces<'a>(rows: &mut Vec<&'a [u8]>, context: Context<'a>) -> Result<(), Error> {
    let syntax = context.syntax();
    if let Some(size) = syntax.size
        && rows.iter().any(|row| drawing::has_bars(row))
    {
        *rows = vec![drawing::read(rows, size, context)?];
        return Ok(());
    }
    for row in rows.iter_mut() {
        *row = context.map_symbols(row);
    }
    // Between numbers, spaces matter.
    if syntax.is_script() {
        return Ok(());
    }
    let has_visible_empty = rows
        .iter()
        .any(|row| context.options.cells.has_visible_empty(row));
    let is_one_row = rows.len() == 1;
    for row in rows {
        *row = match syntax.size {
            _ if has_visible_empty => without_spaces(row, context.arena),
            None => row,
            Some(size) if is_one_row && size.rows > 1 => {
                without_spaces_past(row, size.cells(), context.arena)
            }
            Some(size) => fit(row, size.columns, context.arena),
        };
    }
    Ok(())
}

fn without_spaces<'a>(row: &'a [u8], arena: &'a Bump) -> &'a [u8] {
    if memchr2(b' ', b'\t', row).is_none() {
        return row;
    }
    let mut cells = bumpalo::collections::Vec::with_capacity_in(row.len(), arena);
    cells.extend(row.iter().filter(|byte| !byte.is_ascii_whitespace()));
    cells.into_bump_slice()
}

/// Drops the spaces that cannot be among so many cells: all if the marks fill them, else those at the end.
fn without_spaces_past<'a>(row: &'a [u8], cells: usize, arena: &'a Bump) -> &'a [u8] {
    let marks = without_spaces(row, arena);
    if width(marks) >= cells {
        return marks;
    }
    let length = row.trim_ascii_end().len().max(cells.min(row.len()));
    &row[..length]
}

/// Makes a row whose empty cells are spaces as wide as the board, as far as spaces can.
fn fit<'a>(row: &'a [u8], columns: usize, arena: &'a Bump) -> &'a [u8] {
    let row = if row.len() == columns {
        row
    } else {
        without_spaces_past(row, columns, arena)
    };
    let missing = columns.saturating_sub(width(row));
    if missing == 0 {
        return row;
    }
    let padded = arena.alloc_slice_fill_copy(row.len() + missing, b' ');
    padded[..row.len()].copy_from_slice(row);
    padded
}
