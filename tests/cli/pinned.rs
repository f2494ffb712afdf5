//! What must never change: the output bytes, and what each seed gives.

use crate::shell;

/// `testdata/pinned/commands` has a line for each stored result: its file, and the command that gives it.
#[test]
fn stored_results_come_out_unchanged() {
    let commands = std::fs::read_to_string("testdata/pinned/commands").unwrap();
    let pins: Vec<_> =
        commands.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(": ").unwrap()).collect();
    assert_eq!(pins.len() + 1, std::fs::read_dir("testdata/pinned").unwrap().count());
    for (file, command) in pins {
        let stored = std::fs::read_to_string(format!("testdata/pinned/{file}")).unwrap();
        assert_eq!(shell(&format!("cd $DATA; {command}"), "").out, stored, "{file}");
    }
}
