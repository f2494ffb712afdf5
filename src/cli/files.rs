//! The files that a command reads, and gzip and zstd for every file whose name asks for one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use indicatif::ProgressBar;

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

/// The largest window that `zstd --long` writes, as a power of two. Only what a file uses is allocated.
const ZSTD_WINDOW_LOG_MAX: u32 = if usize::BITS >= 64 { 31 } else { 30 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    None,
    Gzip,
    Zstd,
}

impl Compression {
    pub fn of(path: &Path) -> Self {
        match extension(path).as_deref() {
            Some("gz") => Self::Gzip,
            Some("zst") => Self::Zstd,
            _ => Self::None,
        }
    }

    pub fn decoder(self, bytes: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::None => Box::new(bytes),
            Self::Gzip => Box::new(MultiGzDecoder::new(bytes)),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(bytes)?;
                decoder.window_log_max(ZSTD_WINDOW_LOG_MAX)?;
                Box::new(decoder)
            }
        })
    }

    pub fn compressor<W: Write>(self, sink: W) -> io::Result<Compressor<W>> {
        Ok(match self {
            Self::None => Compressor::None(sink),
            Self::Gzip => Compressor::Gzip(GzEncoder::new(sink, flate2::Compression::default())),
            Self::Zstd => {
                let mut encoder = zstd::Encoder::new(sink, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Compressor::Zstd(encoder)
            }
        })
    }
}

pub enum Compressor<W: Write> {
    None(W),
    Gzip(GzEncoder<W>),
    Zstd(zstd::Encoder<'static, W>),
}

impl<W: Write> Compressor<W> {
    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::None(sink) => sink,
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
        }
    }

    pub fn get_ref(&self) -> &W {
        match self {
            Self::None(sink) => sink,
            Self::Gzip(encoder) => encoder.get_ref(),
            Self::Zstd(encoder) => encoder.get_ref(),
        }
    }

    /// Ends the stream, and gives the sink back.
    pub fn finish(self) -> io::Result<W> {
        match self {
            Self::None(sink) => Ok(sink),
            Self::Gzip(encoder) => encoder.finish(),
            Self::Zstd(encoder) => encoder.finish(),
        }
    }
}

/// The ending of a name that says what is inside, in lower case: `csv` for `a.CSV.gz`.
pub fn content_extension(path: &Path) -> Option<String> {
    match Compression::of(path) {
        Compression::None => extension(path),
        Compression::Gzip | Compression::Zstd => extension(Path::new(path.file_stem()?)),
    }
}

/// The extension of a file's name, in lower case.
pub fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
