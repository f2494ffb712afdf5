//! Which format a file is in.

use std::path::Path;

use super::lines::{is_comment, is_skipped, lines};
use super::{Top, csv, exercism, text};
use crate::compression::content_extension;
use crate::input::Reading;
use crate::input::board::width;
use crate::model::{Game, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum FormatName {
    /// An object or a bare board on each line
    Jsonl,
    /// JSON values in any layout, a list of objects, or Exercism's canonical data
    Json,
    /// A table with a board column, or a column for each cell
    Csv,
    /// Rows and `key: value` lines, with blank lines between records
    Text,
    /// A board on each line, as one string
    Lines,
}

/// A line past the limit shows its format by this many bytes, so that no copy of it is large.
const SAMPLE: usize = 256 << 10;

/// The format of a file, or `None` if it takes more lines to tell.
pub fn sniff(top: Top<'_>, path: &Path, reading: &Reading) -> Option<FormatName> {
    let Top {
        bytes: top, is_all, ..
    } = top;
    let extension = content_extension(path).unwrap_or_default();
    if reading.from.is_some() {
        return reading.from;
    }
    if reading.delimiter.is_some() || extension == "csv" || extension == "tsv" {
        return Some(FormatName::Csv);
    }
    let mut filled = lines(top).filter(|line| !is_skipped(line, reading));
    let Some(line) = filled.next() else {
        return is_all.then(|| {
            if has_line_of_cells(top, reading) {
                FormatName::Lines
            } else {
                FormatName::Text
            }
        });
    };
    let line = if line.len() > reading.limit {
        &line[..line.len().min(SAMPLE)]
    } else {
        line
    };
    let trimmed = line.trim_ascii();
    Some(if is_document(trimmed, reading) {
        FormatName::Json
    } else if matches!(trimmed, [b'{' | b'[', ..]) || extension == "jsonl" || extension == "ndjson"
    {
        FormatName::Jsonl
    } else if text::field(line).is_some() {
        FormatName::Text
    } else if reading.game == Game::Minefield {
        if csv::names_a_script_key(line, reading) {
            FormatName::Csv
        } else {
            FormatName::Text
        }
    } else if has_fields(line) || names_the_board(trimmed, reading) {
        FormatName::Csv
    } else if trimmed.starts_with(b"\"") {
        FormatName::Jsonl
    } else if is_a_board(
        line,
        || {
            filled
                .next()
                .map(text::has_bars)
                .or(is_all.then_some(false))
        },
        reading,
    )? {
        FormatName::Lines
    } else {
        FormatName::Text
    })
}

/// Whether blank lines hold a record, in a format that can write one with spaces alone.
pub fn has_empty_boards(blank_lines: &[u8], reading: &Reading) -> bool {
    has_line_of_cells(blank_lines, reading) || text::has_board_of_spaces(blank_lines, reading)
}

/// Whether one of these blank lines has a space for each cell of the board.
fn has_line_of_cells(blank_lines: &[u8], reading: &Reading) -> bool {
    let Game::Tictactoe(size) = reading.game else {
        return false;
    };
    lines(blank_lines).any(|line| line.len() == size.cells() && !is_comment(line, reading))
}

fn is_document(line: &[u8], reading: &Reading) -> bool {
    match line {
        b"{" | b"[" => true,
        [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"{"),
        [b'{', ..] => exercism::list_of_cases(line, reading).is_some(),
        _ => false,
    }
}

/// Whether a separator stands between fields: outside a JSON string, and not as mere indentation.
fn has_fields(line: &[u8]) -> bool {
    let tabbed = line.trim_ascii().contains(&b'\t')
        || line.iter().filter(|&&byte| byte == b'\t').count() >= 8;
    (tabbed || memchr::memchr2(b',', b';', line).is_some())
        && serde_json::from_slice::<String>(line).is_err()
}

fn names_the_board(line: &[u8], reading: &Reading) -> bool {
    let name = String::from_utf8_lossy(line);
    reading
        .names
        .loose(name.trim_matches('"'))
        .keys
        .iter()
        .any(|key| matches!(key, Key::Board | Key::Moves))
}

/// Whether a line holds a whole board. `drawing_follows` tells a rule from an empty board of dashes.
fn is_a_board(
    line: &[u8],
    drawing_follows: impl FnOnce() -> Option<bool>,
    reading: &Reading,
) -> Option<bool> {
    let cells = reading.symbols.row(line);
    let Game::Tictactoe(size) = reading.game else {
        return Some(cells.contains(&b'/'));
    };
    let is_whole = width(&cells) == size.cells() || width(cells.trim_ascii()) == size.cells();
    Some(match () {
        () if cells.contains(&b'/') => true,
        () if text::has_bars(line) => false,
        () if text::is_rule(line) => is_whole && !line.contains(&b'+') && !drawing_follows()?,
        () => is_whole || width(cells.trim_ascii()) > 2 * size.columns,
    })
}
