//! What the name of an output stands for.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

use crate::cli::files::content_extension;
use crate::sys::files::{is_regular, lists_descriptors};
use crate::sys::folder_of;

/// A longer chain is a loop, which opening the file then reports in the system's words.
const MAX_LINKS: usize = 64;
/// A file with one of these endings would be taken for something that gridbatch does not write.
const FOREIGN_EXTENSIONS: &str = "png jpg jpeg gif bmp webp tif tiff ico svg eps ps pdf html htm doc docx odt rtf tex \
    ppt pptx odp xls xlsx xlsm xlsb ods numbers ipynb yaml yml toml arff sql db sqlite sqlite3 parquet arrow feather npy npz \
    pkl pickle h5 hdf5 mat rds avro orc zip tar tgz 7z rar xz bz2 lz4 mp4";

pub enum Place {
    /// Opening `/dev/stdout` again would give a second position in the file, so it is never done.
    StandardOutput,
    StandardError,
    /// Another file that is open already, such as `/dev/fd/63`. A rename would cut it off from its reader.
    Descriptor(PathBuf),
    /// A name that is no symbolic link, and need not exist.
    File(PathBuf),
}

/// What messages call an output.
pub fn name(path: &Path) -> String {
    if path == "-" {
        "standard output".into()
    } else {
        path.display().to_string()
    }
}

impl Place {
    /// Like [`Self::locate`], and fails for the name of a format that records are not written in.
    pub fn resolve(path: &Path) -> io::Result<Self> {
        let extension = content_extension(path).unwrap_or_default();
        if FOREIGN_EXTENSIONS
            .split(' ')
            .any(|known| known == extension)
        {
            return Err(io::Error::other(format!(
                "gridbatch does not write .{extension}; name a .csv, .tsv, .jsonl or .txt file, and convert that"
            )));
        }
        Self::locate(path)
    }

    /// Follows symbolic links as opening would, also to a file that is not there yet.
    pub fn locate(path: &Path) -> io::Result<Self> {
        if path == "-" {
            return Ok(Self::StandardOutput);
        }
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if names_a_folder(&path) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            if let Some(place) = Self::descriptor(&path) {
                return Ok(place);
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder_of(&path).join(target),
                Err(_) => break,
            }
        }
        Ok(Self::File(path))
    }

    fn descriptor(path: &Path) -> Option<Self> {
        let is_listed = lists_descriptors(folder_of(path));
        if path == "/dev/stdout" || is_listed && path.ends_with("1") {
            Some(Self::StandardOutput)
        } else if path == "/dev/stderr" || is_listed && path.ends_with("2") {
            Some(Self::StandardError)
        } else {
            is_listed.then(|| Self::Descriptor(path.to_owned()))
        }
    }

    /// Whether this is a regular file that one of the inputs names too.
    pub fn is_among(&self, inputs: &[PathBuf]) -> bool {
        let output = match self {
            Self::StandardOutput => identify_stream(Handle::stdout()),
            Self::StandardError => identify_stream(Handle::stderr()),
            Self::Descriptor(path) | Self::File(path) => identify_file(path),
        };
        let identify_input = |input: &PathBuf| {
            if input == "-" {
                identify_stream(Handle::stdin())
            } else {
                identify_file(input)
            }
        };
        output.is_some() && inputs.iter().any(|input| identify_input(input) == output)
    }
}

/// `Path` forgets a last `/` or `/.`, so this looks at the name as it was written.
fn names_a_folder(path: &Path) -> bool {
    let written = path.to_string_lossy();
    matches!(
        written.rsplit(path::is_separator).next(),
        Some("" | "." | "..")
    )
}

fn identify_stream(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| is_regular(handle.as_file()))
}

/// A handle opens the file, which on a named pipe would wait for the other end.
fn identify_file(path: &Path) -> Option<Handle> {
    if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}
