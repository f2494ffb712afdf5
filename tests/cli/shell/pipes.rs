//! Pipes that close or stay open, and input that never fits in memory.

use crate::support::shell;

#[test]
fn a_closed_pipe_ends_the_run_quietly_with_the_status_so_far() {
    for (board, options, status) in [
        ("X........", "", 0),
        ("O........", "", 1),
        ("X........", "--only win", 0),
    ] {
        let reader = if options.is_empty() {
            "head -n 1"
        } else {
            "true"
        };
        let ran = shell(
            &format!(
                "yes {board} 2>/dev/null | gridbatch classify {options} | {reader}; exit ${{PIPESTATUS[1]}}"
            ),
            "",
        );
        assert_eq!((ran.status, ran.err.as_str()), (status, ""));
    }
}

#[test]
fn fail_fast_does_not_wait_for_more_input() {
    let ran = shell(
        "mkfifo in; exec 3<> in; printf 'X........\\nO........\\nX........\\n' >&3; gridbatch classify --fail-fast in gone",
        "",
    );
    assert_eq!(
        (ran.status, ran.gist().as_str(), ran.err.as_str()),
        (1, "1:ongoing 2:o_started", "")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_past_the_limit_is_refused_in_little_memory() {
    // Each is just past the limit of 4 MiB, and a list of its parts would take over 60 MiB.
    let length = (4 << 20) + 3000;
    for (command, record) in [
        ("annotate", ",".repeat(length)),
        ("replay --from csv", ",".repeat(length)),
        (
            "annotate",
            format!("garden\n{}", ",".repeat(length)).replacen('\n', ",id\n", 1),
        ),
        ("annotate --keep-all", "a:\n".repeat(length / 3)),
        ("annotate", "*\n".repeat(length / 2)),
        ("annotate", format!("[{}\"\"]", "\"\",".repeat(length / 3))),
    ] {
        let ran = shell(
            &format!("ulimit -d 30000; gridbatch {command} --jobs 1 --max-record-size 4M"),
            record,
        );
        assert!(
            ran.status == 1 && ran.out.lines().count() == 1 && ran.out.contains("too_large"),
            "{command}: {ran:?}"
        );
    }
}
