//! Tic-tac-toe boards drawn with bars and rules.

use gridbatch::{Error, Position, Size};

use crate::input::Context;
use crate::input::board::invalid;
use crate::model::Value;
use crate::model::notation::excerpt;

/// The line in ASCII, if it was drawn with box characters or pasted with hard spaces.
fn in_ascii(line: &[u8]) -> String {
    let plain = |c: char| match c {
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '-',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{a0}' | '\t' => ' ',
        other => other,
    };
    String::from_utf8_lossy(line).chars().map(plain).collect()
}

pub fn has_bars(line: &[u8]) -> bool {
    line.contains(&b'|') || has_box_bars(line)
}

pub fn has_box_bars(text: &[u8]) -> bool {
    memchr::memchr_iter(0xe2, text).any(|at| in_ascii(&text[at..text.len().min(at + 3)]) == "|")
}

/// Whether a line can be a rule. With single dashes between spaces it is a row of empty cells.
pub fn is_rule(line: &[u8]) -> bool {
    let line = in_ascii(line);
    let line = line.trim();
    let is_solid = ["--", "__", "==", "+"]
        .iter()
        .any(|stroke| line.contains(stroke))
        || !line.contains(' ');
    line.chars().all(|c| "-_=+|: ".contains(c)) && line.contains(['-', '_', '=']) && is_solid
}

/// All the cells of a drawing, as one row.
pub fn read<'a>(lines: &[&[u8]], size: Size, context: Context<'a>) -> Result<&'a [u8], Error> {
    if let Some(stray) = lines
        .iter()
        .find(|line| !has_bars(line) && !is_rule(line) && !line.trim_ascii().is_empty())
    {
        return Err(invalid(format!(
            "the drawing has the line {}, which is no row and no rule",
            excerpt(&in_ascii(stray))
        )));
    }
    let barred = |line: &&[u8]| has_bars(line).then(|| in_ascii(line));
    let mut rows: Vec<String> = lines.iter().filter_map(barred).collect();
    if rows.len() != size.rows {
        // Where rules without bars divide the rows, `-|-|-` is a row.
        let inner = lines.get(1..lines.len() - 1).unwrap_or_default();
        let has_bare_rules = inner.iter().any(|line| is_rule(line) && !has_bars(line));
        let bands = lines.split(|line| is_rule(line) && !(has_bare_rules && has_bars(line)));
        let bands = bands
            .map(|band| band.iter().filter_map(barred).collect::<Vec<String>>())
            .filter(|band| !band.is_empty());
        rows = bands.flat_map(marked_lines).collect();
        let is_divided = lines.iter().any(|line| is_rule(line));
        if rows.len() != size.rows || !is_divided {
            let count = if is_divided { rows.len() } else { lines.len() };
            return Err(invalid(format!(
                "the drawing has {count} rows, not {}",
                size.rows
            )));
        }
    }

    let is_framed = rows
        .iter()
        .any(|row| row.matches('|').count() == size.columns + 1);
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let inside = row
            .trim()
            .strip_prefix('|')
            .and_then(|row| row.strip_suffix('|'))
            .filter(|_| is_framed);
        let row: Vec<&str> = inside
            .unwrap_or(row)
            .split('|')
            .map(|cell| cell.trim_matches([' ', '_']))
            .collect();
        if row.len() != size.columns {
            return Err(invalid(format!(
                "row {} of the drawing has {} cells, not {}",
                index + 1,
                row.len(),
                size.columns
            )));
        }
        cells.extend(row.into_iter().map(|cell| Value::Text(cell.as_bytes())));
    }
    context.join_cells(cells, |index| {
        Position::new(index / size.columns, index % size.columns)
    })
}

/// The lines between two rules that have a mark, or the first if none has.
fn marked_lines(mut band: Vec<String>) -> Vec<String> {
    let is_marked = |line: &String| line.contains(|c| !"| _".contains(c));
    if band.iter().any(is_marked) {
        band.retain(is_marked)
    } else {
        band.truncate(1)
    }
    band
}
