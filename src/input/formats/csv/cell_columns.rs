//! Which columns are the cells, in a table that has more than it needs.

use std::collections::HashMap;

use anyhow::{bail, ensure};

use super::survey::{SURVEYED_ROWS, Survey};
use super::table::Table;
use crate::input::names::same_name;
use crate::input::options::ReadOptions;
use crate::record::Key;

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
