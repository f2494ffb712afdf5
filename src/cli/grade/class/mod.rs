//! `--class`: from a folder or a zip, as it was handed in, to a submission for each student.

mod container;
mod names;
mod students;
mod unpack;

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
pub use container::is_document;
use container::{Container, Folder};
use students::StudentEntry;
use unpack::{Unpacked, unpack};
use zip::ZipArchive;

use super::submission::{Student, Submission, listed};
use crate::cli::console::{print_message, step_bar};
use crate::phrases::Phrase;
use crate::runner::{Language, Solution, TempTree};

pub struct Class {
    pub submissions: Vec<Submission>,
    /// The files that it was read from, which no output may replace.
    pub sources: Vec<PathBuf>,
    /// The folder or the zip, which no student may read.
    path: Option<PathBuf>,
    /// A temporary folder with a folder of unpacked files for each student.
    unpacked: Option<TempTree>,
}

impl Class {
    pub fn of_files(files: Vec<PathBuf>) -> anyhow::Result<Self> {
        let submissions = files.iter().map(|file| Submission::of_file(file));
        Ok(Self {
            submissions: submissions.collect::<anyhow::Result<_>>()?,
            sources: files,
            path: None,
            unpacked: None,
        })
    }

    /// Unpacks a class. Fails only for a fault that is not one student's. The folder of `feedback`
    /// is skipped if it lies in the class's folder. `obstacle` says why a file cannot be a
    /// solution.
    pub fn unpack(
        path: &Path,
        feedback: Option<&Path>,
        obstacle: impl Fn(&Path) -> Option<Phrase>,
    ) -> anyhow::Result<Self> {
        let opened = if path.is_dir() {
            open_folder(path, feedback)
        } else {
            open_zip(path)
        };
        let (mut container, sources) = opened.with_context(|| path.display().to_string())?;
        let mut entries = container.entries();
        if let Some(wrapper) = students::unwrap(&mut entries) {
            print_message(&format!(
                "note: the students are the entries of the folder {wrapper}"
            ));
        }
        let students = students::by_student(entries);
        ensure!(
            !students.is_empty(),
            "{}: there is no student in it",
            path.display()
        );

        let tree = TempTree::create().context("cannot set up a scratch folder")?;
        let progress = step_bar("unpacking", students.len());
        let mut submissions = Vec::new();
        for (number, (student, handed)) in progress.wrap_iter(students.into_iter().enumerate()) {
            let folder = tree.path.join(number.to_string());
            let unpacked =
                unpack(&mut *container, &handed, &folder).context("cannot unpack the class")?;
            let submission = submission_of(student, &handed, unpacked, &folder, &obstacle);
            if submission.solutions.is_empty() {
                fs::remove_dir_all(folder).ok();
            }
            submissions.push(submission);
        }
        Ok(Self {
            submissions,
            sources,
            path: Some(path.to_owned()),
            unpacked: Some(tree),
        })
    }

    /// Where the whole class lies, packed and unpacked.
    pub fn folders(&self) -> Vec<PathBuf> {
        let unpacked = self.unpacked.iter().map(|tree| &tree.path);
        self.path.iter().chain(unpacked).cloned().collect()
    }
}

/// A container, and the files that it is read from.
type Opened = (Box<dyn Container>, Vec<PathBuf>);

fn open_folder(path: &Path, feedback: Option<&Path>) -> anyhow::Result<Opened> {
    let pages = feedback.filter(|folder| holds_only_pages(folder));
    let pages = pages.and_then(|folder| folder.canonicalize().ok());
    let is_feedback = |path: &Path| pages.is_some() && path.canonicalize().ok() == pages;
    let folder = Folder::read(path, is_feedback)?;
    let sources = folder.paths();
    Ok((Box::new(folder), sources))
}

/// Whether a folder is from an earlier run, and so no student's work.
fn holds_only_pages(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.all(|page| {
        page.path()
            .extension()
            .is_some_and(|ending| ending == "txt")
    })
}

fn open_zip(path: &Path) -> anyhow::Result<Opened> {
    let file = BufReader::new(File::open(path)?);
    let zip = ZipArchive::new(file).context("it is neither a folder nor a whole zip")?;
    ensure!(
        !zip.has_duplicate_names(),
        "it holds two entries of one name; unpack it, and name the folder"
    );
    Ok((Box::new(zip), vec![path.to_owned()]))
}

fn submission_of(
    student: Student,
    handed: &[StudentEntry],
    Unpacked { mut files, notes }: Unpacked,
    folder: &Path,
    obstacle: impl Fn(&Path) -> Option<Phrase>,
) -> Submission {
    files.sort();
    // Leave out the student's own folder, whose name means nothing to them.
    let names = files
        .iter()
        .map(|(shown, _)| shown.split_once('/').map_or(&**shown, |(_, rest)| rest));
    let listing = Some(listed(names.collect()));
    let mut sources = files
        .iter()
        .filter(|(_, copy)| Language::of(copy).is_some());
    let first_obstacle = sources.find_map(|(_, copy)| obstacle(copy));
    files.retain(|(_, copy)| obstacle(copy).is_none());
    // Drafts tend to lie deeper, and copies to have longer names.
    files.sort_by_key(|(shown, _)| (shown.matches('/').count(), shown.len()));
    let solution = |(shown, file)| Solution {
        file,
        tree: Some(folder.to_owned()),
        shown,
    };
    // On Canvas, an answer that was typed in lacks the number of a file, which a page needs.
    let prefixes = handed.iter().filter_map(|handed| handed.prefix.clone());
    Submission {
        student: Some(student),
        platform_prefix: prefixes.max_by_key(String::len),
        shown: handed[0].entry.parts[0].clone(),
        solutions: files.into_iter().map(solution).collect(),
        listing,
        obstacle: first_obstacle,
        notes,
    }
}
