//! Where output goes: standard output, a pipe or a device, or a file that appears whole or not at all.

mod journal;
mod place;
mod target;

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
pub use journal::Journal;
use place::Place;
use target::Target;

use crate::cli::files::{Compression, Compressor};

pub struct Destination {
    name: String,
    compressor: Compressor<Target>,
    failure: Option<io::Error>,
    /// The next byte is the empty line before the first record.
    drop_first_byte: bool,
}

impl Destination {
    /// Opens `path`, or standard output. It must be none of the `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let path = path.unwrap_or(Path::new("-"));
        Self::open_at(path, Place::resolve(path), inputs)
    }

    /// Like [`Self::open`], for output that is not records, such as a zip.
    pub fn open_any_format(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        Self::open_at(path, Place::locate(path), inputs)
    }

    fn open_at(path: &Path, place: io::Result<Place>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let name = place::name(path);
        let open = || -> anyhow::Result<Compressor<Target>> {
            let place = place?;
            anyhow::ensure!(
                !place.is_among(inputs),
                "it is also an input; write to another file"
            );
            Ok(Compression::of(path).compressor(Target::open(place)?)?)
        };
        let compressor = open().with_context(|| name.clone())?;
        Ok(Self {
            name,
            compressor,
            failure: None,
            drop_first_byte: false,
        })
    }

    /// Drops the empty line before the first record, in a format that starts each record with one.
    pub fn drop_first_byte(&mut self) {
        self.drop_first_byte = true;
    }

    pub fn is_terminal(&self) -> bool {
        self.compressor.get_ref().is_terminal()
    }

    /// Breaks once a write has failed. [`Self::finish`] tells how.
    pub fn write(&mut self, bytes: &[u8]) -> ControlFlow<()> {
        if self.failure.is_none() && !bytes.is_empty() {
            let start = usize::from(std::mem::take(&mut self.drop_first_byte));
            self.failure = self.write_through(&bytes[start..]).err();
        }
        self.flow()
    }

    fn write_through(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.compressor.writer().write_all(bytes)?;
        // Nobody sees a staged file before its end, and flushing would make its compression depend on timing.
        if self.compressor.get_ref().is_staged() {
            Ok(())
        } else {
            self.compressor.writer().flush()
        }
    }

    /// Breaks if the reader has gone, even when there is nothing to write.
    pub fn watch(&mut self) -> ControlFlow<()> {
        if self.compressor.get_ref().has_lost_its_reader() {
            self.failure.get_or_insert(io::ErrorKind::BrokenPipe.into());
        }
        self.flow()
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.failure.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Puts the file in place if the output is whole. A closed pipe is not a failure.
    pub fn finish(self, is_whole: bool) -> anyhow::Result<()> {
        let ended = match self.failure {
            Some(error) => Err(error),
            None => self.compressor.finish(),
        };
        let outcome = match ended {
            Ok(Target::Staged(file)) if is_whole => file.commit(),
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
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
