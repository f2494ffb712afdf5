//! Which columns are the cells. Each run of neighbours is a candidate: names rule some out, then
//! the first rows do, and one must be left.

use std::collections::HashMap;

use anyhow::{bail, ensure};

use super::places;
use super::table::Table;
use crate::input::{ReadOptions, same_name};
use crate::record::{Key, Notation, Value};
use crate::rules::Size;

/// What the columns hold is judged by at most this many rows.
pub const SURVEYED_ROWS: usize = 100;
/// Up to this many fields that are not cells may be typos. A word counts as more than one.
const MAX_TYPOS: usize = 2;

/// Narrows [`Table::cells`] down to one candidate, or fails. `false` asks for more than these
/// `rows`, unless they are all that there are.
pub fn choose(
    table: &mut Table,
    rows: impl Iterator<Item = Vec<String>>,
    is_all: bool,
    options: &ReadOptions,
) -> anyhow::Result<bool> {
    let Some(size) = options.syntax.size.filter(|_| !table.cells.is_empty()) else {
        return Ok(true);
    };
    let mut survey = Survey::new(narrow_by_names(table, size.cells(), options), size.cells());
    // Files that were joined have a header each.
    let is_header = |row: &[String]| {
        let mut names = table.cells.iter().map(|&index| &table.names[index]);
        table.has_header && names.all(|name| row.contains(name))
    };
    let mut rows = rows.filter(|row| !is_header(row)).take(SURVEYED_ROWS);
    while !survey.is_decisive(table.has_only_moves) {
        match rows.next() {
            Some(row) => survey.add(&row, options),
            None if is_all || survey.rows == SURVEYED_ROWS => {
                survey.conclude(table.has_header);
                break;
            }
            None => return Ok(false),
        }
    }

    let (misfits, runs) = survey.best_runs();
    let describe = |run: &[Tally]| table.describe(&indices(run));
    if table.has_only_moves {
        let has_cells = |run: &&[Tally]| run.iter().any(|column| column.cells > 0);
        if let Some(run) = runs
            .into_iter()
            .find(has_cells)
            .filter(|_| misfits <= survey.typos)
        {
            bail!(
                "the game could be the cells in columns {} or the column 'moves'; --board FIRST..LAST or --moves moves picks one",
                describe(run)
            );
        }
        table.cells.clear();
        return Ok(true);
    }
    // If no row can be read, any run will do: the rows' errors name its columns.
    let is_unreadable = survey.rows > 0 && !survey.has_board;
    ensure!(
        runs.len() == 1 || is_unreadable,
        "the {} cells could be in columns {} or in {}; --board FIRST..LAST picks them, and --size with --win sets another size",
        size.cells(),
        describe(runs[0]),
        describe(runs[runs.len() - 1])
    );
    let cells = in_board_order(table, indices(runs[0]), size, options)?;
    table.set_cells(cells);
    Ok(true)
}

fn in_board_order(
    table: &Table,
    cells: Vec<usize>,
    size: Size,
    options: &ReadOptions,
) -> anyhow::Result<Vec<usize>> {
    let name = |&index: &usize| table.names[index].to_lowercase();
    let names: Vec<String> = cells.iter().map(name).collect();
    if let Some(order) = places::order(&names, size, options.syntax.notation == Notation::A1) {
        return Ok(order.into_iter().map(|index| cells[index]).collect());
    }
    ensure!(
        options.names.chosen(Key::BOARD).is_some() || !places::are_shuffled(&names, size),
        "the cells in columns {} are not in the order of their numbers or names; sort them, or pass --board FIRST..LAST to take them as they stand",
        table.describe(&cells)
    );
    Ok(cells)
}

/// Cells are named alike, as `c1` to `c9` or `TL` to `BR`, and other columns are not named like them.
fn narrow_by_names(table: &Table, count: usize, options: &ReadOptions) -> Vec<usize> {
    let mut families: HashMap<String, Vec<usize>> = HashMap::new();
    for &index in &table.cells {
        let family = families.entry(shape(&table.names[index]));
        family.or_default().push(index);
    }
    // `best_move` has the shape of `cell_one`, so words count only if they stand together.
    families.retain(|shape, family| {
        let stands_together = family[family.len() - 1] - family[0] + 1 == family.len();
        family.len() >= count && (stands_together || !shape.contains('w') || shape.contains('0'))
    });
    let is_in_family = |name: &str| families.contains_key(&shape(name));
    let kept = options.names.keep.names();
    let is_not_kept = |name: &str| !kept.iter().any(|kept| same_name(kept.trim(), name));
    let mut columns = table.cells.clone();
    for test in [&is_in_family as &dyn Fn(&str) -> bool, &is_not_kept] {
        let mut rest = columns.clone();
        rest.retain(|&index| test(&table.names[index]));
        if rest.len() >= count {
            columns = rest;
        }
    }
    columns
}

