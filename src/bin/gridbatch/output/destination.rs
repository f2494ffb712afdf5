//! Standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;

use crate::pipes;

pub struct Destination {
    name: String,
    target: Target,
    failure: Option<io::Error>,
    /// The next byte is the empty line before the first record.
    drop_first_byte: bool,
}

enum Target {
    Direct(File),
    Whole(AtomicWriteFile),
}

impl Destination {
    /// Opens `path`, or standard output. It must be none of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let identity = |path: &Path| {
            let file = fs::metadata(if path == "-" { Path::new("/dev/stdin") } else { path }).ok()?;
            file.is_file().then(|| (file.dev(), file.ino()))
        };
        let written = identity(path.unwrap_or(Path::new("/dev/stdout")));
        ensure!(
            written.is_none() || !inputs.iter().any(|input| identity(input) == written),
            "{name}: it is also an input; write to another file"
        );
        let target = Target::open(path).with_context(|| name.clone())?;
        Ok(Self { name, target, failure: None, drop_first_byte: false })
    }

    /// For records that each start with the empty line that sets them apart.
    pub fn drop_first_byte(&mut self) {
        self.drop_first_byte = true;
    }

    pub fn is_terminal(&self) -> bool {
        self.target.file().is_terminal()
    }

    /// Breaks once a write has failed. [`Self::finish`] tells how.
    pub fn write(&mut self, bytes: &[u8]) -> ControlFlow<()> {
        if self.failure.is_none() && !bytes.is_empty() {
            let start = usize::from(std::mem::take(&mut self.drop_first_byte));
            self.failure = self.target.file().write_all(&bytes[start..]).err();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Breaks if the reader has gone, even when there is nothing to write.
    pub fn watch(&mut self) -> ControlFlow<()> {
        if pipes::is_closed(self.target.file()) {
            self.failure.get_or_insert(io::ErrorKind::BrokenPipe.into());
        }
        self.write(b"")
    }

    /// Puts the file in place if the output is whole. A closed pipe is no failure.
    pub fn finish(self, is_whole: bool) -> anyhow::Result<()> {
        let outcome = match (self.failure, self.target) {
            (Some(error), _) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            (None, Target::Whole(file)) if is_whole => file.commit(),
            _ => Ok(()),
        };
        outcome.context(self.name)
    }

    /// Writes all of a small output.
    pub fn deliver(mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let is_whole = self.write(bytes).is_continue();
        self.finish(is_whole)
    }
}

impl Target {
    fn open(path: Option<&Path>) -> io::Result<Self> {
        // These names stand for what is already open, which a rename would cut off from its reader.
        let is_alias = |path: &Path| {
            ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|alias| path.starts_with(alias))
        };
        let file = match path {
            None => File::from(io::stdout().as_fd().try_clone_to_owned()?),
            Some(path) if is_alias(path) || fs::metadata(path).is_ok_and(|file| !file.is_file()) => {
                File::options().append(true).open(path)?
            }
            // The rename must replace what a symbolic link points to, not the link.
            Some(path) => {
                return AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path)).map(Self::Whole);
            }
        };
        pipes::widen(&file);
        Ok(Self::Direct(file))
    }

    fn file(&self) -> &File {
        match self {
            Self::Direct(file) => file,
            Self::Whole(file) => file.as_file(),
        }
    }
}
