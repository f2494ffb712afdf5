//! What each line of a text file is, and so where its records end.

use gridbatch::Error;
use memchr::{memchr, memrchr};

use crate::input::Reading;
use crate::input::board::{invalid, width};
use crate::input::cursor::{line_at, without_end};
use crate::input::formats::lines::{is_comment, is_skipped, lines};
use crate::input::formats::{Top, Which};
use crate::model::{Game, Key};

#[derive(Clone, Copy, PartialEq)]
pub enum Line<'a> {
    Empty,
    /// So many spaces, which may be a row or a blank line.
    Spaces(usize),
    /// A count or a size in a contest file.
    Separator,
    Comment,
    Field(&'a str, &'a [u8]),
    Row(&'a [u8]),
}

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub reading: &'a Reading,
    pub contest: bool,
}

impl Layout<'_> {
    pub fn line(self, line: &[u8]) -> Line<'_> {
        if line.trim_ascii_start().is_empty() {
            let can_be_a_row = !line.is_empty()
                && self.reading.game != Game::Minefield
                && line.iter().all(|&byte| byte == b' ');
            if can_be_a_row {
                Line::Spaces(line.len())
            } else {
                Line::Empty
            }
        } else if is_comment(line, self.reading) {
            Line::Comment
        } else if self.contest && is_numbers(line) {
            Line::Separator
        } else {
            field(line).map_or(Line::Row(line), |(name, value)| Line::Field(name, value))
        }
    }

    /// The line that ends at `end`, and where it starts. Before the first line there is an empty one.
    fn line_before(self, bytes: &[u8], end: usize) -> (Line<'_>, usize) {
        let start = memrchr(b'\n', &bytes[..end.saturating_sub(1)]).map_or(0, |at| at + 1);
        (self.line(without_end(&bytes[start..end])), start)
    }

    /// The lines of spaces, all as wide, that begin at `start`.
    pub fn run_of_spaces(self, bytes: &[u8], start: usize) -> SpaceRun {
        let spaces = line_at(bytes, start).0;
        let mut end = start;
        let mut count = 0;
        while let (line, next) = line_at(bytes, end)
            && line == spaces
        {
            end = next;
            count += 1;
        }
        let neighbours = [
            self.line_before(bytes, start).0,
            self.line(line_at(bytes, end).0),
        ];
        let has_row_beside = neighbours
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
        let Line::Row(row) = line else { return false };
        let row = self.reading.symbols.row(row);
        width(&row) == spaces && !self.reading.has_visible_empty(&row)
    }

    /// Whether a line is a comment, or a field that leaves room for rows in its record.
    fn is_remark(self, line: Line<'_>) -> bool {
        match line {
            Line::Comment => true,
            Line::Field(name, _) => !self
                .reading
                .names
                .loose(name)
                .keys
                .iter()
                .any(|key| matches!(key, Key::Board | Key::Moves)),
            _ => false,
        }
    }

    /// Whether only remarks stand between a blank line and `start`. Spaces above a remark count as blank.
    fn is_clear_above(self, bytes: &[u8], start: usize) -> bool {
        let mut at = start;
        loop {
            match self.line_before(bytes, at) {
                (Line::Empty | Line::Separator, _) => return true,
                (Line::Spaces(_), _) => return at < start,
                (line, earlier) if self.is_remark(line) => at = earlier,
                _ => return false,
            }
        }
    }

    /// Whether only remarks stand between `end` and an empty line.
    fn is_clear_below(self, bytes: &[u8], end: usize) -> bool {
        let mut below = lines(&bytes[end..]).map(|line| self.line(line));
        matches!(
            below.find(|&line| !self.is_remark(line)),
            None | Some(Line::Empty | Line::Separator)
        )
    }
}

#[derive(Clone, Copy, Default)]
pub struct SpaceRun {
    pub end: usize,
    /// They are rows, and not blank lines.
    pub is_rows: bool,
    /// They are an empty board if no more rows follow them.
    may_be_alone: bool,
}

/// Whether some of these blank lines are an empty board that has ended.
pub fn has_board_of_spaces(bytes: &[u8], reading: &Reading) -> bool {
    let layout = Layout {
        reading,
        contest: false,
    };
    let mut at = 0;
    while at < bytes.len() {
        let (line, next) = line_at(bytes, at);
        if !matches!(layout.line(line), Line::Spaces(_)) {
            at = next;
            continue;
        }
        let run = layout.run_of_spaces(bytes, at);
        if run.is_rows && lines(&bytes[run.end..]).any(<[u8]>::is_empty) {
            return true;
        }
        at = run.end;
    }
    false
}

