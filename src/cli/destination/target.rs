//! An open output: a stream, or a file that is written out of sight and then takes its name in one step.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Stdout, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use anyhow::Context;
use atomic_write_file::AtomicWriteFile;

use super::place::Place;
use crate::sys::files::inherit_access;
use crate::sys::{files, folder_of};

pub enum Target {
    /// Standard output as a terminal. On Windows it takes UTF-16, and must be told to show colours.
    Terminal(AutoStream<Stdout>),
    /// A pipe, a device or a redirected stream, whose reader sees each write at once.
    Direct(File),
    Staged(StagedFile),
}

impl Target {
    pub fn open(place: Place) -> anyhow::Result<Self> {
        let file = match place {
            Place::StandardOutput if io::stdout().is_terminal() => {
                return Ok(Self::Terminal(AutoStream::always(io::stdout())));
            }
            Place::StandardOutput => files::duplicate(io::stdout())?,
            Place::StandardError => files::duplicate(io::stderr())?,
            Place::Descriptor(path) => File::options().append(true).open(path)?,
            Place::File(path) => return Self::open_file(path),
        };
        Ok(Self::direct(file))
    }

    /// First opens the old file for writing, which changes nothing but fails where the shell's `>`
    /// would.
    fn open_file(path: PathBuf) -> anyhow::Result<Self> {
        let old = match File::options().write(true).open(&path) {
            Ok(file) if files::is_regular(&file) => Some(file.metadata()?),
            Ok(pipe_or_device) => return Ok(Self::direct(pipe_or_device)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        StagedFile::create(path, old.as_ref()).map(Self::Staged)
    }

    fn direct(file: File) -> Self {
        files::widen_pipe(&file);
        Self::Direct(file)
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Terminal(_) => true,
            Self::Direct(file) => file.is_terminal(),
            Self::Staged(_) => false,
        }
    }

    pub fn is_staged(&self) -> bool {
        matches!(self, Self::Staged(_))
    }

    pub fn has_lost_its_reader(&self) -> bool {
        matches!(self, Self::Direct(file) if files::has_lost_its_reader(file))
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Terminal(terminal) => terminal.write(bytes),
            Self::Direct(file) => file.write(bytes),
            Self::Staged(staged) => staged.as_file().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Terminal(terminal) => terminal.flush(),
            Self::Direct(_) | Self::Staged(_) => Ok(()),
        }
    }
}

pub struct StagedFile {
    file: AtomicWriteFile,
    /// A short name to commit to first. The crate lengthens the name that it is given, which fails for a long one.
    staging_path: PathBuf,
    path: PathBuf,
}

impl StagedFile {
    /// `old` describes the file that is to be replaced, if there is one.
    pub fn create(path: PathBuf, old: Option<&Metadata>) -> anyhow::Result<Self> {
        let folder = folder_of(&path);
        let staging_path = folder.join(format!(".gridbatch-{:016x}", rand::random::<u64>()));
        let file = match AtomicWriteFile::open(&staging_path) {
            Ok(file) => file,
            Err(error) if old.is_some() => {
                let need = format!(
                    "to replace it in one step, a new file must be made in the folder {}",
                    folder.display()
                );
                return Err(error).context(need);
            }
            Err(error) => return Err(error.into()),
        };
        if let Some(old) = old {
            inherit_access(file.as_file(), old).context("cannot pass its permissions on")?;
        }
        Ok(Self {
            file,
            staging_path,
            path,
        })
    }

    pub fn as_file(&self) -> &File {
        self.file.as_file()
    }

    pub fn commit(self) -> anyhow::Result<()> {
        self.file.commit()?;
        let renamed = fs::rename(&self.staging_path, &self.path);
        if renamed.is_err() {
            fs::remove_file(&self.staging_path).ok();
        }
        renamed.context("cannot put the new file in its place")
    }
}
