//! Where the pages of feedback go.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::submission::Submission;
use crate::cli::destination::Destination;
use crate::cli::files::extension;

/// Leaves room for a number and the extension within the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 200;
/// What a student sees a page called, once their platform has taken its prefix off.
const OWN_NAME: &str = "feedback";

/// Where the pages go. A folder and a zip have a name for each submission's page, in order.
pub enum Pages {
    Folder(Vec<PathBuf>),
    Zip {
        path: PathBuf,
        file: Destination,
        names: Vec<String>,
    },
    Screen(Destination),
}

pub fn is_zip(path: &Path) -> bool {
    extension(path).is_some_and(|ending| ending == "zip")
}

impl Pages {
    /// Shows before any grading that the pages can be written, and that they replace none of the `inputs`.
    pub fn open(
        path: &Path,
        submissions: &[Submission],
        inputs: &[PathBuf],
    ) -> anyhow::Result<Self> {
        if path == "-" {
            return Destination::open(None, inputs).map(Self::Screen);
        }
        let mut names = PageNames::default();
        let plain_stem = |submission: &Submission| flat_name(submission.title().as_ref());
        if is_zip(path) {
            let stem = |submission: &Submission| match &submission.platform_prefix {
                Some(prefix) => format!("{prefix}{OWN_NAME}"),
                None => plain_stem(submission),
            };
            return Ok(Self::Zip {
                path: path.into(),
                file: Destination::open_any_format(path, inputs)?,
                names: submissions
                    .iter()
                    .map(|one| names.take(&stem(one)))
                    .collect(),
            });
        }
        fs::create_dir_all(path).with_context(|| path.display().to_string())?;
        let inputs: HashSet<PathBuf> = inputs.iter().flat_map(fs::canonicalize).collect();
        let page = |submission: &Submission| {
            let page = path.join(names.take(&plain_stem(submission)));
            ensure!(
                !fs::canonicalize(&page).is_ok_and(|page| inputs.contains(&page)),
                "{}: it is also an input; write to another file",
                page.display()
            );
            // A destination that is dropped leaves no file.
            Destination::open(Some(&page), &[])?;
            Ok(page)
        };
        submissions
            .iter()
            .map(page)
            .collect::<Result<_, _>>()
            .map(Self::Folder)
    }

    /// Takes a text for each submission, and gives the path of each page that has one.
    pub fn deliver(self, texts: &[String]) -> anyhow::Result<Vec<PathBuf>> {
        match self {
            Self::Folder(pages) => {
                for (page, text) in pages.iter().zip(texts) {
                    Destination::open(Some(page), &[])?.deliver(text.as_bytes())?;
                }
                Ok(pages)
            }
            Self::Zip { path, file, names } => {
                let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
                for (name, text) in names.iter().zip(texts) {
                    zip.start_file(name, SimpleFileOptions::default())?;
                    zip.write_all(text.as_bytes())?;
                }
                file.deliver(zip.finish()?.get_ref())?;
                Ok(names.iter().map(|name| path.join(name)).collect())
            }
            Self::Screen(screen) => {
                screen.deliver(texts.join("\n\n").as_bytes())?;
                Ok(Vec::new())
            }
        }
    }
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
