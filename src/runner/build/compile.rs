//! One run of a compiler, and the folder that it leaves.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, bail, ensure};

use super::first_error::first_error;
use crate::phrases::{Excess, Phrase};
use crate::runner::launch::Launch;
use crate::runner::process::{self, Limits, RunEnd};
use crate::runner::sandbox::TempTree;
use crate::runner::time_limit::TimeLimit;
use crate::sys::files;
use crate::sys::processes::describe_exit;

const MAX_OUTPUT: usize = 16 << 20;

/// A private folder for the compilers' output, which no solution can reach.
pub struct Store {
    tree: TempTree,
    count: AtomicUsize,
}

/// The scratch folder of a build that succeeded. It is removed when it is dropped.
pub struct Product {
    pub folder: PathBuf,
}

impl Drop for Product {
    fn drop(&mut self) {
        files::remove_folder(&self.folder);
    }
}

impl Store {
    pub fn create() -> anyhow::Result<Self> {
        Ok(Self {
            tree: TempTree::create().context("cannot set up a scratch folder")?,
            count: AtomicUsize::new(0),
        })
    }

    /// A path for a new folder.
    pub fn new_path(&self) -> PathBuf {
        let number = self.count.fetch_add(1, Ordering::Relaxed);
        self.tree.path.join(number.to_string())
    }

    /// Runs one compiler command. `renamed` pairs each name that the compiler sees with the
    /// student's own. An error that is a [`Phrase`] is the submission's fault.
    pub fn compile(
        &self,
        mut launch: Launch,
        limit: &TimeLimit,
        renamed: &[[String; 2]],
    ) -> anyhow::Result<Product> {
        let folder = self.new_path();
        launch.workspace().keep_as = Some(folder.clone().into());
        // The compiler must speak English, since the first error is found by the word `error`.
        launch.variables.push(("LC_ALL".into(), "C.UTF-8".into()));
        launch.variables.push(("LANGUAGE".into(), "en".into()));
        let limits = Limits {
            timeout: limit.length,
            bytes: MAX_OUTPUT,
            lines: None,
            deadline: None,
        };
        let (output, ending) = process::run(&launch, b"", limits, |_| true);
        if output.was_held_up {
            limit.note_hold_up();
        }
        let errors = String::from_utf8_lossy(&output.errors);
        let cause = match ending {
            RunEnd::Exited(0) => {
                ensure!(
                    folder.is_dir(),
                    "cannot keep what was built: {}",
                    errors.trim()
                );
                return Ok(Product { folder });
            }
            RunEnd::Refused(cause) => bail!("cannot start the compiler: {cause}"),
            RunEnd::TimedOut | RunEnd::OutOfTime => bail!(Phrase::BuildTimedOut(limit.length)),
            RunEnd::Exited(_) if let Some(excess) = Excess::reported_in(&errors) => {
                bail!(Phrase::Stopped(excess))
            }
            RunEnd::Exited(code) => describe_exit(code),
            RunEnd::Flooded => "the compiler printed far too much".into(),
        };
        let printed = format!("{}\n{errors}", String::from_utf8_lossy(&output.rest));
        bail!(Phrase::BuildFailed(
            first_error(&printed, renamed).unwrap_or(cause)
        ))
    }
}
