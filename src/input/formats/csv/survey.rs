//! Which columns can be the cells, by what the first rows of a table hold.

use crate::input::options::ReadOptions;
use crate::record::Value;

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

pub struct Survey<'a> {
    columns: Vec<ColumnContent>,
    /// How many of them are wanted.
    count: usize,
    pub rows: usize,
    /// An empty cell has been written as something other than an empty field.
    shows_empties: bool,
    is_concluded: bool,
    options: &'a ReadOptions,
}

impl<'a> Survey<'a> {
    pub fn new(columns: Vec<usize>, count: usize, options: &'a ReadOptions) -> Self {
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

    pub fn add(&mut self, row: &[String]) {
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
    pub fn is_decisive(&self, has_moves: bool) -> bool {
        if has_moves {
            self.fitting().len() < self.count
        } else {
            self.choices().len() == 1
        }
    }

    /// Draws the conclusions that have to wait until no more rows will be looked at.
    pub fn conclude(&mut self, has_header: bool) {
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
    pub fn choices(&self) -> Vec<Vec<usize>> {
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

    pub fn holds_cells(&self, columns: &[usize]) -> bool {
        let mut contents = self.columns.iter();
        contents.any(|column| column.cells > 0 && columns.contains(&column.index))
    }

    /// The choices for a table with damaged or unknown cells. Its errors will name those.
    pub fn least_unfit(&self) -> Vec<Vec<usize>> {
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
