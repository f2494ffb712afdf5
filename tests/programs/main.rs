//! `check --exec` on real programs, on every system.
//!
//! This test is also the program under check: with `act` as its first argument, it plays a role.

mod bugs;
mod processes;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["act", game, bug] => bugs::act(game, bug),
        ["act", role] => processes::act(role),
        _ => {
            let trials: Vec<Trial> = bugs::trials().chain(processes::trials()).collect();
            return libtest_mimic::run(&Arguments::from_args(), trials).exit_code();
        }
    }
    ExitCode::SUCCESS
}

fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn gridbatch(folder: &tempfile::TempDir, args: &str) -> Command {
    let binary: PathBuf = std::path::absolute(env!("CARGO_BIN_EXE_gridbatch")).unwrap();
    let mut command = Command::new(binary);
    command.args(args.split_whitespace()).current_dir(folder);
    command
}

/// The command line that makes this test play a role, for `sh` and `cmd` alike.
fn actor(role: &str) -> String {
    format!(
        "\"{}\" act {role}",
        std::env::current_exe().unwrap().display()
    )
}
