//! Programs that hang, crash or lose count, and the processes that they leave behind.

use std::fs::{self, File};
use std::io::stdin;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use libtest_mimic::Trial;
use tempfile::TempDir;

use crate::{actor, gridbatch, trial};

const LONG: Duration = Duration::from_secs(600);

pub fn trials() -> impl Iterator<Item = Trial> {
    [
        trial(
            "a_timeout_ends_the_programs_children",
            a_timeout_ends_the_programs_children,
        ),
        trial(
            "children_end_with_a_program_that_answered",
            children_end_with_a_program_that_answered,
        ),
        trial(
            "children_end_with_a_check_that_is_killed",
            children_end_with_a_check_that_is_killed,
        ),
        trial(
            "keep_going_runs_what_crashes_would_skip",
            keep_going_runs_what_crashes_would_skip,
        ),
        trial("a_panic_keeps_its_message", a_panic_keeps_its_message),
        trial(
            "a_missing_command_is_wrong_usage",
            a_missing_command_is_wrong_usage,
        ),
        trial(
            "a_program_that_needs_single_records_is_told_so",
            a_program_that_needs_single_records_is_told_so,
        ),
    ]
    .into_iter()
}

pub fn act(role: &str) {
    match role {
        "child" => {
            let lock = File::create("lock").unwrap();
            lock.lock().unwrap();
            fs::write("locked", "").unwrap();
            sleep(LONG);
        }
        "hangs_with_a_child" => {
            start_a_child();
            sleep(LONG);
        }
        "answers_and_leaves_a_child" => {
            start_a_child();
            println!("ongoing");
        }
        "panics" => panic!("the index is 9"),
        "reads_one_line" => println!("ongoing"),
        "remembers" => {
            for index in 0..stdin().lines().count() {
                println!("{}", if index == 0 { "ongoing" } else { "draw" });
            }
        }
        "dies_on_an_o" => {
            for line in stdin().lines() {
                assert!(!line.unwrap().contains('O'));
                println!("ongoing");
            }
        }
        other => panic!("no role is called {other}"),
    }
}

#[expect(clippy::zombie_processes, reason = "gridbatch is to end it")]
fn start_a_child() {
    Command::new(std::env::current_exe().unwrap())
        .args(["act", "child"])
        .spawn()
        .unwrap();
    wait_until(|| Path::new("locked").exists());
}

fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        sleep(Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}

/// The system frees a lock when its holder ends.
fn assert_the_child_ends(folder: &TempDir) {
    assert!(
        folder.path().join("locked").exists(),
        "the child never started"
    );
    wait_until(|| {
        File::open(folder.path().join("lock"))
            .unwrap()
            .try_lock()
            .is_ok()
    });
}

fn check(boards: &str, options: &str, program: &str) -> (TempDir, Command) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("boards"), boards).unwrap();
    let mut command = gridbatch(&folder, &format!("check tictactoe boards {options} --exec"));
    command.arg(program);
    (folder, command)
}

/// The exit status, and all that was printed.
fn report(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn a_timeout_ends_the_programs_children() {
    let (folder, mut command) = check(".........\n", "--timeout 5", &actor("hangs_with_a_child"));
    let (status, text) = report(&mut command);
    assert!(
        status == 1 && text.contains("1 record: a timeout"),
        "{text}"
    );
    assert_the_child_ends(&folder);
}

fn children_end_with_a_program_that_answered() {
    let (folder, mut command) = check(
        ".........\n",
        "--timeout 300",
        &actor("answers_and_leaves_a_child"),
    );
    assert_eq!(report(&mut command), (0, "1 passed, 0 failed\n".into()));
    assert_the_child_ends(&folder);
}

fn children_end_with_a_check_that_is_killed() {
    let (folder, mut command) = check(".........\n", "--timeout 300", &actor("hangs_with_a_child"));
    let mut running = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| folder.path().join("locked").exists());
    running.kill().unwrap();
    running.wait().unwrap();
    assert_the_child_ends(&folder);
}

fn a_panic_keeps_its_message() {
    for backtrace in ["0", "1"] {
        let (_folder, mut command) = check(".........\n", "", &actor("panics"));
        let (status, text) = report(command.env("RUST_BACKTRACE", backtrace));
        assert!(
            status == 1 && text.contains("a crash") && text.contains("| the index is 9"),
            "{text}"
        );
    }
}

fn keep_going_runs_what_crashes_would_skip() {
    let boards = "XO.......\n".repeat(21) + "X........\n";
    for (options, totals) in [
        ("", "0 passed, 20 failed, 2 skipped\n"),
        ("--keep-going", "1 passed, 21 failed\n"),
    ] {
        let (_folder, mut command) = check(&boards, options, &actor("dies_on_an_o"));
        let (status, text) = report(&mut command);
        assert!(status == 1 && text.ends_with(totals), "{text}");
    }
}

fn a_missing_command_is_wrong_usage() {
    for options in ["-o report", "-o report --each"] {
        let (folder, mut command) =
            check(&"X........\n".repeat(30), options, "no-such-program --flag");
        let (status, text) = report(&mut command);
        assert!(
            status == 2 && text.lines().count() == 1 && text.contains("no-such-program"),
            "{text}"
        );
        assert!(!folder.path().join("report").exists());
    }
}

fn a_program_that_needs_single_records_is_told_so() {
    for (role, options, wanted) in [
        ("reads_one_line", "", (0, true)),
        ("reads_one_line", "--to jsonl", (0, true)),
        ("reads_one_line", "--each", (0, false)),
        ("remembers", "", (1, true)),
        ("dies_on_an_o", "", (1, false)),
    ] {
        let (_folder, mut command) =
            check("X........\nXO.......\n.X.......\n", options, &actor(role));
        let (status, text) = report(&mut command);
        assert_eq!(
            (status, text.contains("one at a time")),
            wanted,
            "{role} {options}: {text}"
        );
    }
}