/// The name and the value of a `key: value` line.
pub fn field(line: &[u8]) -> Option<(&str, &[u8])> {
    let colon = memchr(b':', line)?;
    let name = str::from_utf8(&line[..colon]).ok()?.trim();
    let is_name = name
        .trim_start_matches('_')
        .starts_with(char::is_alphabetic)
        && !name.contains([',', ';', '\t', '|', '/', '"', '*']);
    let value = &line[colon + 1..];
    is_name.then(|| (name, value.strip_prefix(b" ").unwrap_or(value)))
}

/// Whether a line holds only one or two whole numbers.
fn is_numbers(line: &[u8]) -> bool {
    let words = line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    line.iter()
        .all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
        && matches!(words.count(), 1 | 2)
}

/// The bytes in the comments at the start, which belong to no record.
fn leading_comments(bytes: &[u8], reading: &Reading) -> Option<usize> {
    let is_whole_comment =
        |line: &&[u8]| line.ends_with(b"\n") && is_comment(without_end(line), reading);
    if !bytes.starts_with(b"#") {
        return None;
    }
    let length = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .take_while(is_whole_comment)
        .map(<[u8]>::len)
        .sum();
    (length > 0).then_some(length)
}

/// A character in UTF-8.
const MAX_CELL_BYTES: usize = 4;

pub struct Cut {
    pub at: usize,
    /// The start of the first line that must be whole for the cut to be right.
    evidence: usize,
}

/// Finds places to cut that leave every line what it was.
pub struct Ends {
    /// The first line, if it makes this a contest file.
    contest_line: Option<u64>,
    has_records: bool,
}

impl Ends {
    pub fn new(top: Top<'_>, reading: &Reading) -> Self {
        let first = lines(top.bytes)
            .zip(top.first_line..)
            .find(|(line, _)| !is_skipped(line, reading));
        let can_be_contest = reading.game != Game::Minefield && !reading.symbols.maps_a_digit();
        let contest_line = first
            .filter(|(line, _)| can_be_contest && is_numbers(line))
            .map(|(_, number)| number);
        Self {
            contest_line,
            has_records: contest_line.is_none(),
        }
    }

    pub fn is_contest(&self) -> bool {
        self.contest_line.is_some()
    }

    /// [`Which::First`] looks for the end of a record whose start has been dropped, in the middle of a line.
    pub fn find(
        &self,
        bytes: &[u8],
        from: usize,
        which: Which,
        reading: &Reading,
    ) -> Option<usize> {
        let layout = Layout {
            reading,
            contest: self.is_contest(),
        };
        let cut = |end: usize| {
            let cut = match layout.line_before(bytes, end) {
                (Line::Empty | Line::Separator, start) => Cut {
                    at: end,
                    evidence: start,
                },
                _ => self.cut_below_spaces(&bytes[..end], reading)?,
            };
            (which == Which::Last || cut.evidence > 0).then_some(cut.at)
        };
        let found = which.among_lines(bytes, from, cut);
        if which == Which::First {
            found
        } else {
            found.or_else(|| leading_comments(bytes, reading))
        }
    }

    /// The cut above the last line of `bytes`, if that line shows that the spaces above it are blank.
    pub fn cut_below_spaces(&self, bytes: &[u8], reading: &Reading) -> Option<Cut> {
        let layout = Layout {
            reading,
            contest: self.is_contest(),
        };
        let (last, end) = layout.line_before(bytes, bytes.len());
        let (spaces @ Line::Spaces(width), mut start) = layout.line_before(bytes, end) else {
            return None;
        };
        if matches!(last, Line::Spaces(_)) {
            return None;
        }
        let mut above = layout.line_before(bytes, start);
        while above.0 == spaces {
            start = above.1;
            above = layout.line_before(bytes, start);
        }
        let run = layout.run_of_spaces(bytes, start);
        // A row that is too wide to lend its width is so, too, if its start is missing.
        let is_too_wide = matches!(above.0, Line::Row(row) if row.len() > MAX_CELL_BYTES * width);
        let evidence = if is_too_wide { start } else { above.1 };
        (!run.is_rows && !run.may_be_alone).then_some(Cut { at: end, evidence })
    }

    pub fn pass(&mut self, bytes: &[u8], reading: &Reading) {
        let layout = Layout {
            reading,
            contest: true,
        };
        self.has_records = self.has_records
            || lines(bytes).any(|line| matches!(layout.line(line), Line::Row(_) | Line::Field(..)));
    }

    /// Boards written in digits look like a contest file without any.
    pub fn refusal(&mut self, rest: &[u8], reading: &Reading) -> Option<(u64, Error)> {
        self.pass(rest, reading);
        let detail = "the file holds only numbers; if they are cells, --symbols maps them, as in --symbols 1=*,0=.";
        self.contest_line
            .filter(|_| !self.has_records)
            .map(|line| (line, invalid(detail.into())))
    }
}
