//! The source files beside a solution that it may import.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use super::grants::Secrets;
use crate::runner::language::{Adapter, Language, has_ending};
use crate::runner::notebook;
use crate::runner::solution::can_be_copied;
use crate::sys::folder_of;

/// A cap on the number of files, since a solution may lie in a folder that holds all of someone's
/// work.
const MAX_NEIGHBOURS: usize = 2000;
const MAX_DEPTH: usize = 4;

/// The neighbours' paths, relative to the solution's folder. That folder holds no other solution.
pub fn of(solution: &Path, secrets: &Secrets) -> Vec<PathBuf> {
    let Ok(folder) = folder_of(solution).canonicalize() else {
        return Vec::new();
    };
    let others = entries(&folder).map(|entry| entry.path());
    let (mut found, rest): (Vec<_>, Vec<_>) = others
        .filter(|path| path.file_name() != solution.file_name() && !secrets.are_within(path))
        .partition(|path| is_source(path, solution));
    found.truncate(MAX_NEIGHBOURS);

    // Any other file is copied only if the sources name it.
    let text = if rest.is_empty() {
        String::new()
    } else {
        text_of(solution, &found)
    };
    let is_in_word = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let words: HashSet<&str> = text.split(|c| !is_in_word(c)).collect();
    for path in rest {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_data_module(&path, solution) && text.contains(&format!("./{name}")) {
            found.push(path);
        } else if path.is_dir() && words.contains(&*name) {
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

/// The folder of packages that the interpreter would find for a solution.
pub fn packages(solution: &Path) -> Option<PathBuf> {
    let name = adapter_for(solution)?.packages?;
    let folder = folder_of(solution).canonicalize().ok()?;
    let mut candidates = folder.ancestors().map(|folder| folder.join(name));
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

/// The entries of a folder, without hidden files and without links, which could lead anywhere.
fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let is_plain = |entry: &DirEntry| {
        let name = entry.file_name();
        let mut packages =
            Language::all().filter_map(|language| language.adapter.as_ref()?.packages);
        let is_hidden =
            name.as_encoded_bytes().starts_with(b".") || packages.any(|folder| name == folder);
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
        Some(language) => has_ending(file, language.endings),
    }
}

fn is_data_module(file: &Path, solution: &Path) -> bool {
    let ending = adapter_for(solution).and_then(|adapter| adapter.data_modules);
    has_ending(file, ending.as_slice()) && !file.ends_with("package.json")
}

fn adapter_for(solution: &Path) -> Option<&'static Adapter> {
    Language::of(solution)?.adapter.as_ref()
}
