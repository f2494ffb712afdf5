//! Boards drawn with bars and rules.

use memchr::memchr_iter;

use crate::input::lines::is_blank;
use crate::input::{Parser, invalid};
use crate::record::{Value, excerpt};
use crate::rules::{Error, Size};

const BOX_BARS: [char; 3] = ['│', '┃', '║'];
/// The first byte of every box character.
const BOX_LEAD: u8 = "│".as_bytes()[0];

/// The line in ASCII, if it was drawn with box characters or pasted with hard spaces.
pub fn in_ascii(line: &[u8]) -> String {
    let plain = |c: char| match c {
        _ if BOX_BARS.contains(&c) => '|',
        '─' | '━' | '═' => '-',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{a0}' | '\t' => ' ',
        other => other,
    };
    String::from_utf8_lossy(line).chars().map(plain).collect()
}

pub fn has_bars(line: &[u8]) -> bool {
    let is_bar_at = |at: usize| {
        BOX_BARS
            .iter()
            .any(|bar| line[at..].starts_with(bar.encode_utf8(&mut [0; 4]).as_bytes()))
    };
    line.contains(&b'|') || !line.is_ascii() && memchr_iter(BOX_LEAD, line).any(is_bar_at)
}

/// Whether a line can be a rule. With single dashes between spaces it is a row of empty cells.
pub fn is_rule(line: &[u8]) -> bool {
    is_ascii_rule(&in_ascii(line))
}

pub fn is_ascii_rule(line: &str) -> bool {
    let line = line.trim();
    let is_solid = || {
        !line.contains(' ')
            || ["--", "__", "==", "+"]
                .iter()
                .any(|stroke| line.contains(stroke))
    };
    line.chars()
        .all(|c| matches!(c, '-' | '_' | '=' | '+' | '|' | ':' | ' '))
        && line.contains(['-', '_', '='])
        && is_solid()
}

/// A line of a drawing.
struct Stroke {
    text: String,
    has_bars: bool,
    is_rule: bool,
}

/// All the cells of a drawing, as one row.
pub fn read<'a>(lines: &[&[u8]], size: Size, parser: Parser<'a>) -> Result<&'a [u8], Error> {
    let mut strokes = Vec::with_capacity(lines.len());
    for line in lines {
        let text = in_ascii(line);
        let stroke = Stroke {
            has_bars: text.contains('|'),
            is_rule: is_ascii_rule(&text),
            text,
        };
        if !stroke.has_bars && !stroke.is_rule && !is_blank(line) {
            let found = excerpt(&stroke.text);
            return Err(invalid(format!(
                "the drawing has the line {found}, which is neither a row nor a dividing line"
            )));
        }
        strokes.push(stroke);
    }

    let rows = find_rows(&strokes, size.rows)?;
    let is_framed = rows
        .iter()
        .any(|row| row.matches('|').count() == size.columns + 1);
    let mut cells = Vec::with_capacity(size.cells());
    for (index, &row) in rows.iter().enumerate() {
        let inside = row
            .trim()
            .strip_prefix('|')
            .and_then(|row| row.strip_suffix('|'));
        let row = inside.filter(|_| is_framed).unwrap_or(row);
        let before = cells.len();
        cells.extend(
            row.split('|')
                .map(|cell| Value::Text(cell.trim_matches([' ', '_']).as_bytes())),
        );
        let found = cells.len() - before;
        if found != size.columns {
            let number = index + 1;
            return Err(invalid(format!(
                "row {number} of the drawing has {found} cells, not {}",
                size.columns
            )));
        }
    }
    parser.join_cells(cells, |index| size.position(index))
}

/// If the lines with bars are as many as the rows, each is one. Otherwise the rules divide the rows.
fn find_rows(strokes: &[Stroke], wanted: usize) -> Result<Vec<&str>, Error> {
    let barred = barred_lines(strokes);
    if barred.len() == wanted {
        return Ok(barred);
    }
    // Where rules without bars divide the rows, `-|-|-` is a row.
    let inner = strokes.get(1..strokes.len() - 1).unwrap_or_default();
    let has_bare_rules = inner
        .iter()
        .any(|stroke| stroke.is_rule && !stroke.has_bars);
    let bands = strokes.split(|stroke| stroke.is_rule && !(has_bare_rules && stroke.has_bars));
    let rows: Vec<&str> = bands.flat_map(marked_lines).collect();

    let is_divided = strokes.iter().any(|stroke| stroke.is_rule);
    if is_divided && rows.len() == wanted {
        return Ok(rows);
    }
    let found = if is_divided {
        rows.len()
    } else {
        strokes.len()
    };
    Err(invalid(format!(
        "the drawing has {found} rows, not {wanted}"
    )))
}

fn barred_lines(strokes: &[Stroke]) -> Vec<&str> {
    strokes
        .iter()
        .filter(|stroke| stroke.has_bars)
        .map(|stroke| stroke.text.as_str())
        .collect()
}

/// The lines between two rules that have a mark, or the first if none has.
fn marked_lines(band: &[Stroke]) -> Vec<&str> {
    let mut lines = barred_lines(band);
    let is_marked = |line: &&str| line.contains(|c| !matches!(c, '|' | ' ' | '_'));
    if lines.iter().any(is_marked) {
        lines.retain(is_marked);
    } else {
        lines.truncate(1);
    }
    lines
}
