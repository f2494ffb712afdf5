//! A file that someone has handed in.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::phrases::Phrase;
use crate::sys::folder_of;

pub const MAX_FILE_SIZE: u64 = 64 << 20;
/// A source file is searched for at most this many paths.
const MAX_PATHS: usize = 200;
const MAX_PATH_LENGTH: usize = 200;

#[derive(Clone)]
pub struct Solution {
    pub file: PathBuf,
    /// The folder that holds all of its author's files and nothing else, if there is one.
    pub tree: Option<PathBuf>,
    /// The file's name as the teacher knows it.
    pub shown: String,
}

impl Solution {
    pub fn of_file(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            tree: None,
            shown: file.display().to_string(),
        }
    }

    pub fn file_name(&self) -> String {
        let name = self.file.file_name().unwrap_or_default();
        name.display().to_string()
    }

    pub fn read(&self) -> Result<Vec<u8>, Phrase> {
        let unreadable = |error: std::io::Error| Phrase::Unreadable(error.to_string());
        self.file.metadata().map_err(unreadable)?;
        if !can_be_copied(&self.file) {
            return Err(Phrase::NotASmallFile);
        }
        fs::read(&self.file).map_err(unreadable)
    }

    /// The folder that the author probably ran the file from: the nearest one in the tree from
    /// which most of the file's paths lead to files. `None` stands for the user's own folder.
    pub fn working_folder(&self) -> Option<&Path> {
        let tree = self.tree.as_deref()?;
        let source = self.read().unwrap_or_default();
        let source = String::from_utf8_lossy(&source);
        let is_path = |piece: &&str| {
            piece.len() <= MAX_PATH_LENGTH && piece.contains(['.', '/']) && !piece.contains('\n')
        };
        let pieces = source.split(['"', '\'', '`', '\\']).filter(is_path);
        let relative = pieces.filter(|piece| Path::new(piece).is_relative());
        let paths: BTreeSet<&str> = relative.take(MAX_PATHS).collect();
        let count_from = |folder: &Path| {
            let found = paths.iter().filter(|path| folder.join(path).is_file());
            found.count()
        };
        let own = folder_of(&self.file).ancestors();
        let own = own.take_while(|folder| folder.starts_with(tree));
        let (count, best) = own
            .map(|folder| (count_from(folder), folder))
            .max_by_key(|&(count, folder)| (count, folder.as_os_str().len()))?;
        // The teacher may have given the class a data file with `--allow`.
        (count > 0 || count_from(Path::new(".")) == 0).then_some(best)
    }
}

pub fn can_be_copied(file: &Path) -> bool {
    let is_small_file =
        |metadata: fs::Metadata| metadata.is_file() && metadata.len() <= MAX_FILE_SIZE;
    file.metadata().is_ok_and(is_small_file) && File::open(file).is_ok()
}
