//! A file that is written out of sight, and then takes its name in one step.

use std::fs::{self, File, Metadata};
use std::path::PathBuf;

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;

use super::place::folder_of;
use crate::sys::files::inherit_access;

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
