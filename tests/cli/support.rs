//! Ways to run the binary.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// No test comes near this, so it only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn binary() -> PathBuf {
    std::path::absolute(env!("CARGO_BIN_EXE_gridbatch")).unwrap()
}

/// The `PATH` with gridbatch on it.
pub fn search_path() -> String {
    let own = binary().parent().unwrap().to_owned();
    let others = env::var_os("PATH").unwrap_or_default();
    env::join_paths([own].into_iter().chain(env::split_paths(&others)))
        .unwrap()
        .into_string()
        .unwrap()
}

/// Windows takes about ten times as long to start a process, so it gets fewer random cases.
pub const fn affordable(cases: u32) -> u32 {
    if cfg!(windows) {
        cases.div_ceil(10)
    } else {
        cases
    }
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases: affordable(cases),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut assert_cmd::Command, input: impl AsRef<[u8]>) -> Self {
        let output = command
            .write_stdin(input.as_ref())
            .timeout(PATIENCE)
            .output()
            .unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: String::from_utf8(output.stdout).expect("output is UTF-8"),
            err: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    pub fn records(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}")))
            .collect()
    }

    /// The line and the gist of each record, such as `1:X 5:invalid_board`.
    pub fn gist(&self) -> String {
        let gist = |record: &Value| {
            let keys = [
                "/error/code",
                "/verdict",
                "/winner",
                "/state",
                "/outcome",
                "/annotated",
            ];
            let value = keys.iter().find_map(|key| record.pointer(key)).unwrap();
            let rows = || {
                value
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|row| row.as_str().unwrap())
                    .collect::<Vec<_>>()
                    .join("/")
            };
            format!(
                "{}:{}",
                record["line"],
                value.as_str().map_or_else(rows, String::from)
            )
        };
        self.records()
            .iter()
            .map(gist)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// The option that solutions need to run on this machine, if any.
static UNCONFINED: LazyLock<Option<&str>> = LazyLock::new(|| {
    let mut trial = assert_cmd::Command::new(binary());
    let ran = Ran::of(trial.args(["grade", "garden", "none", "--exec", "{}"]), "");
    ran.err.contains("--unconfined").then_some("--unconfined")
});

/// gridbatch with arguments that are split at spaces.
pub fn command(args: &str) -> assert_cmd::Command {
    command_of(args.split_whitespace().collect())
}

fn command_of(mut args: Vec<&str>) -> assert_cmd::Command {
    let runs_solutions = args.len() > 2 && (args[0] == "grade" || args.contains(&"--call"));
    if runs_solutions && !args.contains(&"--unconfined") {
        let after_command = if args[0] == "autoplay" { 1 } else { 2 };
        args.splice(after_command..after_command, *UNCONFINED);
    }
    let mut command = assert_cmd::Command::new(binary());
    command.args(args);
    command
}

pub fn gridbatch(args: &str, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(&mut command(args), input)
}

/// Runs gridbatch, and demands the same of every path through it and of chunks of every size.
#[track_caller]
fn on_every_path(args: &str, input: &[u8]) -> Ran {
    let ran = gridbatch(args, input);
    for path in ["--read-size 1", "--read-size 7 --fast-path plainest"] {
        assert_eq!(gridbatch(&format!("{args} {path}"), input), ran, "{path}");
    }
    ran
}

#[track_caller]
pub fn reads(args: &str, input: impl AsRef<[u8]>, gist: &str) {
    let ran = on_every_path(args, input.as_ref());
    assert_eq!(ran.gist(), gist, "{ran:?}");
}

/// The records have this gist, and one is an error whose detail has the hint.
#[track_caller]
pub fn refuses(args: &str, input: impl AsRef<[u8]>, gist: &str, hint: &str) {
    let ran = on_every_path(args, input.as_ref());
    assert_eq!((&*ran.gist(), ran.status), (gist, 1), "{ran:?}");
    assert!(ran.out.contains(hint), "{ran:?}");
}

/// The file is given up after records with this gist, with a message that has the hint.
#[track_caller]
pub fn stops(args: &str, input: impl AsRef<[u8]>, gist: &str, hint: &str) {
    let ran = on_every_path(args, input.as_ref());
    assert_eq!((&*ran.gist(), ran.status), (gist, 2), "{ran:?}");
    assert!(ran.err.contains(hint), "{ran:?}");
}

/// A file in `testdata`.
pub fn sample(name: &str) -> String {
    fs::read_to_string(Path::new("testdata").join(name)).unwrap()
}

/// A temporary folder to run gridbatch in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        Ran::of(command(args).current_dir(self.path()), input)
    }

    /// For arguments with spaces in them. gridbatch is on the path.
    pub fn run_args(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut command = command_of(args.to_vec());
        command.env("PATH", search_path());
        Ran::of(command.current_dir(self.path()), input)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

/// Runs a bash script in an empty folder, with gridbatch on the path and `$DATA` for `testdata`.
#[cfg(unix)]
pub fn shell(script: &str, input: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::new();
    let mut bash = assert_cmd::Command::new("bash");
    bash.args(["-o", "pipefail", "-c", script])
        .current_dir(folder.path())
        .env("PATH", search_path());
    Ran::of(
        bash.env("DATA", concat!(env!("CARGO_MANIFEST_DIR"), "/testdata")),
        input,
    )
}
