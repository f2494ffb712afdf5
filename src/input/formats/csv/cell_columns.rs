//! Which columns are the cells in a table that has more than it needs, by their names and their first rows.

use std::collections::HashMap;

use anyhow::{bail, ensure};

use super::table::Table;
use crate::input::{ReadOptions, same_name};
use crate::record::{Key, Value};

/// The columns that neither their names nor an option rule out.
pub fn candidates(table: &Table, options: &ReadOptions) -> Vec<usize> {
    let can_be_cell = |&index: &usize| {
        let name = &table.names[index];
        // pandas gives its index column no name, and this one when it has been read and saved again.
        let is_unnamed = name.is_empty() || name.starts_with("Unnamed: ");
        !is_unnamed && options.names.keys_for(name).is_empty()
    };
    (0..table.names.len()).filter(can_be_cell).collect()
}

/// Narrows [`Table::cells`] down to one choice, or fails. `false` asks for more than these `rows`,
/// unless they are all that there are.
pub fn choose(
    table: &mut Table,
    rows: impl Iterator<Item = Vec<String>>,
    is_all: bool,
    options: &ReadOptions,
) -> anyhow::Result<bool> {
    let Some(count) = options.syntax.size.map(|size| size.cells()) else {
        return Ok(true);
    };
    if table.cells.is_empty() {
        return Ok(true);
    }
    let columns = narrow_by_names(table, count, options);
    let moves = table.column_of(Key::MOVES).filter(|_| table.has_only_moves);
    if columns.len() == count && moves.is_none() {
        return settle(table, columns, options);
    }

    let mut survey = Survey::new(columns, count, options);
    // Files that were joined have a header each.
    let is_header = |row: &[String]| {
        table.has_header
            && table
                .cells
                .iter()
                .all(|&index| row.contains(&table.names[index]))
    };
    for row in rows.filter(|row| !is_header(row)).take(SURVEYED_ROWS) {
        survey.add(&row);
        if survey.is_decisive(moves.is_some()) {
            break;
        }
    }
    if !survey.is_decisive(moves.is_some()) {
        if survey.rows < SURVEYED_ROWS && !is_all {
            return Ok(false);
        }
        survey.conclude(table.has_header);
    }
    let mut choices = survey.choices();
    if moves.is_some() {
        if let Some(cells) = choices.iter().find(|cells| survey.holds_cells(cells)) {
            bail!(
                "the game could be the cells in columns {} or the column 'moves'; --board FIRST..LAST or --moves moves picks one",
                table.describe(cells)
            );
        }
        table.cells.clear();
        return Ok(true);
    }
    if choices.is_empty() {
        choices = survey.least_unfit();
    }
    if let [first, .., last] = &choices[..] {
        bail!(
            "the {count} cells could be in columns {} or in {}; --board FIRST..LAST picks them, and --size with --win sets another size",
            table.describe(first),
            table.describe(last)
        );
    }
    settle(table, choices.remove(0), options)
}

/// Cells are taken in the order of their columns. Fails if their names give another, as they do
/// once a program has sorted them into `c1,c10,c11`.
fn settle(table: &mut Table, cells: Vec<usize>, options: &ReadOptions) -> anyhow::Result<bool> {
    let width = options.syntax.size.map_or(1, |size| size.columns);
    let stem = |index: usize| table.names[index].trim_end_matches(|c: char| c.is_ascii_digit());
    let number = |&index: &usize| {
        let digits = table.names[index].strip_prefix(stem(cells[0]))?;
        digits.parse::<usize>().ok()
    };
    let numbers: Option<Vec<usize>> = cells.iter().map(number).collect();
    ensure!(
        options.names.chosen(Key::BOARD).is_some()
            || !numbers.is_some_and(|numbers| are_shuffled(&numbers, width)),
        "the cells in columns {} are not in the order of their numbers; sort them, or pass --board FIRST..LAST to take them as they stand",
        table.describe(&cells)
    );
    table.set_cells(cells);
    Ok(true)
}

