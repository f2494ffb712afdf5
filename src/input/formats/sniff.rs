//! Which format a file is in.

use bumpalo::Bump;

use super::next_lines::{by_next_lines, is_json, is_whole_board};
use super::{csv, json, text};
use crate::input::board::{has_bars, is_line_of_labels, is_rule};
use crate::input::lines::{is_blank, is_comment, is_skipped, lines, skipped_length};
use crate::input::{InputFormat, Parser, ReadOptions, Top, width};

/// The format of an oversize line is told from this many bytes, so that no large copy is made.
const OVERSIZE_SAMPLE: usize = 256 << 10;
/// A JSON list shows itself within this many bytes of its line.
const OPENING_SAMPLE: usize = 4 << 10;

/// The format of a file, or `None` if it takes more lines to tell.
pub fn sniff(top: Top<'_>, extension: Option<&str>, options: &ReadOptions) -> Option<InputFormat> {
    if let Some(format) = named_format(extension, options) {
        return Some(format);
    }
    let mut rest = lines(top.bytes).filter(|line| !is_comment(line, options));
    let Some(first) = rest.find(|line| !is_blank(line)) else {
        let is_board =
            |line| text::is_board_behind_comment_mark(line, options) && line.contains(&b'/');
        let format = if has_line_of_cells(top.bytes, options) || lines(top.bytes).any(is_board) {
            InputFormat::Lines
        } else {
            InputFormat::Text
        };
        return top.is_all.then_some(format);
    };
    if first.len() > options.limit {
        return by_first_line(
            &first[..first.len().min(OVERSIZE_SAMPLE)],
            top,
            extension,
            options,
        );
    }
    if starts_a_drawing_with_axes(first, options) {
        return Some(InputFormat::Text);
    }
    let format = by_first_line(first, top, extension, options)?;
    if is_called_jsonl(extension) || is_settled(format, first, options) {
        return Some(format);
    }
    by_next_lines(format, first, rest, options).or(top.is_all.then_some(format))
}

fn starts_a_drawing_with_axes(line: &[u8], options: &ReadOptions) -> bool {
    if options.has_axes {
        let is_json = matches!(line.trim_ascii_start(), [b'{' | b'[' | b'"', ..]);
        return !is_json
            && !line.contains(&b',')
            && !csv::is_header(line, options)
            && !names_the_board(line, options);
    }
    let has_numbers = is_a_game(options) || options.cells.symbols().maps_a_digit();
    !has_numbers && line.starts_with(b" ") && is_line_of_labels(line)
}

/// The format that the first line suggests.
fn by_first_line(
    line: &[u8],
    top: Top<'_>,
    extension: Option<&str>,
    options: &ReadOptions,
) -> Option<InputFormat> {
    let trimmed = line.trim_ascii();
    let bars_follow = || match lines(top.bytes)
        .filter(|line| !is_skipped(line, options))
        .nth(1)
    {
        Some(next) => Some(has_bars(next)),
        None => top.is_all.then_some(false),
    };
    Some(if csv::starts_as_arff(top, options)? {
        InputFormat::Arff
    } else if csv::declared_delimiter(line).is_some() {
        InputFormat::Csv
    } else if is_document(trimmed, options) {
        let text = &top.bytes[skipped_length(top.bytes, options)..];
        if has_stray_bracket(text, extension).or(top.is_all.then_some(true))? {
            InputFormat::Jsonl
        } else {
            InputFormat::Json
        }
    } else if matches!(trimmed, [b'{' | b'[', ..]) || is_called_jsonl(extension) {
        InputFormat::Jsonl
    } else if text::split_field(line).is_some() {
        InputFormat::Text
    } else if options.syntax.has_moves_beside_board() {
        if csv::is_header(line, options) {
            InputFormat::Csv
        } else {
            InputFormat::Text
        }
    } else if csv::has_fields(line) || names_the_board(trimmed, options) {
        InputFormat::Csv
    } else if trimmed.starts_with(b"\"") {
        InputFormat::Jsonl
    } else if is_a_game(options) || is_a_board(line, bars_follow, options)? {
        InputFormat::Lines
    } else {
        InputFormat::Text
    })
}

/// Whether the first line leaves no doubt, so that its record need not wait for the next.
fn is_settled(format: InputFormat, first: &[u8], options: &ReadOptions) -> bool {
    match format {
        InputFormat::Arff | InputFormat::Json => true,
        InputFormat::Jsonl => first.trim_ascii_start().starts_with(b"{") || is_json(first),
        InputFormat::Csv => {
            csv::declared_delimiter(first).is_some() || csv::is_header(first, options)
        }
        InputFormat::Lines => is_a_game(options) || is_whole_board(first, options),
        InputFormat::Text => false,
    }
}

fn is_called_jsonl(extension: Option<&str>) -> bool {
    matches!(extension, Some("jsonl" | "ndjson"))
}

/// Whether the start of a file's first line is enough to read it as `json`. The line may be a
/// list of any length, so its end cannot be waited for.
pub fn starts_as_json(first_line: &[u8], extension: Option<&str>, options: &ReadOptions) -> bool {
    let sample = &first_line[..first_line.len().min(OPENING_SAMPLE)];
    let start = sample.trim_ascii_start();
    match named_format(extension, options) {
        Some(format) => format == InputFormat::Json && matches!(start, [b'{' | b'[', ..]),
        None => {
            json::opens_a_list(start) && has_stray_bracket(first_line, extension) == Some(false)
        }
    }
}

/// Whether a file that is called JSON Lines starts with a `[` that opens no list. `None` asks for more.
fn has_stray_bracket(text: &[u8], extension: Option<&str>) -> Option<bool> {
    if !is_called_jsonl(extension) || !text.trim_ascii_start().starts_with(b"[") {
        return Some(false);
    }
    match json::goes_on_as_a_list(&text[..text.len().min(OVERSIZE_SAMPLE)]) {
        Some(is_list) => Some(!is_list),
        None => (text.len() > OVERSIZE_SAMPLE).then_some(false),
    }
}

/// The format that an option or the file's name settles.
fn named_format(extension: Option<&str>, options: &ReadOptions) -> Option<InputFormat> {
    if options.from.is_some() {
        return options.from;
    }
    match extension {
        _ if options.delimiter.is_some() => Some(InputFormat::Csv),
        Some("csv" | "tsv") => Some(InputFormat::Csv),
        Some("arff") => Some(InputFormat::Arff),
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
            json::list_of_cases(line, Parser { options, arena }).is_some()
        }
        _ => json::opens_a_list(line),
    }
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
    options.names.wants_only_moves() && !options.syntax.notation.is_pair()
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
    // One row of a drawing with axes is wide too.
    if let [label, b' ', ..] = *cells
        && label.is_ascii_alphanumeric()
        && !options.cells.is_plain_cell(label)
    {
        return Some(false);
    }
    let trimmed_width = width(cells.trim_ascii());
    let is_whole = width(&cells) == size.cells() || trimmed_width == size.cells();
    if is_rule(line) {
        // Dashes are an empty board, unless they are the top of a drawing.
        return Some(is_whole && !line.contains(&b'+') && !bars_follow()?);
    }
    Some(is_whole || trimmed_width > 2 * size.columns)
}
