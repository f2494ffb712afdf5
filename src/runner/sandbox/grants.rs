//! Works out the paths that a solution may read.
//!
//! A right to a folder covers everything in it, so a folder that holds a secret is granted entry by
//! entry.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sys::confinement::SYSTEM_PATHS;
use crate::sys::folder_of;

/// The real paths of the files and folders that no grant may cover.
#[derive(Clone, Default)]
pub struct Secrets(BTreeSet<PathBuf>);

impl Secrets {
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::default().with(paths)
    }

    pub fn with(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let real = paths
            .into_iter()
            .filter_map(|path| real_path(path.as_ref()));
        Self(self.0.iter().cloned().chain(real).collect())
    }

    /// Whether a real path is a secret, or a folder with one in it.
    pub fn are_within(&self, path: &Path) -> bool {
        self.0.contains(path) || self.are_below(path)
    }

    /// Whether a real path is a folder with a secret in it. The path itself may be a secret or not.
    pub fn are_below(&self, path: &Path) -> bool {
        let mut from_there = self
            .0
            .range(path.to_owned()..)
            .filter(|secret| *secret != path);
        from_there
            .next()
            .is_some_and(|secret| secret.starts_with(path))
    }

    /// Whether a real path is a folder with several secrets in it.
    pub fn are_several_below(&self, path: &Path) -> bool {
        let mut from_there = self.0.range(path.to_owned()..);
        from_there
            .nth(1)
            .is_some_and(|secret| secret.starts_with(path))
    }

    /// Splits a path into the parts that hold no secret. Each part comes with its place in the
    /// scratch folder, given the `place` of the whole.
    pub fn carve(&self, path: &Path, place: &Path) -> Vec<(PathBuf, PathBuf)> {
        let Ok(real) = path.canonicalize() else {
            return Vec::new();
        };
        if !self.are_within(&real) {
            return vec![(real, place.to_owned())];
        }
        if self.0.contains(&real) {
            return Vec::new();
        }
        // A link in a folder gives no right to what it points to.
        let entries = fs::read_dir(real).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
            .flat_map(|entry| self.carve(&entry.path(), &place.join(entry.file_name())))
            .collect()
    }

    pub fn carve_all(&self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let parts = paths.into_iter().flat_map(|path| self.carve(&path, &path));
        parts.map(|(real, _)| real).collect()
    }
}

/// Resolves links in a path. The file need not exist yet, as the sheet does not, but its folder
/// must.
fn real_path(path: &Path) -> Option<PathBuf> {
    let in_its_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder)
}

/// [`SYSTEM_PATHS`], in which a `*` at the end stands for any version.
pub fn system_paths() -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for path in SYSTEM_PATHS.split_whitespace() {
        let Some(start) = path.strip_suffix('*') else {
            paths.push(path.into());
            continue;
        };
        let entries = fs::read_dir(folder_of(Path::new(start)))
            .into_iter()
            .flatten()
            .flatten();
        let matches = |path: &PathBuf| path.to_string_lossy().starts_with(start);
        paths.extend(entries.map(|entry| entry.path()).filter(matches));
    }
    paths
}
