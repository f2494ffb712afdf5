//! A file that grows entry by entry, and can be read after each.

use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Context;

use super::place::{self, Place};
use super::target::Target;
use crate::cli::files::Compression;

pub struct Journal {
    name: String,
    target: Target,
    compression: Compression,
    /// The entries for a standard stream. They wait for the end, so that they stand together on the screen.
    deferred: Option<Vec<u8>>,
    failure: Option<io::Error>,
}

impl Journal {
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let name = place::name(path);
        let open = || -> anyhow::Result<(Target, Option<Vec<u8>>)> {
            Ok(match Place::resolve(path)? {
                Place::File(path) => (Target::Direct(File::create(path)?), None),
                place @ Place::Descriptor(_) => (Target::open(place)?, None),
                stream => (Target::open(stream)?, Some(Vec::new())),
            })
        };
        let (target, deferred) = open().with_context(|| name.clone())?;
        Ok(Self {
            name,
            target,
            compression: Compression::of(path),
            deferred,
            failure: None,
        })
    }

    /// Breaks if the write fails. [`Self::finish`] tells how. A closed pipe is not a failure.
    pub fn append(&mut self, entry: &[u8]) -> ControlFlow<()> {
        match &mut self.deferred {
            Some(entries) => entries.extend_from_slice(entry),
            None => {
                self.failure = self
                    .write(entry)
                    .err()
                    .filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
            }
        }
        if self.failure.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        if let Some(entries) = self.deferred.take() {
            let _ = self.append(&entries);
        }
        self.failure.map_or(Ok(()), Err).context(self.name)
    }

    /// Each entry is compressed by itself. gzip and zstd both read such parts as one file.
    fn write(&mut self, entry: &[u8]) -> io::Result<()> {
        let mut compressor = self.compression.compressor(Vec::new())?;
        compressor.writer().write_all(entry)?;
        self.target.write_all(&compressor.finish()?)
    }
}
