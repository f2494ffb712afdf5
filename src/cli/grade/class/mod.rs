//! `--class`: from a folder or a zip, as it was handed in, to a submission for each student.

mod choice;
mod container;
mod roster;
mod unpack;

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
pub use choice::Sought;
use container::{Container, Entry, Folder};
use roster::Handed;
use unpack::{Fault, unpack};
use zip::ZipArchive;

use super::submission::{Student, Submission};
use crate::cli::console::step_bar;
use crate::runner::Depot;

pub struct Class {
    pub submissions: Vec<Submission>,
    /// The files that it was read from, which no output may replace.
    pub sources: Vec<PathBuf>,
    /// The folder or the zip, which no student may read.
    pub path: Option<PathBuf>,
    /// It holds what was unpacked from that, in a folder for each student.
    pub depot: Option<Depot>,
}

impl Class {
    pub fn of_files(files: Vec<PathBuf>) -> anyhow::Result<Self> {
        let submissions = files.iter().map(|file| Submission::of_file(file));
        Ok(Self {
            submissions: submissions.collect::<anyhow::Result<_>>()?,
            sources: files,
            path: None,
            depot: None,
        })
    }

    /// Fails only for what is no one student's fault. `outputs` may lie in the class's folder.
    pub fn unpack(path: &Path, sought: &Sought, outputs: &[PathBuf]) -> anyhow::Result<Self> {
        let opened = if path.is_dir() {
            open_folder(path, outputs)
        } else {
            open_zip(path)
        };
        let mut opened = opened.with_context(|| path.display().to_string())?;
        let students = roster::by_student(opened.entries);
        ensure!(
            !students.is_empty(),
            "{}: there is no student in it",
            path.display()
        );

        let depot = Depot::create().context("cannot set up a scratch folder")?;
        let progress = step_bar("unpacking", students.len());
        let mut submissions = Vec::new();
        for (number, (student, handed)) in progress.wrap_iter(students.into_iter().enumerate()) {
            let folder = depot.path.join(number.to_string());
            let submission = take_in(&mut *opened.container, student, &handed, &folder, sought)?;
            if submission.file.is_err() {
                fs::remove_dir_all(folder).ok();
            }
            submissions.push(submission);
        }
        Ok(Self {
            submissions,
            sources: opened.sources,
            path: Some(path.to_owned()),
            depot: Some(depot),
        })
    }

    /// Those that are to be run.
    pub fn files(&self) -> Vec<PathBuf> {
        let files = self.submissions.iter().map(|submission| &submission.file);
        files.flatten().cloned().collect()
    }
}

struct OpenedClass {
    container: Box<dyn Container>,
    entries: Vec<Entry>,
    sources: Vec<PathBuf>,
}

fn open_folder(path: &Path, outputs: &[PathBuf]) -> anyhow::Result<OpenedClass> {
    let earlier = outputs.iter().filter(|output| is_from_earlier_run(output));
    let earlier: Vec<PathBuf> = earlier.flat_map(fs::canonicalize).collect();
    let is_output = |path: &Path| {
        path.canonicalize()
            .is_ok_and(|real| earlier.contains(&real))
    };
    let folder = Folder::list(path, is_output)?;
    Ok(OpenedClass {
        entries: folder.entries(),
        sources: folder.paths(),
        container: Box::new(folder),
    })
}

/// Whether an output that is there holds only what gridbatch writes, and so no student's work.
fn is_from_earlier_run(output: &Path) -> bool {
    let has_ending =
        |file: &Path, known: &str| file.extension().is_some_and(|ending| ending == known);
    match output.read_dir() {
        Ok(pages) => pages.flatten().all(|page| has_ending(&page.path(), "txt")),
        Err(_) => ["csv", "jsonl", "txt"]
            .iter()
            .any(|ending| has_ending(output, ending)),
    }
}

fn open_zip(path: &Path) -> anyhow::Result<OpenedClass> {
    let file = BufReader::new(File::open(path)?);
    let zip = ZipArchive::new(file).context("it is neither a folder nor a whole zip")?;
    ensure!(
        !zip.has_duplicate_names(),
        "it holds two entries of one name; unpack it, and name the folder"
    );
    let mut entries = zip.entries();
    roster::unwrap(&mut entries);
    Ok(OpenedClass {
        container: Box::new(zip),
        entries,
        sources: vec![path.to_owned()],
    })
}

fn take_in(
    class: &mut dyn Container,
    student: Student,
    handed: &[Handed],
    folder: &Path,
    sought: &Sought,
) -> anyhow::Result<Submission> {
    let files = match unpack(class, handed, folder, sought) {
        Ok(files) => Ok(files),
        Err(Fault::Student(cause)) => Err(cause),
        Err(Fault::Machine(error)) => return Err(error).context("cannot unpack the class"),
    };
    let chosen = files
        .as_ref()
        .map_err(Clone::clone)
        .and_then(|files| sought.choose(files));
    let shown = chosen
        .as_ref()
        .map_or(&handed[0].entry.parts[0], |file| &file.shown);
    Ok(Submission {
        student: Some(student),
        shown: shown.clone(),
        file: chosen.map(|file| file.copy.clone().expect("a source was copied")),
    })
}
