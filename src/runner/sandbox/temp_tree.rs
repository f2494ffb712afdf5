//! A private folder that lasts for a whole command.
//!
//! A second gridbatch process makes it, and removes it once its standard input closes. That also
//! happens when the command is interrupted or killed.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::bail;

use super::scratch::{Scratch, Workspace};
use crate::sys::processes;

pub struct TempTree {
    pub path: PathBuf,
    keeper: Child,
}

impl TempTree {
    pub fn create() -> anyhow::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg("keep-temp-tree");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        processes::detach(&mut command);
        let mut keeper = command.spawn()?;
        let report = keeper.stdout.take().expect("standard output was piped");
        let mut tree = Self {
            path: PathBuf::new(),
            keeper,
        };
        let mut line = String::new();
        BufReader::new(report).read_line(&mut line)?;
        match serde_json::from_str::<Result<OsString, String>>(&line)? {
            Ok(path) => tree.path = path.into(),
            Err(cause) => bail!(cause),
        }
        Ok(tree)
    }
}

impl Drop for TempTree {
    fn drop(&mut self) {
        // Waiting closes standard input first.
        self.keeper.wait().ok();
    }
}

/// The work of the second process: makes the folder, and removes it when standard input closes.
pub fn keep_temp_tree() -> io::Result<()> {
    processes::outlive_signals()?;
    let scratch = Scratch::create(&Workspace::default()).map_err(|error| error.to_string());
    let report = scratch.as_ref().map(|scratch| scratch.root.as_os_str());
    writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?;
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}