/// Whether numbers count the cells, but not along the rows. Whole rows may come in any order, as on a
/// numeric keypad.
fn are_shuffled(numbers: &[usize], width: usize) -> bool {
    let count_up = |numbers: &[usize]| numbers.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1));
    let mut sorted = numbers.to_vec();
    sorted.sort();
    count_up(&sorted) && !numbers.chunks(width).all(count_up)
}

/// Cells are named alike, as `c1` to `c9` or `TL` to `BR`, and other columns are not named like them.
fn narrow_by_names(table: &Table, count: usize, options: &ReadOptions) -> Vec<usize> {
    let mut columns = table.cells.clone();
    let mut narrow = |keeps: &dyn Fn(&str) -> bool| {
        let mut rest = columns.clone();
        rest.retain(|&index| keeps(&table.names[index]));
        if rest.len() >= count {
            columns = rest;
        }
    };
    let mut families: HashMap<String, Vec<usize>> = HashMap::new();
    for &index in &table.cells {
        let family = families.entry(pattern(&table.names[index]));
        family.or_default().push(index);
    }
    // `top_left` is like `best_move` and unlike `center`, so words count only if they stand together.
    families.retain(|pattern, family| {
        let stands_together = family[family.len() - 1] - family[0] + 1 == family.len();
        family.len() >= count
            && (stands_together || !pattern.contains('w') || pattern.contains('0'))
    });
    narrow(&|name| families.contains_key(&pattern(name)));
    let kept = options.names.keep.names();
    narrow(&|name| !kept.iter().any(|kept| same_name(kept.trim(), name)));
    columns
}

/// A name with `0` for each number, `a` for one or two letters, and `w` for a longer word.
fn pattern(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    let are_alike = |a: &char, b: &char| {
        a.is_ascii_digit() && b.is_ascii_digit() || a.is_alphabetic() && b.is_alphabetic()
    };
    let sign = |run: &[char]| match run {
        [first, ..] if first.is_ascii_digit() => '0',
        [first] if !first.is_alphabetic() => *first,
        [_] | [_, _] => 'a',
        _ => 'w',
    };
    characters.chunk_by(are_alike).map(sign).collect()
}

/// What the columns hold is judged by at most this many rows.
pub const SURVEYED_ROWS: usize = 100;
/// So many fields that are no cells are more than slips of the hand.
const MAX_SLIPS: usize = 2;

/// What the first rows hold in one column.
#[derive(Default)]
struct ColumnContent {
    index: usize,
    cells: usize,
    blanks: usize,
    /// The fields that are neither.
    misfits: usize,
    has_word: bool,
    is_ruled_out: bool,
}

struct Survey<'a> {
    columns: Vec<ColumnContent>,
    /// How many of them are wanted.
    count: usize,
    rows: usize,
    /// An empty cell has been written as something other than an empty field.
    shows_empties: bool,
    is_concluded: bool,
    options: &'a ReadOptions,
}

impl<'a> Survey<'a> {
    fn new(columns: Vec<usize>, count: usize, options: &'a ReadOptions) -> Self {
        let content = |index| ColumnContent {
            index,
            ..ColumnContent::default()
        };
        Self {
            columns: columns.into_iter().map(content).collect(),
            count,
            rows: 0,
            shows_empties: false,
            is_concluded: false,
            options,
        }
    }

    fn add(&mut self, row: &[String]) {
        let ReadOptions { cells, syntax, .. } = self.options;
        self.rows += 1;
        for column in &mut self.columns {
            let field = row.get(column.index).map_or("", String::as_str);
            match cells.read(Value::Text(field.as_bytes())) {
                _ if field.is_empty() => column.blanks += 1,
                Some(cell) => {
                    column.cells += 1;
                    self.shows_empties |= syntax.visible_empties.contains(cell);
                }
                None => {
                    column.misfits += 1;
                    column.has_word |= field.chars().filter(|c| c.is_alphabetic()).count() > 1
                        && !cells.has_only_cells(field.as_bytes());
                    column.is_ruled_out |= column.has_word || column.misfits > MAX_SLIPS;
                }
            }
        }
    }

