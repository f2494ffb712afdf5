//! Where the pages of feedback go.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};

use super::submission::Submission;
use crate::cli::destination::Destination;

/// Leaves room for a number and the extension within the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 200;

/// Makes the folder, and gives each submission a page of its own in it, which is none of the `inputs`.
pub fn prepare(
    folder: &Path,
    submissions: &[Submission],
    inputs: &[PathBuf],
) -> anyhow::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let inputs: HashSet<PathBuf> = inputs.iter().flat_map(fs::canonicalize).collect();
    let mut names = PageNames::default();
    let page = |submission: &Submission| {
        let page = folder.join(names.take(&flat_name(submission.title().as_ref())));
        ensure!(
            !fs::canonicalize(&page).is_ok_and(|page| inputs.contains(&page)),
            "{}: it is also an input; write to another file",
            page.display()
        );
        // Nothing is written yet. This only shows, before any grading, that the page can be.
        Destination::open(Some(&page), &[])?;
        Ok(page)
    };
    submissions.iter().map(page).collect()
}

/// Names that differ even where letter case is ignored, as on Windows and macOS.
#[derive(Default)]
struct PageNames {
    taken: HashSet<String>,
    /// How often each stem has been tried.
    tries: HashMap<String, usize>,
}

impl PageNames {
    fn take(&mut self, stem: &str) -> String {
        let tries = self.tries.entry(stem.to_lowercase()).or_default();
        loop {
            *tries += 1;
            let name = match *tries {
                1 => format!("{stem}.txt"),
                number => format!("{stem}-{number}.txt"),
            };
            if self.taken.insert(name.to_lowercase()) {
                return name;
            }
        }
    }
}

/// The whole path as one name, since students' files often differ only in their folders.
fn flat_name(file: &Path) -> String {
    let parts = file
        .components()
        .filter(|part| matches!(part, Component::Normal(_)));
    let parts: Vec<_> = parts
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    let is_unsafe = |c: char| !c.is_alphanumeric() && !".-".contains(c);
    let name = parts.join("_").replace(is_unsafe, "_");
    let start = name.ceil_char_boundary(name.len().saturating_sub(MAX_NAME_BYTES));
    name[start..].trim_start_matches(['.', '-']).to_owned()
}
