//! `--roster`: the marks go into the table that the teacher's platform takes back.

mod rows;
mod table;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use rows::RowFinder;
use table::Table;

use super::assessment::Assessment;
use super::submission::Submission;

const MAX_SIZE: u64 = 64 << 20;
const MAX_LISTED_FAULTS: usize = 10;

pub struct Roster {
    table: Table,
    /// The index of each submission's row.
    rows: Vec<usize>,
}

impl Roster {
    /// Fails unless each student has one row, and it is nobody else's.
    pub fn read(path: &Path, column: &str, submissions: &[Submission]) -> anyhow::Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?
                .take(MAX_SIZE + 1)
                .read_to_end(&mut bytes)?;
            ensure!(
                bytes.len() as u64 <= MAX_SIZE,
                "a roster may have {} MiB",
                MAX_SIZE >> 20
            );
            let table = Table::read(&bytes, column)?;
            let rows = assign_rows(&table, submissions)?;
            Ok(Self { table, rows })
        };
        read().with_context(|| path.display().to_string())
    }

    /// The file with the points, or else the score, of each submission.
    pub fn with_marks(&self, marks: &[Assessment<'_>]) -> Vec<u8> {
        let written =
            |mark: &Assessment<'_>| mark.points().unwrap_or(mark.score() as f64).to_string();
        let rows = self.rows.iter().copied();
        self.table
            .with_marks(rows.zip(marks.iter().map(written)).collect())
    }
}

/// Names all the students that are in doubt, so that the teacher can fix them in one go.
fn assign_rows(table: &Table, submissions: &[Submission]) -> anyhow::Result<Vec<usize>> {
    let finder = RowFinder::new(table);
    let mut owners = HashMap::new();
    let mut rows = Vec::new();
    let mut faults = Vec::new();
    for submission in submissions {
        let student = submission.student.as_ref().expect("a class has students");
        let found = finder
            .find(student)
            .and_then(|row| match owners.insert(row, submission) {
                Some(other) => Err(anyhow!("has the same row as {}", other.title())),
                None => Ok(row),
            });
        match found {
            Ok(row) => rows.push(row),
            Err(fault) => faults.push(format!("{} {fault}", submission.title())),
        }
    }
    if faults.len() > MAX_LISTED_FAULTS {
        let others = faults.split_off(MAX_LISTED_FAULTS).len();
        faults.push(format!("so it is with {others} more"));
    }
    ensure!(
        faults.is_empty(),
        "{}; each student needs one row with their id or their name{}",
        faults.join("; "),
        table.hint()
    );
    for &row in &rows {
        table.check_row(&table.rows[row])?;
    }
    Ok(rows)
}
