//! Runs a stranger's code as a copy in a scratch folder, with nothing else in its reach.
//!
//! The check decides what a solution may see. For each run, the supervisor then fills a scratch
//! folder, and starts a third gridbatch process that confines itself and becomes the command.

mod grants;
mod neighbours;
mod policy;
mod proof;
mod scratch;
mod temp_tree;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use grants::{Secrets, system_paths};
pub use policy::Policy;
pub use proof::probe;
pub use scratch::{FILE_VARIABLE, Scratch, Workspace, mirrored};
pub use temp_tree::{TempTree, keep_temp_tree};
use walkdir::WalkDir;

use super::language::Language;
use super::launch::{Invocation, Launch};
use super::solution::{Solution, can_be_copied};
use crate::phrases::Phrase;
use crate::sys::{files, folder_of};

/// A larger data file is linked, since a copy for each run would take too long.
const MAX_COPIED_DATA: u64 = 1 << 20;
/// A build can make a path that is too long for any run to copy it to.
const MAX_BUILT_PATH_BYTES: usize = 1000;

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

impl SandboxArgs {
    /// For `check` and `autoplay`, where `--allow` would do nothing for any other source of answers.
    pub fn refuse_allow_without_call(&self, has_call: bool) -> anyhow::Result<()> {
        ensure!(
            self.allow.is_empty() || has_call,
            "--allow is for --call, and nothing else is confined"
        );
        Ok(())
    }
}

/// What a command needs besides the solution and the system.
#[derive(Clone, Default)]
pub struct Needs {
    /// Where the command's programs are installed.
    pub installed: Vec<PathBuf>,
    /// The paths that the user gave the command, as they were typed.
    pub named: Vec<PathBuf>,
    /// A replacement for the user's `PATH`.
    pub search_path: Option<OsString>,
    /// The scratch folder that a build has left, which takes the place of the solution's files.
    pub built: Option<PathBuf>,
}

pub struct Sandbox {
    args: SandboxArgs,
    /// The solutions, and the files that gridbatch reads and writes.
    files: Secrets,
    /// The folders that hold `files` and the user's other files.
    folders: Secrets,
    /// The [`system_paths`] that may be read.
    system: Vec<PathBuf>,
    solutions: Secrets,
}

impl Sandbox {
    /// Sets up the sandbox. If confinement is wanted, this fails unless a test shows that it holds.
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
            solutions: Secrets::new(solutions),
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
        solution: Option<&Solution>,
        needs: &Needs,
    ) -> anyhow::Result<Launch> {
        let mut workspace = Workspace::default();
        if let Some(solution) = solution {
            self.stage(solution, &mut workspace)?;
        }
        if let Some(built) = &needs.built {
            stage_build(built, &mut workspace);
        }
        for path in self.args.allow.iter().chain(&needs.named) {
            for (target, place) in self.files.carve(path, &mirrored(path)?) {
                workspace.link(target, place);
            }
        }
        let mut launch = Launch::new(invocation);
        if self.is_confined() {
            if let Some(home) = env::home_dir() {
                workspace.make_folder(mirrored(&home)?);
            }
            workspace.start = Some(mirrored(".".as_ref())?.into());
            let mut readable = self.system.clone();
            readable.extend(self.folders.carve_all(needs.installed.clone()));
            readable.extend(workspace.link_targets());
            let (search_path, abi) = (needs.search_path.clone(), self.args.landlock_abi);
            launch.policy = Some(Policy::new(readable, search_path, abi)?);
        }
        launch.workspace = Some(workspace);
        Ok(launch)
    }

    fn stage(&self, solution: &Solution, workspace: &mut Workspace) -> anyhow::Result<()> {
        let file = &solution.file;
        let folder = solution.tree.as_deref().unwrap_or(folder_of(file));
        let place = mirrored(folder)?;
        workspace.own_folder = Some(place.clone().into());
        workspace.solution = Some(mirrored(file)?.into());
        if solution.tree.is_some() {
            return stage_tree(folder, workspace);
        }
        if file.is_dir() {
            let real = file.canonicalize()?;
            let holds_others = Phrase::from("the folder holds other submissions".to_owned());
            ensure!(!self.files.are_below(&real), holds_others);
            workspace.link(real, mirrored(file)?);
            return Ok(());
        }
        ensure!(can_be_copied(file), Phrase::NotASmallFile);
        workspace.copy(file.to_owned(), mirrored(file)?);
        // Beside a classmate's file, any other could be a third student's or the teacher's solution.
        if !self.solutions.are_several_below(&folder.canonicalize()?) {
            for neighbour in neighbours::of(file, &self.files) {
                workspace.copy(folder.join(&neighbour), place.join(neighbour));
            }
        }
        let packages = neighbours::packages(file);
        if let Some(packages) = packages.filter(|packages| !self.files.are_within(packages)) {
            let place = place.join(packages.file_name().unwrap_or_default());
            workspace.link(packages, place);
        }
        Ok(())
    }
}

/// Stages all the files that one author has handed in.
fn stage_tree(tree: &Path, workspace: &mut Workspace) -> anyhow::Result<()> {
    for entry in WalkDir::new(tree) {
        let entry = entry?;
        let (path, metadata) = (entry.path(), entry.metadata()?);
        if metadata.is_dir() {
            workspace.make_folder(mirrored(path)?);
        } else if metadata.len() > MAX_COPIED_DATA && Language::of(path).is_none() {
            workspace.link(path.to_owned(), mirrored(path)?);
        } else {
            workspace.copy(path.to_owned(), mirrored(path)?);
        }
    }
    Ok(())
}

/// Stages the output of a build. Only plain files count, since a stranger's build could make a link
/// to anything.
fn stage_build(built: &Path, workspace: &mut Workspace) {
    workspace.drop_copies();
    let is_short =
        |entry: &walkdir::DirEntry| entry.path().as_os_str().len() <= MAX_BUILT_PATH_BYTES;
    for entry in WalkDir::new(built)
        .into_iter()
        .filter_entry(is_short)
        .flatten()
    {
        let (Ok(place), Ok(metadata)) = (entry.path().strip_prefix(built), entry.metadata()) else {
            continue;
        };
        let (path, place) = (entry.path().to_owned(), place.to_owned());
        // A confined linker cannot mark its output as a program.
        match metadata.is_file() && files::make_executable(&path).is_ok() {
            true if metadata.len() > MAX_COPIED_DATA => workspace.link(path, place),
            true => workspace.copy(path, place),
            false if metadata.is_dir() => workspace.make_folder(place),
            false => {}
        }
    }
}
