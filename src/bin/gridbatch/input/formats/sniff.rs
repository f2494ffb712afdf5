//! Which format a file is in.

use std::path::Path;

use super::lines::{is_skipped, lines, skipped_length};
use super::{csv, jsonl, text};
use crate::input::Reading;
use crate::input::board::width;
use crate::input::open::content_extension;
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

/// The format of the file that starts with the lines of `top`, or `None` if it takes more to tell.
pub fn format(top: &[u8], is_all: bool, path: &Path, reading: &Reading) -> Option<FormatName> {
    let extension = content_extension(path).unwrap_or_default();
    if let Some(from) = reading.from {
        // What precedes a document is skipped, so all of it must be in hand.
        return (from != FormatName::Json || is_all || skipped_length(top, reading) < top.len()).then_some(from);
    }
    if reading.delimiter.is_some() || extension == "csv" || extension == "tsv" {
        return Some(FormatName::Csv);
    }
    let mut filled = lines(top).filter(|line| !is_skipped(line, reading));
    let Some(line) = filled.next() else {
        let empty_boards =
            matches!(reading.game, Game::Tictactoe(size) if lines(top).any(|line| line.len() == size.cells()));
        return is_all.then_some(if empty_boards { FormatName::Lines } else { FormatName::Text });
    };
    let trimmed = line.trim_ascii();
    Some(if is_document(trimmed) {
        FormatName::Json
    } else if matches!(trimmed, [b'{' | b'[', ..]) || extension == "jsonl" || extension == "ndjson" {
        FormatName::Jsonl
    } else if text::field(line).is_some() {
        FormatName::Text
    } else if reading.game == Game::Minefield {
        if csv::names_a_script_key(line, reading) { FormatName::Csv } else { FormatName::Text }
    } else if has_fields(line) || names_the_board(trimmed, reading) {
        FormatName::Csv
    } else if trimmed.starts_with(b"\"") {
        FormatName::Jsonl
    } else if is_a_board(line, || filled.next().map(text::has_bars).or(is_all.then_some(false)), reading)? {
        FormatName::Lines
    } else {
        FormatName::Text
    })
}

fn is_document(line: &[u8]) -> bool {
    match line {
        b"{" | b"[" => true,
        [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"{"),
        [b'{', ..] => jsonl::has_key(line, "cases"),
        _ => false,
    }
}

/// Whether a separator stands between fields: outside a JSON string, and not as mere indentation.
fn has_fields(line: &[u8]) -> bool {
    let tabbed = line.trim_ascii().contains(&b'\t') || line.iter().filter(|&&byte| byte == b'\t').count() >= 8;
    (tabbed || memchr::memchr2(b',', b';', line).is_some()) && serde_json::from_slice::<String>(line).is_err()
}

fn names_the_board(line: &[u8], reading: &Reading) -> bool {
    let name = String::from_utf8_lossy(line);
    reading.names.loose(name.trim_matches('"')).keys.iter().any(|key| matches!(key, Key::Board | Key::Moves))
}

/// Whether a line holds a whole board. `drawing_follows` tells a rule from an empty board of dashes.
fn is_a_board(line: &[u8], drawing_follows: impl FnOnce() -> Option<bool>, reading: &Reading) -> Option<bool> {
    let cells = reading.symbols.row(line);
    let Game::Tictactoe(size) = reading.game else { return Some(cells.contains(&b'/')) };
    let is_whole = width(&cells) == size.cells() || width(cells.trim_ascii()) == size.cells();
    Some(match () {
        () if cells.contains(&b'/') => true,
        () if text::has_bars(line) => false,
        () if text::is_rule(line) => is_whole && !line.contains(&b'+') && !drawing_follows()?,
        () => is_whole || width(cells.trim_ascii()) > 2 * size.columns,
    })
}
