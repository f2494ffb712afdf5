//! Boards drawn with a label for each row and column.

use std::ops::Range;

use super::drawing::{in_ascii, is_ascii_rule};
use crate::input::{Parser, invalid};
use crate::record::masks::{BLOCK, find_any, find_between};
use crate::record::{Axes, Axis, Record, Value, excerpt};
use crate::rules::{Error, Position};

/// The hint for a board that has labels. It is appended to an error's detail.
pub const AXES_HINT: &str = "; --axes drops the labels of rows and columns";

/// What may set a row's label off from its cells, besides a bar or a space.
const LABEL_ENDS: [char; 2] = [':', ')'];

struct Drawing {
    cells: Vec<Vec<String>>,
    axes: Axes,
}

impl<'a> Parser<'a> {
    /// Turns the lines of a drawing, which are in `record.rows`, into its axes and the rows inside them.
    pub(super) fn read_axes(self, record: &mut Record<'a>) -> Result<(), Error> {
        let rows = &mut record.rows;
        let Drawing { cells, axes } = read_drawing(rows).map_err(invalid)?;
        record.axes = Some(axes);
        rows.clear();
        for (row, cells) in cells.iter().enumerate() {
            rows.push(if self.syntax().has_number_cells() {
                let numbers = cells.iter().map(|cell| match cell.as_str() {
                    "" => ".",
                    number => number,
                });
                let row = numbers.collect::<Vec<_>>().join(" ");
                self.plain_row(self.arena.alloc_str(&row).as_bytes())
            } else {
                let cells = cells.iter().map(|cell| Value::Text(cell.as_bytes()));
                self.join_cells(cells, |column| Position::new(row, column))?
            });
        }
        Ok(())
    }
}

/// Fails if the lines are a drawing that needs `--axes`.
pub fn refuse_axes(lines: &[&[u8]]) -> Result<(), Error> {
    if lines.iter().any(|line| is_line_of_labels(line)) && read_drawing(lines).is_ok() {
        return Err(invalid(format!("the board is drawn with axes{AXES_HINT}")));
    }
    Ok(())
}

/// Whether a line is several column labels with gaps between them.
pub fn is_line_of_labels(line: &[u8]) -> bool {
    if !may_end_in_labels(line) {
        return false;
    }
    let line = in_ascii(line);
    let labels: Vec<&str> = words(&line).map(|span| &line[span]).collect();
    labels.len() > 1 && read_axis(&labels).is_some()
}

/// A mask of the bytes that a line of labels must have one of: a digit, or a letter other than `b`,
/// `o` and `x`, no two of which follow each other. A few signs between the letters are in the mask
/// too.
#[inline(always)]
pub fn label_bytes(block: &[u8; BLOCK]) -> u64 {
    find_between(block, b'0', b'z') & !find_any(block, *b"XOxob_")
}

/// Rules out nearly every row by its last few bytes.
fn may_end_in_labels(line: &[u8]) -> bool {
    const TWO_LABELS: usize = 64;
    let tail = &line[line.len().saturating_sub(TWO_LABELS)..];
    let is_drawn = |byte: &u8| matches!(byte, b' ' | b'\t' | b'|' | 0x80..);
    if !tail
        .iter()
        .rev()
        .all(|byte| byte.is_ascii_alphanumeric() || is_drawn(byte))
    {
        return false;
    }
    let mut word_ends = tail.rsplit(is_drawn).filter_map(<[u8]>::last);
    match (word_ends.next(), word_ends.next()) {
        (Some(last), Some(&before)) => last.is_ascii_digit() || last.abs_diff(before) == 1,
        _ => false,
    }
}

fn read_drawing(lines: &[&[u8]]) -> Result<Drawing, String> {
    let mut lines: Vec<String> = lines.iter().map(|line| in_ascii(line)).collect();
    lines.retain(|line| !line.trim().is_empty() && !is_ascii_rule(line));
    let no_labels = || {
        "--axes needs a line of column labels, such as 0 1 2 or a b c, above or below the rows"
            .to_owned()
    };
    let [first, middle @ .., last] = &lines[..] else {
        return Err(no_labels());
    };
    // A row of counts can look like labels, so each place for them is tried.
    let is_twice = first.trim() == last.trim() && !middle.is_empty();
    let places = [
        (first, middle),
        (first, &lines[1..]),
        (last, &lines[..lines.len() - 1]),
    ];
    let mut fault = None;
    for (labels, rows) in places.into_iter().skip(usize::from(!is_twice)) {
        match column_places(labels).map(|(places, axis)| read_rows(rows, &places, axis)) {
            Some(Ok(drawing)) => return Ok(drawing),
            Some(Err(detail)) => fault = fault.or(Some(detail)),
            None => {}
        }
    }
    Err(fault.unwrap_or_else(no_labels))
}

