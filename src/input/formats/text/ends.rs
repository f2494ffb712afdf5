//! Places to cut a text file that leave every line what it was.

use super::headings::beyond_headings;
use super::line::{Classifier, Line};
use super::size_line::is_numbers;
use crate::input::lines::{WhichEnd, is_skipped, line_at, lines, without_end};
use crate::input::{ReadOptions, Top, invalid};
use crate::rules::Error;

pub struct Cut {
    pub at: usize,
    /// The start of the first line that must be whole for the cut to be right.
    evidence: usize,
}

pub struct Ends {
    /// The first line, if it makes this a contest file.
    contest_line: Option<u64>,
    has_records: bool,
}

impl Ends {
    pub fn new(top: Top<'_>, options: &ReadOptions) -> Self {
        let has_numbers = options.syntax.has_digits()
            || options.has_axes
            || options.names.wants_only_moves()
            || options.cells.symbols().maps_a_digit();
        let mut numbered = lines(top.bytes).zip(top.first_line..);
        let contest_line = match numbered.find(|(line, _)| !is_skipped(line, options)) {
            Some((line, number)) if !has_numbers && is_numbers(line) => Some(number),
            _ => None,
        };
        Self {
            contest_line,
            has_records: contest_line.is_none(),
        }
    }

    pub fn is_contest(&self) -> bool {
        self.contest_line.is_some()
    }

    fn classifier<'a>(&self, options: &'a ReadOptions) -> Classifier<'a> {
        Classifier {
            options,
            is_contest: self.is_contest(),
        }
    }

    /// For [`WhichEnd::First`] the bytes start in the middle of a line, so that line does not count.
    pub fn find(
        &self,
        bytes: &[u8],
        from: usize,
        which: WhichEnd,
        options: &ReadOptions,
    ) -> Option<usize> {
        let cut_at = |end: usize| {
            let cut = match self.classifier(options).line_before(bytes, end) {
                // A size belongs to the record below it.
                (Line::Separator(_), 0) => return None,
                (Line::Separator(_), start) => Cut {
                    at: start,
                    evidence: start,
                },
                (Line::Empty, start) => Cut {
                    at: end,
                    evidence: start,
                },
                _ => self.cut_below_spaces(&bytes[..end], options)?,
            };
            (which == WhichEnd::Last || cut.evidence > 0).then_some(cut.at)
        };
        match which.among_lines(bytes, from, cut_at) {
            None if which == WhichEnd::Last => self.leading_comments(bytes, options),
            found => found,
        }
    }

    /// The bytes in the comments at the start, which belong to no record.
    fn leading_comments(&self, bytes: &[u8], options: &ReadOptions) -> Option<usize> {
        // This spares a long first row the search for its end.
        if !matches!(bytes, [b'#' | b'/', ..]) {
            return None;
        }
        let classifier = self.classifier(options);
        let is_whole_comment = |line: &&[u8]| {
            line.ends_with(b"\n") && classifier.classify(without_end(line)) == Line::Comment
        };
        let comments = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .take_while(is_whole_comment);
        let length = comments.map(<[u8]>::len).sum();
        Some(beyond_headings(&bytes[..length])).filter(|&length| length > 0)
    }

    pub fn record_start(&self, bytes: &[u8], options: &ReadOptions) -> usize {
        let (first, next) = line_at(bytes, 0);
        match self.classifier(options).classify(first) {
            Line::Separator(_) => next,
            _ => 0,
        }
    }

    /// The cut above the last line of `bytes`, if that line shows that the spaces above it are blank.
    pub fn cut_below_spaces(&self, bytes: &[u8], options: &ReadOptions) -> Option<Cut> {
        let classifier = self.classifier(options);
        let (last, run_end) = classifier.line_before(bytes, bytes.len());
        let (spaces @ Line::Spaces(width), mut run_start) = classifier.line_before(bytes, run_end)
        else {
            return None;
        };
        if matches!(last, Line::Spaces(_)) {
            return None;
        }
        let (above, above_start) = loop {
            match classifier.line_before(bytes, run_start) {
                (line, start) if line == spaces => run_start = start,
                other => break other,
            }
        };
        let run = classifier.run_of_spaces(bytes, run_start);
        if run.is_rows || run.may_be_alone {
            return None;
        }
        // A row that is too wide to lend its width is so, too, if its start is missing.
        let is_too_wide =
            matches!(above, Line::Row(row) if row.len() > char::MAX.len_utf8() * width);
        let evidence = if is_too_wide { run_start } else { above_start };
        Some(Cut {
            at: run_end,
            evidence,
        })
    }

    pub fn pass(&mut self, bytes: &[u8], options: &ReadOptions) {
        let classifier = self.classifier(options);
        let is_in_record =
            |line: &[u8]| matches!(classifier.classify(line), Line::Row(_) | Line::Field { .. });
        self.has_records = self.has_records || lines(bytes).any(is_in_record);
    }

    /// Boards written in digits look like a contest file without any.
    pub fn fault_at_end(&mut self, rest: &[u8], options: &ReadOptions) -> Option<(u64, Error)> {
        self.pass(rest, options);
        let line = self.contest_line.filter(|_| !self.has_records)?;
        let detail = "the file holds only numbers; if they are cells, --symbols maps them, as in --symbols 1=*,0=.";
        Some((line, invalid(detail.into())))
    }
}
