//! What each line of a text file is, and so where its records end.

use gridbatch::Error;
use memchr::{memchr, memrchr};

use crate::input::Reading;
use crate::input::board::{invalid, width};
use crate::input::cursor::{line_at, without_end};
use crate::input::formats::lines::{is_comment, is_skipped, lines};
use crate::model::Game;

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
            let can_be_a_row =
                !line.is_empty() && self.reading.game != Game::Minefield && line.iter().all(|&byte| byte == b' ');
            if can_be_a_row { Line::Spaces(line.len()) } else { Line::Empty }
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

    /// Where the lines of spaces that are as wide as the one at `start` end, and whether they are rows.
    pub fn run_of_spaces(self, bytes: &[u8], start: usize) -> (usize, bool) {
        let spaces = line_at(bytes, start).0;
        let (mut end, mut count) = (start, 0);
        while let (line, next) = line_at(bytes, end)
            && line == spaces
        {
            (end, count) = (next, count + 1);
        }
        let (above, below) = (self.line_before(bytes, start).0, self.line(line_at(bytes, end).0));
        let lends_its_width = |line: Line<'_>| {
            let Line::Row(row) = line else { return false };
            let row = self.reading.symbols.row(row);
            width(&row) == spaces.len() && !self.reading.has_visible_empty(&row)
        };
        let is_alone =
            !matches!(above, Line::Row(_) | Line::Spaces(_)) && matches!(below, Line::Empty | Line::Separator);
        (end, lends_its_width(above) || lends_its_width(below) || count >= 2 && is_alone)
    }
}

/// The name and the value of a `key: value` line.
pub fn field(line: &[u8]) -> Option<(&str, &[u8])> {
    let colon = memchr(b':', line)?;
    let name = str::from_utf8(&line[..colon]).ok()?.trim();
    let is_name = name.trim_start_matches('_').starts_with(char::is_alphabetic)
        && !name.contains([',', ';', '\t', '|', '/', '"', '*']);
    let value = &line[colon + 1..];
    is_name.then(|| (name, value.strip_prefix(b" ").unwrap_or(value)))
}

/// Whether a line holds only one or two whole numbers.
fn is_numbers(line: &[u8]) -> bool {
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    line.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace()) && matches!(words.count(), 1 | 2)
}

/// Finds places to cut that leave every line what it was.
pub struct Ends {
    /// The first line, if it makes this a contest file.
    contest_line: Option<u64>,
    has_records: bool,
}

impl Ends {
    /// `None` asks for more lines.
    pub fn new(top: &[u8], is_all: bool, reading: &Reading) -> Option<Self> {
        let first = lines(top).zip(1..).find(|(line, _)| !is_skipped(line, reading));
        let can_be_contest = reading.game != Game::Minefield && !reading.symbols.maps_a_digit();
        let contest_line = first.filter(|(line, _)| can_be_contest && is_numbers(line)).map(|(_, number)| number);
        (first.is_some() || is_all).then_some(Self { contest_line, has_records: contest_line.is_none() })
    }

    pub fn is_contest(&self) -> bool {
        self.contest_line.is_some()
    }

    /// A cut that the last line of `bytes` makes safe.
    pub fn cut(&self, bytes: &[u8], reading: &Reading) -> Option<usize> {
        let layout = Layout { reading, contest: self.is_contest() };
        let end = match layout.line_before(bytes, bytes.len()) {
            (Line::Empty | Line::Separator, _) => return Some(bytes.len()),
            (Line::Spaces(_), _) => return None,
            (_, start) => start,
        };
        // The line shows whether the spaces above it are blank.
        let (spaces @ Line::Spaces(_), mut start) = layout.line_before(bytes, end) else { return None };
        let above = loop {
            match layout.line_before(bytes, start) {
                (line, earlier) if line == spaces => start = earlier,
                (line, _) => break line,
            }
        };
        // They go with the side on which they cannot seem to stand alone.
        let cut = if matches!(above, Line::Spaces(_)) { end } else { start };
        (cut > 0 && !layout.run_of_spaces(bytes, start).1).then_some(cut)
    }

    pub fn pass(&mut self, bytes: &[u8], reading: &Reading) {
        let layout = Layout { reading, contest: true };
        self.has_records =
            self.has_records || lines(bytes).any(|line| matches!(layout.line(line), Line::Row(_) | Line::Field(..)));
    }

    /// Boards written in digits look like a contest file without any.
    pub fn refusal(&mut self, rest: &[u8], reading: &Reading) -> Option<(u64, Error)> {
        self.pass(rest, reading);
        let detail = "the file holds only numbers; if they are cells, --symbols maps them, as in --symbols 1=*,0=.";
        self.contest_line.filter(|_| !self.has_records).map(|line| (line, invalid(detail.into())))
    }
}
