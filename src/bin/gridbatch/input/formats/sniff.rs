//! Which format a file is in.

use std::path::Path;

use bumpalo::Bump;
use serde::de::IgnoredAny;

use super::top::Top;
use super::{csv, json, text};
use crate::compression::content_extension;
use crate::input::board::{has_bars, is_rule};
use crate::input::cells::width;
use crate::input::context::Context;
use crate::input::lines::{is_blank, is_comment, is_skipped, lines};
use crate::input::options::{FormatName, ReadOptions};
use crate::model::Notation;

/// A line past the limit shows its format by this many bytes, so that no copy of it is large.
const OVERSIZE_SAMPLE: usize = 256 << 10;
/// A JSON list shows itself within this many bytes of its line.
const OPENING_SAMPLE: usize = 4 << 10;
/// So many tabs separate the nine cells of an empty board, and are no indentation.
const TABS_OF_AN_EMPTY_BOARD: usize = 8;

/// The format of a file, or `None` if it takes more lines to tell.
pub fn sniff(top: Top<'_>, path: &Path, options: &ReadOptions) -> Option<FormatName> {
    if let Some(format) = named_format(path, options) {
        return Some(format);
    }
    let mut rest = lines(top.bytes).filter(|line| !is_comment(line, options));
    let Some(first) = rest.find(|line| !is_blank(line)) else {
        let is_board =
            |line| text::is_board_behind_comment_mark(line, options) && line.contains(&b'/');
        let format = if has_line_of_cells(top.bytes, options) || lines(top.bytes).any(is_board) {
            FormatName::Lines
        } else {
            FormatName::Text
        };
        return top.is_all.then_some(format);
    };
    if first.len() > options.limit {
        return by_first_line(
            &first[..first.len().min(OVERSIZE_SAMPLE)],
            top,
            path,
            options,
        );
    }
    let format = by_first_line(first, top, path, options)?;
    if is_called_jsonl(path) || is_settled(format, first, options) {
        return Some(format);
    }
    by_next_lines(format, first, rest, options).or(top.is_all.then_some(format))
}

/// The format that the first line suggests.
fn by_first_line(
    line: &[u8],
    top: Top<'_>,
    path: &Path,
    options: &ReadOptions,
) -> Option<FormatName> {
    let trimmed = line.trim_ascii();
    let bars_follow = || match lines(top.bytes)
        .filter(|line| !is_skipped(line, options))
        .nth(1)
    {
        Some(next) => Some(has_bars(next)),
        None => top.is_all.then_some(false),
    };
    Some(if csv::starts_as_arff(top, options)? {
        FormatName::Arff
    } else if csv::declared_delimiter(line).is_some() {
        FormatName::Csv
    } else if is_document(trimmed, options) {
        FormatName::Json
    } else if matches!(trimmed, [b'{' | b'[', ..]) || is_called_jsonl(path) {
        FormatName::Jsonl
    } else if text::split_field(line).is_some() {
        FormatName::Text
    } else if options.syntax.is_script() {
        if csv::is_header(line, options) {
            FormatName::Csv
        } else {
            FormatName::Text
        }
    } else if has_fields(line) || names_the_board(trimmed, options) {
        FormatName::Csv
    } else if trimmed.starts_with(b"\"") {
        FormatName::Jsonl
    } else if is_a_game(options) || is_a_board(line, bars_follow, options)? {
        FormatName::Lines
    } else {
        FormatName::Text
    })
}

/// Whether the first line leaves no doubt, so that its record need not wait for the next.
fn is_settled(format: FormatName, first: &[u8], options: &ReadOptions) -> bool {
    match format {
        FormatName::Arff | FormatName::Json => true,
        FormatName::Jsonl => first.trim_ascii_start().starts_with(b"{") || is_json(first),
        FormatName::Csv => {
            csv::declared_delimiter(first).is_some() || csv::is_header(first, options)
        }
        FormatName::Lines => is_a_game(options) || is_whole_board(first, options),
        FormatName::Text => false,
    }
}

