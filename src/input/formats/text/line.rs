//! What each line of a text file is.

use memchr::{memchr, memrchr};

use super::size_line::{StatedSize, is_numbers};
use crate::input::lines::{FENCE, is_blank, is_comment, line_at, lines, may_be_a_row, without_end};
use crate::input::{ReadOptions, width};

#[derive(Clone, Copy, PartialEq)]
pub enum Line<'a> {
    Empty,
    /// This many spaces, which may be a row or a blank line.
    Spaces(usize),
    /// A count or a size in a contest file.
    Separator(Option<StatedSize>),
    Comment,
    /// A line that is a comment or a row. Only the rows around it can tell which.
    CommentOrRow(&'a [u8]),
    Field {
        name: &'a str,
        value: &'a [u8],
    },
    Row(&'a [u8]),
}

impl Line<'_> {
    /// Whether the line ends a record, whatever is around it.
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Empty | Self::Separator(_))
    }
}

/// Lines of spaces that are all as wide.
#[derive(Clone, Copy, Default)]
pub struct SpaceRun {
    pub end: usize,
    /// The lines are rows, and not blank lines.
    pub is_rows: bool,
    /// The lines are an empty board if no more rows follow them.
    pub may_be_alone: bool,
}

#[derive(Clone, Copy)]
pub struct Classifier<'a> {
    pub options: &'a ReadOptions,
    pub is_contest: bool,
}

impl Classifier<'_> {
    #[inline(always)]
    pub fn classify(self, line: &[u8]) -> Line<'_> {
        if is_blank(line) {
            let can_be_a_row = !line.is_empty()
                && !self.options.syntax.has_number_cells()
                && line.iter().all(|&byte| byte == b' ');
            if can_be_a_row {
                Line::Spaces(line.len())
            } else {
                Line::Empty
            }
        } else if is_comment(line, self.options) {
            match line {
                _ if line.starts_with(FENCE) => Line::Empty,
                _ if may_be_a_row(line, self.options) => Line::CommentOrRow(line),
                _ => Line::Comment,
            }
        } else if self.is_contest && is_numbers(line) {
            Line::Separator(StatedSize::parse(line))
        } else if let Some((name, value)) = split_field(line)
            && !(self.options.has_axes && name.len() == 1)
        {
            Line::Field { name, value }
        } else {
            Line::Row(line)
        }
    }

    /// The line that ends at `end`, and where it starts. Before the first line there is an empty one.
    pub fn line_before(self, bytes: &[u8], end: usize) -> (Line<'_>, usize) {
        let start = memrchr(b'\n', &bytes[..end.saturating_sub(1)]).map_or(0, |at| at + 1);
        (self.classify(without_end(&bytes[start..end])), start)
    }

    /// The run that begins at `start`.
    pub fn run_of_spaces(self, bytes: &[u8], start: usize) -> SpaceRun {
        let (spaces, _) = line_at(bytes, start);
        let mut end = start;
        let mut count = 0;
        let below = loop {
            let (line, next) = line_at(bytes, end);
            if line != spaces {
                break self.classify(line);
            }
            end = next;
            count += 1;
        };
        let (above, _) = self.line_before(bytes, start);
        let has_row_beside = [above, below]
            .into_iter()
            .any(|line| self.lends_width(line, spaces.len()));
        let may_be_alone = count >= 2 && self.is_clear_above(bytes, start);
        let is_rows = has_row_beside || may_be_alone && self.is_clear_below(bytes, end);
        SpaceRun {
            end,
            is_rows,
            may_be_alone,
        }
    }

    /// Whether a line is a row that makes the spaces beside it a row too.
    fn lends_width(self, line: Line<'_>, spaces: usize) -> bool {
        let (Line::Row(row) | Line::CommentOrRow(row)) = line else {
            return false;
        };
        let cells = &self.options.cells;
        let row = cells.symbols().map_row(row);
        width(&row) == spaces && !cells.has_visible_empty(&row)
    }

    /// Whether a line is a comment, or a field that leaves room for rows in its record.
    fn is_remark(self, line: Line<'_>) -> bool {
        match line {
            Line::Comment | Line::CommentOrRow(_) => true,
            Line::Field { name, .. } => !self.options.names.keys_for(name).has_board_or_moves(),
            _ => false,
        }
    }

    /// Whether only remarks stand between a blank line and `start`. Spaces above a remark count as blank.
    fn is_clear_above(self, bytes: &[u8], start: usize) -> bool {
        let mut at = start;
        loop {
            match self.line_before(bytes, at) {
                (Line::Spaces(_), _) => return at < start,
                (line, earlier) if self.is_remark(line) => at = earlier,
                (line, _) => return line.is_gap(),
            }
        }
    }

    /// Whether only remarks stand between `end` and an empty line.
    fn is_clear_below(self, bytes: &[u8], end: usize) -> bool {
        let mut below = lines(&bytes[end..]).map(|line| self.classify(line));
        below
            .find(|&line| !self.is_remark(line))
            .is_none_or(Line::is_gap)
    }
}

/// Whether some of these blank lines are an empty board that has ended.
pub fn has_board_of_spaces(bytes: &[u8], options: &ReadOptions) -> bool {
    let classifier = Classifier {
        options,
        is_contest: false,
    };
    let mut at = 0;
    while at < bytes.len() {
        let (line, next) = line_at(bytes, at);
        if !matches!(classifier.classify(line), Line::Spaces(_)) {
            at = next;
            continue;
        }
        let run = classifier.run_of_spaces(bytes, at);
        if run.is_rows && lines(&bytes[run.end..]).any(<[u8]>::is_empty) {
            return true;
        }
        at = run.end;
    }
    false
}

/// The name and the value of a `key: value` line.
#[inline(always)]
pub fn split_field(line: &[u8]) -> Option<(&str, &[u8])> {
    // This spares most rows and moves the search. One test of a range has no branch on which cell it is.
    match line {
        [b'*'..=b'9', ..] => None,
        _ => find_field(line),
    }
}

fn find_field(line: &[u8]) -> Option<(&str, &[u8])> {
    let colon = memchr(b':', line)?;
    let name = str::from_utf8(&line[..colon]).ok()?.trim();
    let starts_as_a_name = name
        .trim_start_matches('_')
        .starts_with(char::is_alphabetic);
    if !starts_as_a_name || name.contains([',', ';', '\t', '|', '/', '"', '*']) {
        return None;
    }
    let value = &line[colon + 1..];
    Some((name, value.strip_prefix(b" ").unwrap_or(value)))
}
