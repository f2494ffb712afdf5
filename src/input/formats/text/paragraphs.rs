//! The lines of a chunk of text, from one gap to the next.

use std::ops::Range;

use super::line::{Classifier, Line, SpaceRun};
use super::size_line::{PuzzleEnds, StatedSize};
use crate::input::lines::line_at;
use crate::input::{Boundary, Cursor};
use crate::record::masks::{Positions, find_any};
use crate::rules::Error;

pub struct Paragraphs<'a> {
    pub cursor: Cursor<'a>,
    pub classifier: Classifier<'a>,
    /// Where the last paragraph began.
    pub start: usize,
    /// The last run of lines of spaces.
    spaces: SpaceRun,
    /// The last line was a gap, so nothing above it bears on what follows.
    is_after_gap: bool,
    /// What that gap has said of the next record.
    next_size: Option<StatedSize>,
}

/// Where a line or a paragraph is.
#[derive(Clone)]
pub struct LineSpan {
    /// The bytes in the chunk, with the line end.
    pub span: Range<usize>,
    pub line: u64,
}

impl<'a> Paragraphs<'a> {
    pub fn new(cursor: Cursor<'a>, is_contest: bool) -> Self {
        Self {
            classifier: Classifier {
                options: cursor.parser.options,
                is_contest,
            },
            cursor,
            start: 0,
            spaces: SpaceRun::default(),
            is_after_gap: true,
            next_size: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.cursor.is_done() && self.next_size.is_none()
    }

    pub fn boundary(&self) -> Option<Boundary> {
        self.is_after_gap.then_some(match self.next_size {
            Some(StatedSize(numbers)) => Boundary::BelowSize(numbers),
            None => Boundary::Record,
        })
    }

    /// The size that is stated for the next paragraph. One above an empty line heads nothing.
    pub fn stated_size(&self) -> Option<StatedSize> {
        let is_empty_line =
            || !self.cursor.is_done() && line_at(self.cursor.text, self.cursor.at).0.is_empty();
        self.next_size.filter(|_| !is_empty_line())
    }

    /// Steps over the lines up to a gap, and gives them to `take`. Says where those below the
    /// comments at their top are, if there are any.
    pub fn walk(&mut self, mut take: impl FnMut(Line<'a>, LineSpan)) -> Option<LineSpan> {
        let mut found: Option<LineSpan> = None;
        let mut puzzles = PuzzleEnds::default();
        self.start = self.cursor.at;
        self.next_size = None;
        self.is_after_gap = false;
        while !self.cursor.is_done() {
            let (line, place) = self.next_line();
            match line {
                Line::Empty => break,
                Line::Separator(size) => {
                    self.next_size = size;
                    break;
                }
                Line::Row(row) if let Some(size) = puzzles.find(row, self.classifier.options) => {
                    if size.has_cells() {
                        self.cursor.at = place.span.start;
                        self.cursor.line = place.line;
                    }
                    break;
                }
                Line::Comment | Line::CommentOrRow(_) if found.is_none() => {}
                _ => found.get_or_insert(place.clone()).span.end = place.span.end,
            }
            take(line, place);
        }
        found
    }

    /// A quick [`Self::walk`] for a paragraph that is nothing but rows of `*`, `.`, `X` and `O` above
    /// an empty line. It appends them to `rows`, which must be empty.
    #[inline]
    pub fn take_bare_rows(&mut self, rows: &mut Vec<&'a [u8]>) -> Option<LineSpan> {
        let Cursor {
            padded,
            at: first,
            line,
            ..
        } = self.cursor;
        let mut start = first;
        for end in Positions::new(padded, first, |block| !find_any(block, *b"*.XO")) {
            if padded[end] != b'\n' || end == first {
                break;
            }
            if end == start {
                (self.start, self.next_size, self.is_after_gap) = (first, None, true);
                self.cursor.at = end + 1;
                self.cursor.line += rows.len() as u64 + 1;
                let span = first..end;
                return Some(LineSpan { span, line });
            }
            rows.push(&padded[start..end]);
            start = end + 1;
        }
        rows.clear();
        None
    }

    /// Steps over the next paragraph if it is past the limit, and gives its line and the error.
    pub fn skip_oversize(&mut self) -> Option<(u64, Error)> {
        if !self.cursor.may_exceed_limit {
            return None;
        }
        let Cursor { at, line, .. } = self.cursor;
        let spaces = self.spaces;
        if let Some(place) = self.walk(|_, _| {})
            && let Err(error) = self.cursor.check_size(&self.cursor.text[place.span])
        {
            return Some((place.line, error));
        }
        self.cursor.at = at;
        self.cursor.line = line;
        self.spaces = spaces;
        None
    }

    /// Steps over a line. A line of spaces comes as the row or the empty line that it is.
    #[inline(always)]
    fn next_line(&mut self) -> (Line<'a>, LineSpan) {
        let Cursor {
            at: start,
            line: number,
            ..
        } = self.cursor;
        let text = self.cursor.take_line();
        let mut line = self.classifier.classify(text);
        self.is_after_gap = line.is_gap();
        if matches!(line, Line::Spaces(_)) {
            if start >= self.spaces.end {
                self.spaces = self.classifier.run_of_spaces(self.cursor.text, start);
            }
            line = if self.spaces.is_rows {
                Line::Row(text)
            } else {
                Line::Empty
            };
        }
        let place = LineSpan {
            span: start..self.cursor.at,
            line: number,
        };
        (line, place)
    }
}
