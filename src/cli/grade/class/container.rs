//! A folder or a zip, as a flat list of entries.

use std::collections::HashSet;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use yore::code_pages::CP850;
use zip::ZipArchive;
use zip::result::ZipError;

use super::names::is_from_moodle;
use crate::cli::files::extension;

/// Files and folders that systems and tools leave behind. Names that start with a dot are ignored
/// too.
const JUNK_NAMES: [&str; 6] = [
    "__MACOSX",
    "node_modules",
    "__pycache__",
    "site-packages",
    "Thumbs.db",
    "desktop.ini",
];
/// A virtual environment is known by one of these in its folder, whatever that is called.
const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// The parts of a virtual environment. The rest of its folder is kept, since `python -m venv .`
/// puts one into a project's own folder.
const ENVIRONMENT_PARTS: &str =
    "pyvenv.cfg conda-meta bin lib lib64 include share etc Scripts Lib Include Library";
/// The extensions of files that may come with a program but are not source code.
const DOCUMENTS: &str = "txt md rtf pdf doc docx odt xls xlsx ods ppt pptx csv html htm xml json toml yml yaml lock log \
    png jpg jpeg gif bmp svg webp heic mp4 mov mkv webm";
const PARENT: &str = "..";

pub struct Entry {
    /// The number under which its container opens the entry.
    pub index: usize,
    /// The names on its path, of which there is at least one. None is `..`.
    pub parts: Vec<String>,
    pub kind: EntryKind,
}

pub enum EntryKind {
    Folder,
    /// A file, with the size that its container claims for it.
    File {
        claimed: u64,
    },
    /// A link, a pipe or a device.
    Link,
    /// An entry whose name has `..` in it, with that name.
    Escape(String),
}

impl Entry {
    pub fn size(&self) -> u64 {
        match self.kind {
            EntryKind::File { claimed } => claimed,
            _ => 0,
        }
    }
}

pub trait Container {
    /// The entries, without hidden files and those of [`JUNK_NAMES`].
    fn list(&self) -> Vec<Entry>;

    /// The entries of [`Self::list`], without virtual environments.
    fn entries(&self) -> Vec<Entry> {
        let mut entries = self.list();
        let mut environments = HashSet::new();
        for parts in entries.iter().map(|entry| &entry.parts) {
            let mark = parts
                .iter()
                .position(|part| ENVIRONMENT_MARKS.contains(&&**part));
            environments.extend(mark.map(|at| parts[..at].to_vec()));
        }
        let is_in_environment = |parts: &[String], at: usize| {
            ENVIRONMENT_PARTS.split(' ').any(|part| part == parts[at])
                && environments.contains(&parts[..at])
        };
        entries
            .retain(|Entry { parts, .. }| !(0..parts.len()).any(|at| is_in_environment(parts, at)));
        entries
    }

    fn open(&mut self, entry: &Entry) -> io::Result<Box<dyn Read + '_>>;
}

fn is_junk(name: &str) -> bool {
    name.starts_with('.') && !is_from_moodle(name) || JUNK_NAMES.contains(&name)
}

pub fn is_document(name: &str) -> bool {
    let ending = extension(Path::new(name));
    ending.is_some_and(|ending| DOCUMENTS.split_whitespace().any(|known| known == ending))
}

/// Joins each letter with its accent, which macOS stores apart.
fn composed(name: &str) -> String {
    name.nfc().collect()
}

pub struct Folder {
    root: PathBuf,
    paths: Vec<(PathBuf, Metadata)>,
}

impl Folder {
    /// Lists a folder, without the paths for which `skips` is true.
    pub fn read(root: &Path, skips: impl Fn(&Path) -> bool) -> io::Result<Self> {
        root.read_dir()?;
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name();
        let found = walk.into_iter().filter_entry(|entry| {
            !is_junk(&entry.file_name().to_string_lossy()) && !skips(entry.path())
        });
        let paths = found.map(|found| {
            let entry = found?;
            let metadata = entry.metadata()?;
            Ok((entry.into_path(), metadata))
        });
        Ok(Self {
            root: root.to_owned(),
            paths: paths.collect::<io::Result<_>>()?,
        })
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.paths.iter().map(|(path, _)| path.clone()).collect()
    }
}

impl Container for Folder {
    fn list(&self) -> Vec<Entry> {
        let entry = |(index, (path, metadata)): (usize, &(PathBuf, Metadata))| {
            let relative = path.strip_prefix(&self.root).expect("the walk began there");
            let parts = relative
                .iter()
                .map(|part| composed(&part.to_string_lossy()));
            let kind = match metadata.len() {
                _ if metadata.is_dir() => EntryKind::Folder,
                claimed if metadata.is_file() => EntryKind::File { claimed },
                _ => EntryKind::Link,
            };
            Entry {
                index,
                parts: parts.collect(),
                kind,
            }
        };
        self.paths.iter().enumerate().map(entry).collect()
    }

    fn open(&mut self, entry: &Entry) -> io::Result<Box<dyn Read + '_>> {
        let (path, _) = &self.paths[entry.index];
        Ok(Box::new(File::open(path)?))
    }
}

impl<R: Read + Seek> Container for ZipArchive<R> {
    fn list(&self) -> Vec<Entry> {
        let entry = |index: usize| {
            let stored = self.by_index_data(index).expect("the index is in range");
            let name = decode_name(stored.name_raw());
            // PowerShell writes backslashes.
            let parts = name
                .split(['/', '\\'])
                .filter(|part| !["", "."].contains(part));
            let (ups, parts): (Vec<_>, Vec<_>) =
                parts.map(composed).partition(|part| part == PARENT);
            let kind = if !ups.is_empty() {
                EntryKind::Escape(name.clone())
            } else if parts.iter().any(|part| is_junk(part)) {
                return None;
            } else if stored.is_symlink() {
                EntryKind::Link
            } else if stored.is_dir() {
                EntryKind::Folder
            } else {
                EntryKind::File {
                    claimed: stored.size(),
                }
            };
            (!parts.is_empty()).then_some(Entry { index, parts, kind })
        };
        (0..self.len()).filter_map(entry).collect()
    }

    fn open(&mut self, entry: &Entry) -> io::Result<Box<dyn Read + '_>> {
        match self.by_index(entry.index) {
            Ok(file) => Ok(Box::new(file)),
            Err(error @ ZipError::CompressionMethodNotSupported(_)) => {
                Err(io::Error::new(io::ErrorKind::Unsupported, error))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

/// Windows writes the code page of its console. The zip crate assumes the American one, which has
/// no capital such as `Á`. The western European one has all the letters of that, and those too.
fn decode_name(name: &[u8]) -> String {
    String::from_utf8(name.to_vec()).unwrap_or_else(|_| CP850.decode(name).into_owned())
}
