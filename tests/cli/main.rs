//! The real binary, as its users run it.

mod check;
mod docs;
mod formats;
mod fuzz;
mod games;
mod generate;
mod output;
mod pinned;
mod pipes;
mod spellings;

use std::path::Path;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_gridbatch");

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(command: &mut assert_cmd::Command, input: impl AsRef<[u8]>) -> Self {
        let output = command.write_stdin(input.as_ref()).timeout(Duration::from_secs(120)).output().unwrap();
        let (out, err) = (
            String::from_utf8(output.stdout).expect("output is UTF-8"),
            String::from_utf8_lossy(&output.stderr).into(),
        );
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }

    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"))).collect()
    }

    /// The line and the gist of each record, such as `1:X 5:invalid_board`.
    fn gist(&self) -> String {
        let gist = |record: &Value| {
            let keys = ["/error/code", "/verdict", "/winner", "/state", "/outcome", "/annotated"];
            let value = keys.iter().find_map(|key| record.pointer(key)).unwrap();
            let rows =
                || value.as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect::<Vec<_>>().join("/");
            format!("{}:{}", record["line"], value.as_str().map_or_else(rows, String::from))
        };
        self.records().iter().map(gist).collect::<Vec<_>>().join(" ")
    }

    fn last_line(&self) -> &str {
        self.out.lines().last().unwrap_or_default()
    }
}

/// Runs gridbatch with arguments that are split at spaces.
fn gridbatch(args: &str, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(assert_cmd::Command::new(BINARY).args(args.split_whitespace()), input)
}

/// Runs a bash script in an empty folder, with gridbatch on the path and `$DATA` for `testdata`.
fn shell(script: &str, input: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let mut bash = assert_cmd::Command::new("bash");
    bash.args(["-o", "pipefail", "-c", script]).current_dir(&folder).env("PATH", path());
    Ran::of(bash.env("DATA", concat!(env!("CARGO_MANIFEST_DIR"), "/testdata")), input)
}

fn path() -> String {
    format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap())
}
