//! The private folder of one run.
//!
//! The scratch folder mirrors the disk: each file that a solution gets has its real path, with the
//! scratch folder as the root. So relative paths lead to the same files, and to nothing else.

use std::ffi::OsString;
use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::sys::files;

/// Holds the path of a solution, so that no shell ever parses that.
pub const FILE_VARIABLE: &str = "GRIDBATCH_SUBMISSION";
/// Holds the path of the scratch folder, in which an adapter finds the files that it is to load.
const ROOT_VARIABLE: &str = "GRIDBATCH_ROOT";
/// The bytes that a run may add, counting a block for each file.
const MAX_GROWTH: u64 = 256 << 20;
const BLOCK: u64 = 4 << 10;

/// The files that a scratch folder starts with. Each is a real path and its *place*, which is its
/// path in the folder. They are not `PathBuf`s, which JSON can hold only if they are Unicode.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Workspace {
    copies: Vec<[OsString; 2]>,
    /// Files to write, each as its text and its place. They replace copies at the same place.
    texts: Vec<(String, OsString)>,
    links: Vec<[OsString; 2]>,
    folders: Vec<OsString>,
    /// The place of the solution.
    pub solution: Option<OsString>,
    /// The place of the folder that holds its author's files.
    pub own_folder: Option<OsString>,
    /// The place of the folder that the command starts in. With `None`, it starts in the user's own
    /// folder.
    pub start: Option<OsString>,
    /// Where the scratch folder is moved to if the command succeeds.
    pub keep_as: Option<OsString>,
}

impl Workspace {
    /// The prefixes that paths have in a scratch folder with this root, the longest first.
    pub fn paths_in(&self, root: &Path) -> Vec<String> {
        let own = self
            .own_folder
            .iter()
            .map(|place| root.join(place).join(""));
        let paths = own.chain([root.to_owned()]);
        paths.map(|path| path.to_string_lossy().into()).collect()
    }

    pub fn copy(&mut self, file: PathBuf, place: PathBuf) {
        self.copies.push([file.into(), place.into()]);
    }

    /// Each file that is copied, with its place.
    pub fn copies(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.copies
            .iter()
            .map(|[file, place]| (Path::new(file), Path::new(place)))
    }

    pub fn drop_copies(&mut self) {
        self.copies.clear();
    }

    pub fn write(&mut self, text: String, place: PathBuf) {
        self.texts.push((text, place.into()));
    }

    pub fn make_folder(&mut self, place: PathBuf) {
        self.folders.push(place.into());
    }

    pub fn link(&mut self, target: PathBuf, place: PathBuf) {
        self.links.push([target.into(), place.into()]);
    }

    pub fn link_targets(&self) -> impl Iterator<Item = PathBuf> {
        self.links.iter().map(|[target, _]| target.into())
    }
}

/// The place in a scratch folder of a path on the disk.
pub fn mirrored(path: &Path) -> io::Result<PathBuf> {
    let mut place = PathBuf::new();
    for component in path::absolute(path)?.components() {
        match component {
            Component::Normal(name) => place.push(name),
            Component::ParentDir => _ = place.pop(),
            _ => {}
        }
    }
    Ok(place)
}

/// A scratch folder, which is removed when it is dropped.
pub struct Scratch {
    /// The folder that holds the root. The command has no rights in it outside the root.
    outer: PathBuf,
    pub root: PathBuf,
    solution: Option<PathBuf>,
    keep_as: Option<OsString>,
    copied: u64,
}

impl Scratch {
    /// A file beside the root, which a confined command must not be able to touch.
    pub const WITNESS: &str = "witness";

    pub fn create(workspace: &Workspace) -> io::Result<Self> {
        let outer = tempfile::Builder::new()
            .prefix("gridbatch-")
            .tempdir()?
            .keep();
        let mut scratch = Self {
            root: outer.join("root"),
            outer,
            solution: None,
            keep_as: workspace.keep_as.clone(),
            copied: 0,
        };
        files::make_private(&scratch.outer)?;
        fs::create_dir(&scratch.root)?;
        fs::write(scratch.outer.join(Self::WITNESS), "")?;
        // macOS has its temporary folder behind a link, and its profiles take only real paths.
        if cfg!(unix) {
            scratch.root = scratch.root.canonicalize()?;
        }
        scratch.solution = workspace
            .solution
            .as_ref()
            .map(|place| scratch.root.join(place));
        // The links come last, so that nothing is written through one.
        for place in workspace.folders.iter().chain(&workspace.start) {
            fs::create_dir_all(scratch.root.join(place))?;
        }
        for [file, place] in &workspace.copies {
            scratch.copied += BLOCK + fs::copy(file, scratch.make_room(place)?)?;
        }
        for (text, place) in &workspace.texts {
            let path = scratch.make_room(place)?;
            // A copy is read-only if its original is.
            fs::remove_file(&path).ok();
            fs::write(path, text)?;
        }
        for [target, place] in &workspace.links {
            scratch.link(Path::new(target), Path::new(place))?;
        }
        Ok(scratch)
    }

    /// Moves the root to where the workspace wants it. Call it only once the command's processes have ended.
    pub fn keep_if_wanted(self) -> io::Result<()> {
        match &self.keep_as {
            Some(path) => fs::rename(&self.root, path),
            None => Ok(()),
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let solution = self.solution.as_deref().map(|file| (FILE_VARIABLE, file));
        solution.into_iter().chain([(ROOT_VARIABLE, &*self.root)])
    }

    /// Whether the run has used up its disk space. `unlinked` is the size of the files that are
    /// open, but no longer in any folder.
    pub fn is_overfull(&self, unlinked: u64) -> bool {
        let mut size = unlinked;
        let mut folders = vec![self.root.clone()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let Ok(metadata) = entry.metadata() else {
                    continue;
                };
                size += BLOCK + metadata.len();
                if size > self.copied + MAX_GROWTH {
                    return true;
                }
                if metadata.is_dir() {
                    folders.push(entry.path());
                }
            }
        }
        size > self.copied + MAX_GROWTH
    }

    /// Creates the folders above a place, and returns the place's full path.
    fn make_room(&self, place: impl AsRef<Path>) -> io::Result<PathBuf> {
        let path = self.root.join(place);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        Ok(path)
    }

    /// Links a target into a place. If a folder is there already, the target's entries are linked
    /// one by one.
    fn link(&self, target: &Path, place: &Path) -> io::Result<()> {
        let mut above = place.ancestors().map(|place| self.root.join(place));
        if above.any(|path| path.is_symlink()) {
            return Ok(());
        }
        let path = self.make_room(place)?;
        if !path.exists() {
            return files::link(target, &path);
        }
        for entry in fs::read_dir(target).into_iter().flatten().flatten() {
            self.link(&entry.path(), &place.join(entry.file_name()))?;
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        files::remove_folder(&self.outer);
    }
}
