//! A file's name to its text, in UTF-8 with line feeds.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::ProgressBar;

use super::line_ending::LineFeeds;
use crate::cli::compression::Compression;
use crate::input::binary::TextOnly;
use crate::sys::files;

pub type Text = Box<dyn Read + Send>;

/// Opens a file, or standard input for `-`. Progress is counted in the bytes of the file itself.
pub fn open(path: &Path, progress: &ProgressBar) -> io::Result<Text> {
    let bytes = Compression::of(path).decoder(progress.wrap_read(open_raw(path)?))?;
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Ok(Box::new(LineFeeds::new(TextOnly::new(text))))
}

fn open_raw(path: &Path) -> io::Result<Box<dyn Read + Send>> {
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
