//! The source files beside a solution that it may import.

use std::ffi::OsStr;
use std::fs::{self, DirEntry, File};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::grants::Secrets;
use crate::runner::{Language, notebook};
use crate::sys::folder_of;

pub const PACKAGES: &str = "node_modules";

const MAX_FILE_SIZE: u64 = 64 << 20;
/// A solution may lie in a folder that holds all of someone's work.
const MAX_NEIGHBOURS: usize = 2000;
const MAX_DEPTH: usize = 4;

pub fn can_be_copied(file: &Path) -> bool {
    let is_small_file =
        |metadata: fs::Metadata| metadata.is_file() && metadata.len() <= MAX_FILE_SIZE;
    file.metadata().is_ok_and(is_small_file) && File::open(file).is_ok()
}

/// Their paths from the solution's folder. Other solutions are among the `secrets`.
pub fn of(solution: &Path, secrets: &Secrets) -> Vec<PathBuf> {
    let Ok(folder) = folder_of(solution).canonicalize() else {
        return Vec::new();
    };
    let (others, own): (Vec<_>, Vec<_>) = entries(&folder)
        .filter(|entry| Some(&*entry.file_name()) != solution.file_name())
        .partition(|entry| secrets.are_within(&entry.path()));
    let is_shared = others
        .iter()
        .any(|entry| is_in_language(&entry.path(), solution));
    let (mut found, rest): (Vec<_>, Vec<_>) = own
        .iter()
        .map(DirEntry::path)
        .partition(|path| is_source(path, solution));
    found.truncate(MAX_NEIGHBOURS);

    // Anything else comes along only if the sources name it.
    let text = if rest.is_empty() {
        String::new()
    } else {
        text_of(solution, &found)
    };
    for path in rest {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_json_module(&path, solution) && text.contains(&format!("./{name}")) {
            found.push(path);
        } else if path.is_dir()
            && has_word(&text, &name)
            && (!is_shared || path.join("__init__.py").exists())
        {
            // Beside other solutions, a folder that is no package may be a classmate's.
            add_sources(&path, solution, 1, &mut found);
        }
    }
    let relative = |path: &PathBuf| Some(path.strip_prefix(&folder).ok()?.to_owned());
    found
        .iter()
        .filter(|path| can_be_copied(path))
        .filter_map(relative)
        .collect()
}

/// The other files in a folder that holds nothing but the work of the solution's author.
pub fn all_in(folder: &Path, solution: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.flatten().map(walkdir::DirEntry::into_path);
    let others = paths.filter(move |path| path != solution && !notebook::is_notebook(path));
    others
        .filter(|path| can_be_copied(path))
        .take(MAX_NEIGHBOURS)
}

/// The packages that Node would find for a solution.
pub fn packages(solution: &Path) -> Option<PathBuf> {
    Language::of(solution).filter(|&language| language == Language::JavaScript)?;
    let folder = folder_of(solution).canonicalize().ok()?;
    let mut candidates = folder.ancestors().map(|folder| folder.join(PACKAGES));
    candidates.find(|packages| {
        packages
            .symlink_metadata()
            .is_ok_and(|metadata| metadata.is_dir())
    })
}

fn text_of(solution: &Path, neighbours: &[PathBuf]) -> String {
    let files = neighbours.iter().map(PathBuf::as_path).chain([solution]);
    let sources = files
        .filter(|file| can_be_copied(file))
        .filter_map(|file| fs::read(file).ok());
    sources
        .map(|source| String::from_utf8_lossy(&source).into_owned())
        .collect()
}

/// A link could lead anywhere, so it is left out, as hidden files are.
fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let is_plain = |entry: &DirEntry| {
        let name = entry.file_name();
        let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == PACKAGES;
        !is_hidden && entry.file_type().is_ok_and(|kind| !kind.is_symlink())
    };
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(is_plain)
}

fn add_sources(folder: &Path, solution: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    for path in entries(folder).map(|entry| entry.path()) {
        if found.len() >= MAX_NEIGHBOURS {
            return;
        }
        if is_source(&path, solution) {
            found.push(path);
        } else if depth < MAX_DEPTH && path.is_dir() {
            add_sources(&path, solution, depth + 1, found);
        }
    }
}

/// Whether the solution could import a file.
fn is_source(file: &Path, solution: &Path) -> bool {
    is_in_language(file, solution) && !notebook::is_notebook(file)
}

fn is_in_language(file: &Path, solution: &Path) -> bool {
    match Language::of(solution) {
        None => file.extension().is_some() && file.extension() == solution.extension(),
        language => Language::of(file) == language,
    }
}

fn is_json_module(file: &Path, solution: &Path) -> bool {
    Language::of(solution) == Some(Language::JavaScript)
        && file.extension() == Some(OsStr::new("json"))
        && !file.ends_with("package.json")
}

fn has_word(text: &str, word: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(is_in_word) && !text[start + word.len()..].starts_with(is_in_word)
    })
}
