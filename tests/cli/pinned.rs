//! What must never change: the output bytes, and what each seed gives.

use crate::support::{self, Ran};

/// `testdata/pinned/commands` has a line for each stored result: its file, and the command that gives it.
#[test]
fn stored_results_come_out_unchanged() {
    let commands = std::fs::read_to_string("testdata/pinned/commands").unwrap();
    let pins: Vec<_> = commands
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split_once(": ").unwrap())
        .collect();
    assert_eq!(
        pins.len() + 1,
        std::fs::read_dir("testdata/pinned").unwrap().count()
    );
    for (file, command) in pins {
        let stored = std::fs::read_to_string(format!("testdata/pinned/{file}")).unwrap();
        let ran = match command.strip_prefix("gridbatch ") {
            Some(args) => Ran::of(support::command(args).current_dir("testdata"), ""),
            #[cfg(unix)]
            None => support::shell(&format!("cd $DATA; {command}"), ""),
            #[cfg(not(unix))]
            None => continue,
        };
        assert_eq!(ran.out, stored, "{file}");
    }
}
