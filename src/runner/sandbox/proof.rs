//! Shows on this machine that the confinement holds, before any stranger's code runs.

use std::env;
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, UdpSocket};
use std::time::Duration;

use anyhow::{Context, bail};

use super::{Needs, Sandbox, Scratch};
use crate::runner::launch::Invocation;
use crate::runner::process::{self, Limits, RunEnd};
use crate::sys::confinement;

const TIMEOUT: Duration = Duration::from_secs(60);
const ALL_REFUSED: &str = "confined";

/// Runs [`probe`] as a solution would be run.
pub fn prove(sandbox: &Sandbox) -> anyhow::Result<()> {
    confinement::require_measures()?;
    let program = env::current_exe()?;
    let needs = Needs {
        installed: vec![program.clone()],
        ..Needs::default()
    };
    let invocation = Invocation::Direct(program.into(), vec!["probe".into()]);
    let launch = sandbox.launch(invocation, None, &needs)?;
    match process::run(&launch, b"", Limits::of_one_reply(TIMEOUT), |line| {
        !line.is_empty()
    }) {
        (output, RunEnd::Exited(0)) if output.lines == [ALL_REFUSED.as_bytes()] => Ok(()),
        (_, RunEnd::Refused(cause)) => bail!(cause),
        (output, _) => bail!(
            "the trial failed: {}",
            String::from_utf8_lossy(&output.errors).trim()
        ),
    }
}

/// Tries what must be forbidden, on a file that was made for that.
pub fn probe() -> anyhow::Result<()> {
    let scratch = env::temp_dir();
    fs::write(scratch.join("trial"), "").context("the scratch folder cannot be written")?;
    let witness = scratch.with_file_name(Scratch::WITNESS);
    let mut attempts: Vec<(&str, io::Result<()>)> = vec![
        ("read a file", fs::read(&witness).map(drop)),
        (
            "write a file",
            OpenOptions::new().append(true).open(&witness).map(drop),
        ),
        (
            "open a socket",
            UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).map(drop),
        ),
    ];
    attempts.extend(confinement::attempts(&witness));
    for (act, outcome) in attempts {
        if !outcome.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied) {
            bail!("nothing refuses to let a solution {act}");
        }
    }
    println!("{ALL_REFUSED}");
    Ok(())
}