/// A name with `0` for each number, `a` for one or two letters, and `w` for a longer word. All
/// names of places have one shape.
fn shape(name: &str) -> String {
    if places::has_place_word(&name.to_lowercase()) {
        return String::new();
    }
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

/// What the first rows hold in one column.
#[derive(Default)]
struct Tally {
    index: usize,
    cells: usize,
    blanks: usize,
    words: usize,
    misfits: usize,
}

fn indices(run: &[Tally]) -> Vec<usize> {
    run.iter().map(|column| column.index).collect()
}

struct Survey {
    columns: Vec<Tally>,
    /// The number of cells on a board.
    count: usize,
    rows: usize,
    /// One of the rows has enough cells for a board.
    has_board: bool,
    /// A run stays a candidate while it has at most this many more misfits than the best one.
    typos: usize,
}

impl Survey {
    fn new(columns: Vec<usize>, count: usize) -> Self {
        let tally = |index| Tally {
            index,
            ..Tally::default()
        };
        Self {
            columns: columns.into_iter().map(tally).collect(),
            count,
            rows: 0,
            has_board: false,
            typos: MAX_TYPOS,
        }
    }

    fn add(&mut self, row: &[String], options: &ReadOptions) {
        let field = |column: &Tally| row.get(column.index).map_or("", String::as_str);
        let cell = |field: &str| options.cells.read(Value::Text(field.as_bytes()));
        let filled = self
            .columns
            .iter()
            .map(field)
            .filter(|field| !field.is_empty());
        let shown: Vec<char> = filled.filter_map(cell).collect();
        // A row that writes its empty cells, as `.` or `b`, leaves none of them blank.
        let is_empty = |&cell: &char| options.syntax.visible_empties.contains(cell);
        let shows_all = shown.len() >= self.count && shown.iter().any(is_empty);
        let cells = self.columns.iter().map(field).filter_map(cell);
        self.has_board |= cells.count() >= self.count;
        self.rows += 1;
        for column in &mut self.columns {
            let field = field(column);
            if field.is_empty() {
                column.blanks += 1;
                column.misfits += usize::from(shows_all);
            } else if cell(field).is_some() {
                column.cells += 1;
            } else {
                let is_word = field.chars().filter(|c| c.is_alphabetic()).count() > 1
                    && !options.cells.has_only_cells(field.as_bytes());
                column.words += usize::from(is_word);
                column.misfits += if is_word { MAX_TYPOS + 1 } else { 1 };
            }
        }
    }

    /// The fewest misfits in a run, and the runs that come near that.
    fn best_runs(&self) -> (usize, Vec<&[Tally]>) {
        let mut totals = vec![0];
        for column in &self.columns {
            totals.push(totals[totals.len() - 1] + column.misfits);
        }
        let misfits = totals
            .windows(self.count + 1)
            .map(|run| run[self.count] - run[0]);
        let fewest = misfits.clone().min().unwrap_or_default();
        let runs = self.columns.windows(self.count).zip(misfits);
        let best = runs.filter(|&(_, misfits)| misfits <= fewest + self.typos);
        (fewest, best.map(|(run, _)| run).collect())
    }

    /// Whether more rows are needless. Beside a column of moves, that is so once no run fits.
    fn is_decisive(&self, has_moves: bool) -> bool {
        match self.best_runs() {
            (misfits, _) if has_moves => misfits > self.typos,
            (misfits, runs) => misfits <= self.typos && runs.len() == 1,
        }
    }

    /// Draws the conclusions that must wait until no more rows will be seen.
    fn conclude(&mut self, has_header: bool) {
        let Self { count, rows, .. } = *self;
        self.typos = MAX_TYPOS.min(rows.saturating_sub(1) / 2);
        // A column of notes may stand among the cells.
        let is_notes = |column: &Tally| column.cells == 0 && 2 * column.words >= rows.max(1);
        let others = self.columns.iter().filter(|column| !is_notes(column));
        if self.best_runs().1[0].iter().any(is_notes) && others.count() >= count {
            self.columns.retain(|column| !is_notes(column));
        }
        // A separator at the end of each row adds no column. But in a sorted file, the last cells
        // may be empty in all the first rows.
        let filled = self.columns.iter().filter(|column| column.cells > 0);
        if !has_header && (rows < SURVEYED_ROWS || filled.count() >= count) {
            let is_last_blank = |run: &[Tally]| run[run.len() - 1].blanks == rows;
            while is_last_blank(&self.columns) && self.best_runs().1.len() > 1 {
                self.columns.pop();
            }
        }
    }
}
