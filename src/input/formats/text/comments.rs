//! Lines such as `# 1 0`, which are comments unless they fit among the rows.

use crate::input::lines::{count_spaced_cells, is_comment, may_be_a_row};
use crate::input::{ReadOptions, invalid, width};
use crate::record::excerpt;
use crate::rules::{Error, Size};

/// The lines of one record that could be comments or rows.
#[derive(Default)]
pub struct DoubtfulLines<'a> {
    /// The lines, each with its number.
    lines: Vec<(&'a [u8], u64)>,
}

impl<'a> DoubtfulLines<'a> {
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn push(&mut self, text: &'a [u8], number: u64) {
        self.lines.push((text, number));
    }

    /// The number of the first that is a row among these others, and the error for it.
    #[inline]
    pub fn find_row(&self, rows: &[&[u8]], options: &ReadOptions) -> Option<(u64, Error)> {
        let size = options.syntax.size;
        let &(text, number) = match (rows, &self.lines[..]) {
            (_, []) => None,
            ([], _) if options.syntax.has_moves_beside_board() => None,
            ([], [only]) => Some(only).filter(|(text, _)| is_row_alone(text, options)),
            ([], lines) if size.is_some_and(|size| lines.len() < size.rows) => None,
            ([], lines) => {
                let mut pairs = lines.array_windows();
                let pair = pairs.find(|[(upper, above), (lower, below)]| {
                    above + 1 == *below && fits(upper, &[lower], options)
                });
                pair.map(|[upper, _]| upper)
            }
            // A board of a fixed size shows by itself that it has lost a row.
            _ if size.is_some() => None,
            (_, lines) => lines.iter().find(|(text, _)| fits(text, rows, options)),
        }?;
        let found = excerpt(&String::from_utf8_lossy(text));
        let detail = format!(
            "line {number}, {found}, may be a row and not a comment; --symbols '#=CELL' says which \
             cell # is, and // starts a comment that is never a row"
        );
        Some((number, invalid(detail)))
    }
}

/// Whether a line that starts as a comment is a board in one string.
pub fn is_board_behind_comment_mark(line: &[u8], options: &ReadOptions) -> bool {
    if !is_comment(line, options) || !may_be_a_row(line, options) {
        return false;
    }
    match line.split(|&byte| byte == b'/').collect::<Vec<_>>()[..] {
        [first, second, ..] => width(first) == width(second),
        _ => is_row_alone(line, options),
    }
}

/// `# 1` numbers the record below it, and `# ****` is a rule.
fn is_row_alone(line: &[u8], options: &ReadOptions) -> bool {
    let row = options.cells.symbols().map_row(line);
    let is_heading = row["#".len()..].trim_ascii().iter().all(u8::is_ascii_digit);
    let is_whole = |size: Size| size.cells() == count_spaced_cells(&row);
    is_spaced(&row) && !is_heading && options.syntax.size.is_none_or(is_whole)
}

/// Whether a line has its cells where the first of some rows has them.
fn fits(line: &[u8], rows: &[&[u8]], options: &ReadOptions) -> bool {
    let cells = &options.cells;
    let line = cells.symbols().map_row(line);
    let row = cells.symbols().map_row(rows[0]);
    if is_spaced(&line) && spaces(&line) == spaces(&row) {
        return true;
    }
    // Otherwise its space is a cell. Beside counts that is so only if the rows have such cells too.
    let has_space = |row: &[u8]| row.contains(&b' ') && !row.starts_with(b"# ");
    let may_have_spaces = !options.syntax.has_digits()
        || has_space(&row)
        || rows.get(1).is_some_and(|second| has_space(second));
    may_have_spaces
        && width(&line) == width(&row)
        && !cells.has_visible_empty(&line)
        && !cells.has_visible_empty(&row)
}

/// For each character up to the last cell, whether it is a space.
fn spaces(row: &[u8]) -> Vec<bool> {
    let text = String::from_utf8_lossy(row.trim_ascii_end());
    text.chars().map(|cell| cell == ' ').collect()
}

fn is_spaced(row: &[u8]) -> bool {
    spaces(row)
        .array_windows()
        .all(|&[left, right]| left || right)
}