/// The format of a file whose first line may be damaged, or a title. `None` asks for more lines.
fn by_next_lines<'l>(
    suggested: FormatName,
    first: &[u8],
    rest: impl Iterator<Item = &'l [u8]>,
    options: &ReadOptions,
) -> Option<FormatName> {
    let is_text = suggested == FormatName::Text;
    // Text has such lines above a board of one line, and may have a move such as `[3,4]` below them.
    let is_heading = is_text
        && (options.syntax.is_script()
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
        // What stands above a table is seldom a table itself.
        FormatName::Text if suggested == FormatName::Csv => return Some(suggested),
        FormatName::Jsonl if is_heading && !second.trim_ascii_start().starts_with(b"{") => {
            return Some(suggested);
        }
        FormatName::Text => false,
        FormatName::Lines if is_text && may_be_row_below(first, second, options) => {
            return Some(suggested);
        }
        FormatName::Lines => !is_heading && !stands_alone,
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
fn shown_by(line: &[u8], options: &ReadOptions) -> Option<FormatName> {
    if is_blank(line)
        || line.len() > options.limit
        || is_rule(line) && is_whole_board(line, options)
    {
        None
    } else if matches!(line.trim_ascii_start(), [b'{' | b'[', ..]) && is_json(line) {
        Some(FormatName::Jsonl)
    } else if text::split_field(line).is_some() {
        Some(FormatName::Text)
    } else if is_whole_board(line, options) {
        Some(FormatName::Lines)
    } else if let Ok(string) = serde_json::from_slice::<String>(line) {
        is_whole_board(string.as_bytes(), options).then_some(FormatName::Jsonl)
    } else if has_only_cells(line, options) {
        Some(FormatName::Text)
    } else {
        (has_fields(line) && csv::is_header(line, options)).then_some(FormatName::Csv)
    }
}

fn is_json(line: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(line).is_ok()
}

fn has_only_cells(line: &[u8], options: &ReadOptions) -> bool {
    options
        .cells
        .has_only_cells(&options.cells.symbols().map_row(line))
}

/// Whether a line is nothing but the cells of a board, or its rows with `/` between them.
fn is_whole_board(line: &[u8], options: &ReadOptions) -> bool {
    let cells = options.cells.symbols().map_row(line);
    let mut rows = cells.split(|&byte| byte == b'/');
    let has_right_size = cells.contains(&b'/')
        || [&cells[..], cells.trim_ascii()]
            .into_iter()
            .any(|cells| options.syntax.is_flat_board(width(cells)));
    has_right_size
        && !options.syntax.is_script()
        && rows.all(|row| options.cells.has_only_cells(row))
}

fn is_called_jsonl(path: &Path) -> bool {
    matches!(content_extension(path).as_deref(), Some("jsonl" | "ndjson"))
}

/// Whether the start of a file's first line is enough to read it as `json`. The line may be a
/// list of any length, so its end cannot be waited for.
pub fn starts_as_json(first_line: &[u8], path: &Path, options: &ReadOptions) -> bool {
    let sample = &first_line[..first_line.len().min(OPENING_SAMPLE)];
    let start = sample.trim_ascii_start();
    match named_format(path, options) {
        Some(format) => format == FormatName::Json && matches!(start, [b'{' | b'[', ..]),
        None => json::opens_a_list(start),
    }
}

/// The format that an option or the file's name settles.
fn named_format(path: &Path, options: &ReadOptions) -> Option<FormatName> {
    if options.from.is_some() {
        return options.from;
    }
    match content_extension(path).as_deref() {
        _ if options.delimiter.is_some() => Some(FormatName::Csv),
        Some("csv" | "tsv") => Some(FormatName::Csv),
        Some("arff") => Some(FormatName::Arff),
        _ => None,
    }
}

/// Whether blank lines hold a record, in a format that can write one with spaces alone.
pub fn has_empty_boards(blank_lines: &[u8], options: &ReadOptions) -> bool {
    has_line_of_cells(blank_lines, options) || text::has_board_of_spaces(blank_lines, options)
}

/// Whether one of these blank lines has a space for each cell of the board.
fn has_line_of_cells(blank_lines: &[u8], options: &ReadOptions) -> bool {
    lines(blank_lines)
        .any(|line| options.syntax.is_flat_board(line.len()) && !is_comment(line, options))
}

fn is_document(line: &[u8], options: &ReadOptions) -> bool {
    match line {
        b"{" | b"[" => true,
        [b'{', ..] => {
            let arena = &Bump::new();
            json::list_of_cases(line, Context { options, arena }).is_some()
        }
        _ => json::opens_a_list(line),
    }
}

/// Whether a separator stands between fields: outside a JSON string, and not as mere indentation.
fn has_fields(line: &[u8]) -> bool {
    let tabs = line.iter().filter(|&&byte| byte == b'\t').count();
    let has_separator = line.contains(&b',')
        || line.contains(&b';')
        || line.trim_ascii().contains(&b'\t')
        || tabs >= TABS_OF_AN_EMPTY_BOARD;
    has_separator && serde_json::from_slice::<String>(line).is_err()
}

fn names_the_board(line: &[u8], options: &ReadOptions) -> bool {
    let name = String::from_utf8_lossy(line);
    options
        .names
        .keys_for(name.trim_matches('"').trim())
        .has_board_or_moves()
}

/// Whether each line is a game of moves. Only pairs are written a move on each line.
fn is_a_game(options: &ReadOptions) -> bool {
    options.names.wants_only_moves() && options.syntax.notation != Notation::Pair
}

/// Whether a line holds a whole board, or `None` if that depends on a line that has yet to come.
fn is_a_board(
    line: &[u8],
    bars_follow: impl FnOnce() -> Option<bool>,
    options: &ReadOptions,
) -> Option<bool> {
    let cells = options.cells.symbols().map_row(line);
    if cells.contains(&b'/') {
        return Some(true);
    }
    let Some(size) = options.syntax.size.filter(|_| !has_bars(line)) else {
        return Some(false);
    };
    let trimmed_width = width(cells.trim_ascii());
    let is_whole = width(&cells) == size.cells() || trimmed_width == size.cells();
    if is_rule(line) {
        // Dashes are an empty board, unless they are the top of a drawing.
        return Some(is_whole && !line.contains(&b'+') && !bars_follow()?);
    }
    Some(is_whole || trimmed_width > 2 * size.columns)
}
