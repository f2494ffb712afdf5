//! What is graded, and whose it is.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::phrases::Phrase;

pub struct Submission {
    /// Only a class says who they are.
    pub student: Option<Student>,
    /// The file as the teacher knows it.
    pub shown: String,
    /// Where it is, or why there is nothing to run.
    pub file: Result<PathBuf, Phrase>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
}

impl Submission {
    /// Fails for a pattern that the shell has left as it was, since that names nobody.
    pub fn of_file(file: &Path) -> anyhow::Result<Self> {
        let shown = file.display().to_string();
        ensure!(
            file.exists() || !shown.contains(['*', '?']),
            "{shown}: no file matches this pattern"
        );
        Ok(Self {
            student: None,
            shown,
            file: Ok(file.to_owned()),
        })
    }

    /// What stands for it in a table.
    pub fn title(&self) -> String {
        match &self.student {
            None => self.shown.clone(),
            Some(Student { name, id: None }) => name.clone(),
            Some(Student { name, id: Some(id) }) => format!("{name} {id}"),
        }
    }
}
