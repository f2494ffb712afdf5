//! Which row of a roster is whose. A mark must never land in a row that is in doubt.

use std::collections::HashSet;

use anyhow::{bail, ensure};

use super::table::{Row, Table, comparable};
use crate::cli::grade::submission::Student;

pub struct RowFinder<'t> {
    table: &'t Table,
    /// The index of the column `ID`.
    id_column: Option<usize>,
    /// The columns whose values all differ, as those of ids do and those of marks seldom do.
    distinct_columns: Vec<usize>,
}

impl<'t> RowFinder<'t> {
    pub fn new(table: &'t Table) -> Self {
        let is_distinct = |&column: &usize| {
            let mut seen = HashSet::new();
            let mut values = table.rows.iter().filter_map(|row| row.fields.get(column));
            column != table.column && values.all(|value| value.is_empty() || seen.insert(value))
        };
        let names = &table.header.fields;
        Self {
            table,
            id_column: names.iter().position(|name| name == "id"),
            distinct_columns: (0..names.len()).filter(is_distinct).collect(),
        }
    }

    /// The index of the student's row.
    pub fn find(&self, student: &Student) -> anyhow::Result<usize> {
        let name = comparable(&student.name);
        let id = student.id.as_deref().map(comparable);
        let has_name = |row: &Row| row.fields.contains(&name);
        let numbered =
            self.rows_where(|row| id.as_ref().is_some_and(|id| self.is_numbered(row, id)));
        let named = self.rows_where(has_name);
        let found = match numbered[..] {
            [] => self.rows_where(|row| {
                has_name(row) || id.as_ref().is_some_and(|id| self.holds_id(row, id))
            }),
            // Moodle's numbers for a group or for another assignment would lead to a stranger's row.
            [only] if !named.is_empty() && !named.contains(&only) => bail!(
                "has the number of row {}, but the name of row {}",
                self.numbers(&numbered),
                self.numbers(&named)
            ),
            _ => numbered,
        };
        ensure!(!found.is_empty(), "has no row");
        ensure!(
            found.len() == 1,
            "has several rows: {}",
            self.numbers(&found)
        );
        Ok(found[0])
    }

    fn rows_where(&self, test: impl Fn(&Row) -> bool) -> Vec<usize> {
        let rows = &self.table.rows;
        (0..rows.len())
            .filter(|&index| test(&rows[index]))
            .collect()
    }

    /// Whether the row has the id where Canvas or Moodle puts it.
    fn is_numbered(&self, row: &Row, id: &str) -> bool {
        let in_column = self.id_column.and_then(|column| row.fields.get(column));
        in_column.is_some_and(|field| field == id) || final_number(&row.fields[0]) == Some(id)
    }

    /// Whether any field is the id. Beside a column `ID`, an equal number is a coincidence, as in
    /// Canvas's `SIS User ID`.
    fn holds_id(&self, row: &Row, id: &str) -> bool {
        if final_number(id) != Some(id) {
            return row.fields.iter().any(|field| field == id);
        }
        let mut fields = self
            .distinct_columns
            .iter()
            .filter_map(|&column| row.fields.get(column));
        self.id_column.is_none() && fields.any(|field| field == id)
    }

    fn numbers(&self, indices: &[usize]) -> String {
        let numbers = indices
            .iter()
            .map(|&index| self.table.rows[index].number.to_string());
        Vec::from_iter(numbers).join(", ")
    }
}

/// `1207` for `Participante 1207`.
fn final_number(text: &str) -> Option<&str> {
    let start = text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    Some(&text[start..]).filter(|number| !number.is_empty())
}
