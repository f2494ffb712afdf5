//! The format of a file whose first line may be damaged, or a title.

use serde::de::IgnoredAny;

use super::{csv, text};
use crate::input::board::{has_bars, is_rule, is_spaced_board};
use crate::input::lines::is_blank;
use crate::input::{InputFormat, ReadOptions, width};

/// The format that the first line has `suggested`, unless the next ones show another. `None` asks for more lines.
pub fn by_next_lines<'l>(
    suggested: InputFormat,
    first: &[u8],
    rest: impl Iterator<Item = &'l [u8]>,
    options: &ReadOptions,
) -> Option<InputFormat> {
    let is_text = suggested == InputFormat::Text;
    // Text has such lines above a board of one line, and may have a move such as `[3,4]` below them.
    let is_heading = is_text
        && (options.syntax.has_moves_beside_board()
            || text::split_field(first).is_some()
            || text::is_numbers(first)
            || has_bars(first)
            || is_rule(first));
    let mut rest = rest.peekable();
    let stands_alone = is_blank(rest.peek()?);
    if stands_alone && (is_heading || is_text && has_only_cells(first, options)) {
        return Some(suggested);
    }
    let second = rest.find(|line| !is_blank(line))?;
    let Some(shown) = shown_by(second, options).filter(|&shown| shown != suggested) else {
        return Some(suggested);
    };
    let is_enough = match shown {
        // Titles such as `date: today` may stand above a table.
        InputFormat::Text if suggested == InputFormat::Csv => return Some(suggested),
        InputFormat::Jsonl if is_heading && !second.trim_ascii_start().starts_with(b"{") => {
            return Some(suggested);
        }
        InputFormat::Text => false,
        InputFormat::Lines if is_text && may_be_row_below(first, second, options) => {
            return Some(suggested);
        }
        InputFormat::Lines => !is_heading && !stands_alone,
        _ => true,
    };
    if is_enough || shown_by(rest.next()?, options) == Some(shown) {
        Some(shown)
    } else {
        Some(suggested)
    }
}

/// A row may be padded with spaces to the width of a board, or have a stray `/`.
fn may_be_row_below(first: &[u8], second: &[u8], options: &ReadOptions) -> bool {
    match options.syntax.size {
        Some(size) => width(second.trim_ascii()) <= size.columns,
        None => width(first) == width(second),
    }
}

/// The format in which a line is sound as it stands.
fn shown_by(line: &[u8], options: &ReadOptions) -> Option<InputFormat> {
    if is_blank(line)
        || line.len() > options.limit
        || is_rule(line) && is_whole_board(line, options)
    {
        None
    } else if matches!(line.trim_ascii_start(), [b'{' | b'[', ..]) && is_json(line) {
        Some(InputFormat::Jsonl)
    } else if text::split_field(line).is_some() {
        Some(InputFormat::Text)
    } else if is_whole_board(line, options) {
        Some(InputFormat::Lines)
    } else if let Ok(string) = serde_json::from_slice::<String>(line) {
        is_whole_board(string.as_bytes(), options).then_some(InputFormat::Jsonl)
    } else if has_only_cells(line, options) {
        let cells = options.cells.symbols().map_row(line);
        let is_board = is_spaced_board(&cells, &options.syntax);
        Some(if is_board {
            InputFormat::Lines
        } else {
            InputFormat::Text
        })
    } else {
        (csv::has_fields(line) && csv::is_header(line, options)).then_some(InputFormat::Csv)
    }
}

pub fn is_json(line: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(line).is_ok()
}

fn has_only_cells(line: &[u8], options: &ReadOptions) -> bool {
    options
        .cells
        .has_only_cells(&options.cells.symbols().map_row(line))
}

/// Whether a line is nothing but the cells of a board, or its rows with `/` between them.
pub fn is_whole_board(line: &[u8], options: &ReadOptions) -> bool {
    let cells = options.cells.symbols().map_row(line);
    let mut rows = cells.split(|&byte| byte == b'/');
    let has_right_size = cells.contains(&b'/')
        || [&cells[..], cells.trim_ascii()]
            .into_iter()
            .any(|cells| options.syntax.is_flat_board(width(cells)));
    has_right_size
        && !options.syntax.has_number_cells()
        && rows.all(|row| options.cells.has_only_cells(row))
}
