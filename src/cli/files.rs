//! The files that a command reads.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::compression::{Compression, content_extension};
use crate::input::{Bytes, Input};
use crate::sys::files;

/// The files as input. Each is opened when its turn comes.
pub fn inputs(paths: Vec<PathBuf>, progress: &ProgressBar) -> Vec<Input> {
    let input = |path: PathBuf| {
        let progress = progress.clone();
        Input {
            name: path.to_string_lossy().into(),
            extension: content_extension(&path),
            open: Box::new(move || open(&path, &progress)),
        }
    };
    paths.into_iter().map(input).collect()
}

/// Opens a file, or standard input for `-`. Progress is counted in the bytes of the file itself.
pub fn open(path: &Path, progress: &ProgressBar) -> io::Result<Bytes> {
    Compression::of(path).decoder(progress.wrap_read(open_raw(path)?))
}

fn open_raw(path: &Path) -> io::Result<Bytes> {
    // Only through `Stdin` does a Windows console give UTF-8.
    if path == "-" && io::stdin().is_terminal() {
        return Ok(Box::new(io::stdin()));
    }
    let file = if path == "-" {
        files::duplicate(io::stdin())?
    } else {
        File::open(path)?
    };
    files::widen_pipe(&file);
    Ok(Box::new(file))
}

/// The bytes in all the files, unless one of them is a pipe or the like.
pub fn total_size(paths: &[PathBuf]) -> Option<u64> {
    paths.iter().map(|path| size(path)).sum()
}

fn size(path: &Path) -> Option<u64> {
    let metadata = if path == "-" {
        files::duplicate(io::stdin())
            .ok()
            .filter(files::is_regular)?
            .metadata()
    } else {
        fs::metadata(path)
    };
    metadata
        .ok()
        .filter(fs::Metadata::is_file)
        .map(|file| file.len())
}