/// Where each label is, if the line is nothing but labels.
fn column_places(line: &str) -> Option<(Vec<Range<usize>>, Axis)> {
    let mut places: Vec<Range<usize>> = words(line).collect();
    if let [only] = &places[..] {
        places = only.clone().map(|at| at..at + 1).collect();
    }
    let labels = places.iter().map(|place| line.get(place.clone()));
    let labels: Vec<&str> = labels.collect::<Option<_>>()?;
    Some((places, read_axis(&labels)?))
}

fn read_rows(
    rows: &[String],
    columns: &[Range<usize>],
    column_axis: Axis,
) -> Result<Drawing, String> {
    let mut labels = Vec::new();
    let mut grid = Vec::new();
    let has_closing_labels = rows.iter().all(|row| without_closing_label(row).is_some())
        && rows
            .iter()
            .any(|row| words(row).count() == columns.len() + 2);
    for row in rows {
        let row = without_closing_label(row)
            .filter(|_| has_closing_labels)
            .unwrap_or(row);
        let not_a_row = || {
            let (found, count) = (excerpt(row), columns.len());
            format!("{found} is not a label and a cell for each of the {count} columns")
        };
        let label = words(row).next().ok_or_else(not_a_row)?;
        let name = row[label.clone()].trim_end_matches(LABEL_ENDS);
        let cells = counted_cells(&row[label.end..], columns.len())
            .or_else(|| aligned_cells(row, label.end, columns));
        grid.push(cells.ok_or_else(not_a_row)?);
        labels.push(name);
    }
    let Some(row_axis) = read_axis(&labels) else {
        let found = excerpt(&labels.join(" "));
        return Err(format!(
            "the rows begin with {found}, not with labels in order"
        ));
    };
    let axes = Axes {
        rows: row_axis,
        columns: column_axis,
    };
    Ok(Drawing { cells: grid, axes })
}

/// The rest of a row that ends with the word that it begins with.
fn without_closing_label(row: &str) -> Option<&str> {
    let mut words = words(row);
    let (first, last) = (words.next()?, words.last()?);
    (row[first] == row[last.clone()]).then(|| &row[..last.start])
}

/// The cells after a label, if bars or gaps divide them into `count`, or each is one character.
fn counted_cells(text: &str, count: usize) -> Option<Vec<String>> {
    let text = text.trim_start().trim_start_matches(':').trim();
    let text = text.strip_prefix('|').unwrap_or(text);
    let fit = |mut cells: Vec<&str>| {
        // A frame may close the row.
        if cells.len() == count + 1 && cells[count].is_empty() {
            cells.pop();
        }
        (cells.len() == count).then(|| cells.into_iter().map(String::from).collect())
    };
    let between_bars: Vec<&str> = text.split('|').map(str::trim).collect();
    if between_bars.len() > 2 {
        return fit(between_bars).filter(|cells: &Vec<String>| !cells.concat().contains(' '));
    }
    let words: Vec<&str> = words(text).map(|span| &text[span]).collect();
    match words[..] {
        [only] => fit(only.split_inclusive(|_| true).collect()),
        _ => fit(words),
    }
}

/// What stands under each label, in a row whose empty cells are spaces. Nothing may stand elsewhere.
fn aligned_cells(row: &str, label_end: usize, columns: &[Range<usize>]) -> Option<Vec<String>> {
    if columns[0].start < label_end {
        return None;
    }
    let mut cells = vec![String::new(); columns.len()];
    let marks = row.chars().enumerate().skip(label_end);
    for (at, mark) in marks.filter(|(_, mark)| !is_gap(*mark)) {
        let index = columns.partition_point(|column| column.end <= at);
        columns.get(index).filter(|column| column.contains(&at))?;
        cells[index].push(mark);
    }
    Some(cells)
}

fn is_gap(character: char) -> bool {
    matches!(character, ' ' | '|')
}

/// Where the text between the gaps is.
fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let spans = line.split(is_gap).map(move |word| {
        let span = start..start + word.len();
        start = span.end + 1;
        span
    });
    spans.filter(|span| !span.is_empty())
}

/// The axis of labels that count up or down by one. Labels of one digit may start again after 9.
fn read_axis(labels: &[&str]) -> Option<Axis> {
    let has_letters = letter(labels.first()?).is_some();
    let read = |label: &&str| {
        if has_letters {
            letter(label)
        } else {
            number(label)
        }
    };
    let mut numbers: Vec<u32> = labels.iter().map(read).collect::<Option<_>>()?;
    let count_up = |numbers: &[u32]| {
        numbers.is_sorted_by(|&a, &b| b.checked_sub(a) == Some(1) || (a, b) == (9, 0))
    };
    let is_reversed = !count_up(&numbers);
    if is_reversed {
        numbers.reverse();
    }
    count_up(&numbers).then_some(Axis {
        has_letters,
        lowest: numbers[0].into(),
        length: numbers.len(),
        is_reversed,
    })
}

/// 1 for the label `a`, 2 for `b` and so on.
fn letter(label: &str) -> Option<u32> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
        }
        _ => None,
    }
}

/// The number of a label such as `3` or `col3`.
fn number(label: &str) -> Option<u32> {
    let digits = label.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    digits.parse().ok()
}
