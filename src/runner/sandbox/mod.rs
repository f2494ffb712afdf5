//! Runs a stranger's code as a copy in a scratch folder, with nothing else in its reach.
//!
//! The check decides what a solution may see. For each run, the supervisor then fills a scratch
//! folder, and starts a third gridbatch process that confines itself and becomes the command.

mod depot;
mod grants;
mod neighbours;
mod policy;
mod proof;
mod scratch;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
pub use depot::{Depot, keep_depot};
use grants::{Secrets, system_paths};
pub use neighbours::can_be_copied;
pub use policy::Policy;
pub use proof::probe;
use scratch::mirrored;
pub use scratch::{FILE_VARIABLE, Scratch, Workspace};

use super::launch::{Invocation, Launch};
use crate::phrases::Phrase;
use crate::sys::folder_of;

#[derive(Args)]
pub struct SandboxArgs {
    /// Let solutions read this file or folder too
    #[arg(long, value_name = "PATH", hide_short_help = true)]
    pub allow: Vec<PathBuf>,
    /// Run solutions with your own rights, and with no limits but those of time
    #[arg(long, hide_short_help = true)]
    unconfined: bool,
    /// Tests use it to see what an older Linux does.
    #[arg(long, hide = true)]
    landlock_abi: Option<i32>,
}

/// What a command needs besides the solution and the system.
#[derive(Clone, Default)]
pub struct Needs {
    /// Where its programs are installed.
    pub installed: Vec<PathBuf>,
    /// The paths that the user has given it, as they were given.
    pub named: Vec<PathBuf>,
    /// In place of the user's `PATH`.
    pub search_path: Option<OsString>,
}

pub struct Sandbox {
    args: SandboxArgs,
    /// The solutions, and the files that gridbatch reads and writes.
    files: Secrets,
    /// The folders that those and the user's other files are in.
    folders: Secrets,
    /// Those of [`system_paths`] that may be read.
    system: Vec<PathBuf>,
    /// Each folder in it is one author's, so all of that goes with their solution.
    pub depot: Option<PathBuf>,
}

impl Sandbox {
    /// Fails unless the confinement is shown to hold, or is not wanted.
    pub fn new(
        args: SandboxArgs,
        solutions: &[PathBuf],
        other_files: &[PathBuf],
    ) -> anyhow::Result<Self> {
        for path in &args.allow {
            path.metadata()
                .with_context(|| format!("--allow {}", path.display()))?;
        }
        let files = Secrets::new(solutions.iter().chain(other_files));
        let own_folders = [".".into(), env::temp_dir()]
            .into_iter()
            .chain(env::home_dir());
        let class_folders = solutions.iter().map(|file| folder_of(file).to_owned());
        let folders = files.with(own_folders.chain(class_folders));
        let sandbox = Self {
            system: folders.carve_all(system_paths()),
            args,
            files,
            folders,
            depot: None,
        };
        if sandbox.is_confined() {
            proof::prove(&sandbox).map_err(|cause| {
                anyhow::anyhow!("solutions cannot be confined: {cause:#}; --unconfined runs them with your own rights")
            })?;
        }
        Ok(sandbox)
    }

    pub fn is_confined(&self) -> bool {
        !self.args.unconfined
    }

    /// Runs a command beside a copy of a solution, if there is one, and of its neighbours.
    pub fn launch(
        &self,
        invocation: Invocation,
        solution: Option<&Path>,
        needs: &Needs,
    ) -> anyhow::Result<Launch> {
        let mut workspace = Workspace::default();
        let linked = match solution {
            Some(file) => self.stage(file, &mut workspace)?,
            None => None,
        };
        let mut launch = Launch::new(invocation);
        if self.is_confined() {
            for folder in env::home_dir().into_iter().chain([".".into()]) {
                workspace.make_folder(mirrored(&folder)?);
            }
            let mut readable = self.system.clone();
            readable.extend(self.folders.carve_all(needs.installed.clone()));
            readable.extend(linked);
            for path in self.args.allow.iter().chain(&needs.named) {
                for (target, place) in self.files.carve(path, &mirrored(path)?) {
                    readable.push(target.clone());
                    workspace.link(target, place);
                }
            }
            launch.policy = Some(Policy::new(
                readable,
                needs.search_path.clone(),
                self.args.landlock_abi,
            )?);
        }
        launch.workspace = Some(workspace);
        Ok(launch)
    }

    /// Gives the folder that is linked in place of being copied, if there is one.
    fn stage(&self, file: &Path, workspace: &mut Workspace) -> anyhow::Result<Option<PathBuf>> {
        let folder = folder_of(file);
        let is_in_depot =
            |above: &&Path| self.depot.is_some() && above.parent() == self.depot.as_deref();
        let authors_folder = file.ancestors().find(is_in_depot);
        // Only a confined command starts in the scratch folder, where its relative paths must hold.
        let place = if self.is_confined() || authors_folder.is_some() {
            mirrored(folder)?
        } else {
            PathBuf::new()
        };
        let own_place = place.join(file.file_name().context("the file has no name")?);
        workspace.solution = Some(own_place.clone().into());
        if file.is_dir() {
            let real = file.canonicalize()?;
            ensure!(
                !self.files.are_below(&real),
                "the folder holds other submissions"
            );
            workspace.link(real.clone(), own_place);
            return Ok(Some(real));
        }
        ensure!(can_be_copied(file), Phrase::NotASmallFile);
        workspace.copy(file.to_owned(), own_place);
        if let Some(authors_folder) = authors_folder {
            for neighbour in neighbours::all_in(authors_folder, file) {
                let place = mirrored(&neighbour)?;
                workspace.copy(neighbour, place);
            }
            return Ok(None);
        }
        for neighbour in neighbours::of(file, &self.files) {
            workspace.copy(folder.join(&neighbour), place.join(neighbour));
        }
        let packages =
            neighbours::packages(file).filter(|packages| !self.files.are_within(packages));
        if let Some(packages) = &packages {
            workspace.link(packages.clone(), place.join(neighbours::PACKAGES));
        }
        Ok(packages)
    }
}
