//! A file's name to its text, in UTF-8 with line feeds.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use indicatif::ProgressBar;
use memchr::memchr2;

pub type Text = Box<dyn Read + Send>;

/// Opens a file, or standard input for `-`. Progress is counted in the bytes of the file itself.
pub fn open(path: &Path, progress: &ProgressBar) -> io::Result<Text> {
    let file = if path == "-" { File::from(io::stdin().as_fd().try_clone_to_owned()?) } else { File::open(path)? };
    crate::pipes::widen(&file);
    let raw = progress.wrap_read(file);
    let bytes: Text = match extension(path).as_deref() {
        Some("gz") => Box::new(MultiGzDecoder::new(raw)),
        Some("zst") => Box::new(zstd::Decoder::new(raw)?),
        _ => Box::new(raw),
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    Ok(Box::new(LineFeeds { text, ends: Ends::Unknown, after_return: false }))
}

/// The ending of a name that says what is inside, in lower case: `csv` for `a.CSV.gz`.
pub fn content_extension(path: &Path) -> Option<String> {
    match extension(path)?.as_str() {
        "gz" | "zst" => extension(Path::new(path.file_stem()?)),
        other => Some(other.to_owned()),
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// The bytes in all the files, unless one of them is a pipe or the like.
pub fn total_size(paths: &[PathBuf]) -> Option<u64> {
    let size = |path: &PathBuf| {
        let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
        fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    };
    paths.iter().map(size).sum()
}

/// How the first line of a file ends.
#[derive(PartialEq)]
enum Ends {
    Unknown,
    /// LF or CRLF, which the readers take as they are.
    Feeds,
    Returns,
}

/// Turns the line ends of a file that uses bare CRs into LFs, without waiting for the byte after a CR.
struct LineFeeds<R> {
    text: R,
    ends: Ends,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if self.ends == Ends::Feeds || count == 0 {
                return Ok(count);
            }
            let mut kept = if self.after_return { 0 } else { memchr2(b'\r', b'\n', &buffer[..count]).unwrap_or(count) };
            let unchanged = kept;
            for read in unchanged..count {
                let byte = buffer[read];
                let second_half = self.after_return && byte == b'\n';
                if self.ends == Ends::Unknown && (self.after_return || byte == b'\n') {
                    self.ends = if byte == b'\n' { Ends::Feeds } else { Ends::Returns };
                }
                if self.ends == Ends::Feeds {
                    let from = read + usize::from(second_half);
                    buffer.copy_within(from..count, kept);
                    kept += count - from;
                    break;
                }
                self.after_return = byte == b'\r';
                if !second_half {
                    buffer[kept] = if self.after_return { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