    /// Whether more rows could change nothing. Beside a column of moves, that is so once no choice is left.
    fn is_decisive(&self, has_moves: bool) -> bool {
        if has_moves {
            self.fitting().len() < self.count
        } else {
            self.choices().len() == 1
        }
    }

    /// Draws the conclusions that have to wait until no more rows will be looked at.
    fn conclude(&mut self, has_header: bool) {
        self.is_concluded = true;
        for column in &mut self.columns {
            column.is_ruled_out |= column.misfits > 0 && 2 * column.misfits >= self.rows;
        }
        // A separator at the end of each row adds no column. But in a sorted file, the last cells
        // may be empty in all the first rows.
        let filled = self.columns.iter().filter(|column| column.cells > 0);
        if !has_header && (self.rows < SURVEYED_ROWS || filled.count() >= self.count) {
            while self.fitting().len() > self.count
                && self
                    .columns
                    .pop_if(|last| last.blanks == self.rows)
                    .is_some()
            {}
        }
    }

    /// The columns that can be cells.
    fn fitting(&self) -> Vec<&ColumnContent> {
        let mut fitting: Vec<&ColumnContent> = self
            .columns
            .iter()
            .filter(|column| !column.is_ruled_out)
            .collect();
        let never_blank = fitting.iter().filter(|column| column.blanks == 0).count();
        if self.shows_empties && never_blank >= self.count {
            fitting.retain(|column| column.cells > 0 || column.blanks == 0);
        }
        fitting
    }

    /// Cells stand together. Only a column of words may be among them.
    fn choices(&self) -> Vec<Vec<usize>> {
        let fitting: Vec<usize> = self.fitting().iter().map(|column| column.index).collect();
        let runs_without = |is_passed_over: &dyn Fn(&ColumnContent) -> bool| -> Vec<Vec<usize>> {
            let columns = self.columns.iter().filter(|column| !is_passed_over(column));
            let indices: Vec<usize> = columns.map(|column| column.index).collect();
            let runs = indices.split(|index| fitting.binary_search(index).is_err());
            runs.flat_map(|run| first_and_last(run, self.count))
                .collect()
        };
        let together = runs_without(&|_| false);
        if together.is_empty() && self.is_concluded {
            return runs_without(&|column| {
                column.has_word && column.cells == 0 && 2 * column.misfits >= self.rows
            });
        }
        together
    }

    fn holds_cells(&self, columns: &[usize]) -> bool {
        let mut contents = self.columns.iter();
        contents.any(|column| column.cells > 0 && columns.contains(&column.index))
    }

    /// The choices for a table with damaged or unknown cells. Its errors will name those.
    fn least_unfit(&self) -> Vec<Vec<usize>> {
        let misfits =
            |run: &[ColumnContent]| run.iter().map(|column| column.misfits).sum::<usize>();
        let runs = self.columns.windows(self.count);
        let least = runs.clone().map(misfits).min();
        let mut best: Vec<&[ColumnContent]> =
            runs.filter(|run| Some(misfits(run)) == least).collect();
        // If no row can be read, it does not matter which columns are taken.
        if least >= Some(self.rows) {
            best.truncate(1);
        }
        best.drain(1..best.len().max(2) - 1);
        let indices = |run: &[ColumnContent]| run.iter().map(|column| column.index).collect();
        best.into_iter().map(indices).collect()
    }
}

/// The first and the last way to take so many neighbours, or the only one.
fn first_and_last(run: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut windows = run.windows(count).map(<[usize]>::to_vec);
    windows
        .next()
        .into_iter()
        .chain(windows.next_back())
        .collect()
}
