//! A folder or a zip, as a flat list of entries.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use yore::code_pages::CP850;
use zip::ZipArchive;

/// What systems and tools leave behind, besides names that start with a dot.
const LITTER: [&str; 7] = [
    "__MACOSX",
    "node_modules",
    "__pycache__",
    "venv",
    "site-packages",
    "Thumbs.db",
    "desktop.ini",
];
const PARENT: &str = "..";

pub struct Entry {
    /// By which its container opens it.
    pub index: usize,
    /// The names on its path, of which there is at least one. None is `..`.
    pub parts: Vec<String>,
    pub kind: EntryKind,
}

pub enum EntryKind {
    Folder,
    /// With the size that a zip claims for it. A file on the disk claims none.
    File {
        claimed: u64,
    },
    Link,
    /// Its name, which is this one, has `..` in it.
    Escape(String),
    Unreadable(String),
}

pub trait Container {
    /// Without the litter.
    fn entries(&self) -> Vec<Entry>;

    fn open(&mut self, entry: &Entry) -> io::Result<Box<dyn Read + '_>>;
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.contains(&name)
}

/// macOS stores a letter and its accent apart.
fn composed(name: &str) -> String {
    name.nfc().collect()
}

pub struct Folder {
    root: PathBuf,
    /// All that is in it, and what keeps each from being read.
    paths: Vec<(PathBuf, Option<String>)>,
}

impl Folder {
    /// `skips` says which paths are no part of it.
    pub fn list(root: &Path, skips: impl Fn(&Path) -> bool) -> io::Result<Self> {
        root.read_dir()?;
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name();
        let found = walk.into_iter().filter_entry(|entry| {
            !is_litter(&entry.file_name().to_string_lossy()) && !skips(entry.path())
        });
        let paths = found.map(|found| match found {
            Ok(entry) => Ok((entry.into_path(), None)),
            Err(error) => match error.path().filter(|&path| path != root) {
                Some(path) => Ok((path.to_owned(), error.io_error().map(io::Error::to_string))),
                None => Err(error.into()),
            },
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
    fn entries(&self) -> Vec<Entry> {
        let entry = |(index, (path, fault)): (usize, &(PathBuf, Option<String>))| {
            let relative = path.strip_prefix(&self.root).expect("the walk began there");
            let parts = relative
                .iter()
                .map(|part| composed(&part.to_string_lossy()));
            let kind = match (fault, path.symlink_metadata()) {
                (Some(cause), _) => EntryKind::Unreadable(cause.clone()),
                (_, Err(error)) => EntryKind::Unreadable(error.to_string()),
                (_, Ok(metadata)) if metadata.is_dir() => EntryKind::Folder,
                (_, Ok(metadata)) if metadata.is_file() => EntryKind::File { claimed: 0 },
                (_, Ok(metadata)) if metadata.is_symlink() => EntryKind::Link,
                _ => EntryKind::Unreadable(io::ErrorKind::Unsupported.to_string()),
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
    fn entries(&self) -> Vec<Entry> {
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
            } else if parts.iter().any(|part| is_litter(part)) {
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
        Ok(Box::new(self.by_index(entry.index)?))
    }
}

/// Windows writes the code page of its console. The zip crate assumes the American one, which has
/// no capital such as `Á`. The western European one has all the letters of that, and those too.
fn decode_name(name: &[u8]) -> String {
    String::from_utf8(name.to_vec()).unwrap_or_else(|_| CP850.decode(name).into_owned())
}
