//! What the games whose boards are rows of characters share.

use std::iter::once;
use std::ops::Range;

use anstyle::Style;

use crate::record::{FAINT, Palette, Record, TextGrid};
use crate::rules::{Dice, Position, Size};

/// The most rows and columns that are drawn.
pub const MAX_DRAWN: usize = 64;

/// The rows for people, with a space before each cell.
pub fn draw(grid: &TextGrid) -> Vec<String> {
    if grid.has_no_cells() {
        return vec![format!("(no cells; rows: {})", grid.rows().count())];
    }
    let draw_row = |row: &[u8]| {
        row.iter()
            .take(MAX_DRAWN)
            .flat_map(|&cell| [' ', char::from(cell)])
            .collect()
    };
    grid.rows().take(MAX_DRAWN).map(draw_row).collect()
}

/// What a drawing shows for a cell.
#[derive(Clone, Copy)]
pub enum Label {
    Sign(&'static str),
    Number(usize),
    Percent(usize),
}

impl Label {
    /// Appends the label, aligned right in `width` characters. `format!` would take ten times as
    /// long.
    fn push_to(self, line: &mut String, width: usize) {
        let mut digits = itoa::Buffer::new();
        let (text, unit) = match self {
            Self::Sign(sign) => (sign, ""),
            Self::Number(number) => (digits.format(number), ""),
            Self::Percent(number) => (digits.format(number), "%"),
        };
        for _ in text.len() + unit.len()..width {
            line.push(' ');
        }
        line.extend(text.chars().chain(unit.chars()));
    }
}

/// A grid with row and column numbers, and `width` characters for each cell.
pub fn draw_numbered(
    size: Size,
    width: usize,
    palette: Palette,
    cell: impl Fn(Position) -> (Label, Style),
) -> Vec<String> {
    let margin = digits(size.rows.saturating_sub(1));
    let new_line = || String::with_capacity(margin + " |".len() + size.columns * width);
    let mut numbers = new_line();
    palette.paint_onto(&mut numbers, FAINT, |line| {
        Label::Sign("").push_to(line, margin + " |".len());
        for column in 0..size.columns {
            Label::Number(column).push_to(line, width);
        }
    });
    let draw_row = |row: usize| {
        let mut line = new_line();
        palette.paint_onto(&mut line, FAINT, |line| {
            Label::Number(row).push_to(line, margin);
            line.push_str(" |");
        });
        for column in 0..size.columns {
            let (label, style) = cell(Position::new(row, column));
            palette.paint_onto(&mut line, style, |line| label.push_to(line, width));
        }
        line
    };
    once(numbers).chain((0..size.rows).map(draw_row)).collect()
}

pub fn digits(number: usize) -> usize {
    itoa::Buffer::new().format(number).len()
}

/// The rows as a list of strings in source code.
#[cfg(feature = "cli")]
pub fn as_source(grid: &TextGrid) -> String {
    let with_spaces = |row| String::from_utf8_lossy(row).replace('.', " ");
    let rows: Vec<String> = grid.rows().map(with_spaces).collect();
    format!("{rows:?}")
}

/// The rows of a malformed board, if the reader got that far.
pub fn as_written(record: &Record<'_>) -> Option<TextGrid> {
    if !record.has_board || record.fault.is_some() {
        return None;
    }
    TextGrid::from_written_rows(&record.rows)
}

pub fn filled_cells(grid: &TextGrid) -> Vec<Position> {
    grid.find(|cell| cell != TextGrid::EMPTY)
}

/// Where a row or column goes when some are taken out. One inside the gap goes to its near side.
pub fn close_gap(index: usize, gap: &Range<usize>) -> usize {
    if index < gap.start {
        return index;
    }
    index
        .saturating_sub(gap.len())
        .max(gap.start.saturating_sub(1))
}

/// How a game's boards can be malformed.
pub struct Flaws {
    pub has_fixed_size: bool,
    pub unknown_cell: u8,
}

impl Flaws {
    /// Makes a row short or long, adds one, or puts in an unknown cell, as `turn` says.
    pub fn corrupt(&self, grid: &TextGrid, turn: u64, dice: &mut Dice) -> TextGrid {
        let mut rows = grid.to_rows();
        let height = rows.len();
        let width = rows[0].len();
        let row = dice.below(height);
        let column = dice.below(width);
        match turn % 4 {
            0 if width > 1 && height > 1 => {
                rows[row].remove(0);
                // The visible empty cell stops the text reader from padding the row.
                rows[row][0] = TextGrid::EMPTY;
            }
            1 if self.has_fixed_size || height > 1 => rows[row].push(TextGrid::EMPTY),
            2 => {
                let wrong_width = if self.has_fixed_size {
                    width
                } else {
                    width + 1
                };
                rows.push(vec![TextGrid::EMPTY; wrong_width]);
            }
            _ => rows[row][column] = self.unknown_cell,
        }
        TextGrid::from_rows(&rows)
    }
}
