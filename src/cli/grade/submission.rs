//! What is graded, and whose it is.

use std::path::Path;

use anyhow::ensure;

use crate::phrases::Phrase;
use crate::runner::{Solution, Wanted};

const MAX_LISTED: usize = 20;

pub struct Submission {
    /// The student, who is known only under `--class`.
    pub student: Option<Student>,
    /// The file or the student's entry, as the teacher knows it.
    pub shown: String,
    /// How a name in a zip of feedback must start, for the platform to give the page to this student.
    pub platform_prefix: Option<String>,
    /// The files that could be the solution, the likeliest first.
    pub solutions: Vec<Solution>,
    /// The names of all the files that the student handed in, for a message.
    pub listing: Option<String>,
    /// Why the student's first source file cannot be called, if it cannot.
    pub obstacle: Option<Phrase>,
    /// What was done to the files as they were unpacked.
    pub notes: Vec<Phrase>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
}

impl Submission {
    /// Fails for a pattern that the shell has left as it was, since that names nobody.
    pub fn of_file(file: &Path) -> anyhow::Result<Self> {
        let solution = Solution::of_file(file);
        let shown = solution.shown.clone();
        ensure!(
            file.exists() || !shown.contains(['*', '?']),
            "{shown}: no file matches this pattern"
        );
        Ok(Self {
            student: None,
            shown,
            platform_prefix: None,
            solutions: vec![solution],
            listing: None,
            obstacle: None,
            notes: Vec::new(),
        })
    }

    /// The name of the submission in a table.
    pub fn title(&self) -> String {
        match &self.student {
            None => self.shown.clone(),
            Some(Student { name, id: None }) => name.clone(),
            Some(Student { name, id: Some(id) }) => format!("{name} {id}"),
        }
    }

    /// Why no file could be the solution. `wanted` is `None` if that is a program.
    pub fn why_empty(&self, wanted: Option<&Wanted>) -> Phrase {
        let left_out = self.notes.iter().find_map(|note| match note {
            Phrase::FileLeftOut(cause) => Some(cause),
            _ => None,
        });
        let files = self.listing.clone().unwrap_or_default();
        match (left_out, wanted) {
            (Some(cause), _) => *cause.clone(),
            _ if files.is_empty() => Phrase::NoFiles,
            (None, Some(wanted)) => {
                let missing = wanted.why_missing(&[], Some(&files));
                Phrase::Parts([missing].into_iter().chain(self.obstacle.clone()).collect())
            }
            (None, None) => Phrase::NoProgram { files },
        }
    }
}

/// The names of some files, for a message.
pub fn listed(mut names: Vec<&str>) -> String {
    if names.len() > MAX_LISTED {
        names.truncate(MAX_LISTED);
        names.push("...");
    }
    names.join(", ")
}
