//! Shell scripts as the program under check.

use crate::support::shell;

/// The verdicts on three boards, of which the second is the only one with an O.
fn exec(program: &str, options: &str) -> String {
    let ran = shell(
        &format!("gridbatch check classify --to jsonl --timeout 2 {options} --exec '{program}'"),
        "X........\nXO.......\n.X.......\n",
    );
    assert_eq!(
        ran.status,
        i32::from(ran.out.matches("\"pass\"").count() < 3)
    );
    ran.gist()
}

#[test]
fn the_guilty_record_is_found() {
    let on_o = |action: &str| {
        exec(
            &format!(
                "while read -r line; do case $line in *O*) {action};; *) echo ongoing;; esac; done"
            ),
            "",
        )
    };
    assert_eq!(on_o("echo ongoing"), "1:pass 2:pass 3:pass");
    assert_eq!(on_o("exit 3"), "1:pass 2:crash 3:pass");
    assert_eq!(on_o("exec no-such-program"), "1:pass 2:crash 3:pass");
    assert_eq!(on_o("true"), "1:pass 2:crash 3:pass");
    assert_eq!(on_o("echo ongoing; echo ongoing"), "1:pass 2:fail 3:pass");
    assert_eq!(on_o("echo; echo ongoing; exit 3"), "1:pass 2:pass 3:pass");
}

#[test]
fn a_program_that_floods_or_fails_in_silence_never_passes() {
    assert_eq!(exec("yes ongoing", ""), "1:fail 2:fail 3:fail");
    assert_eq!(exec("cat /dev/zero", "--each"), "1:fail 2:fail 3:fail");
    let on_no_cells = |program: &str| {
        shell(
            &format!("gridbatch check annotate --to jsonl --each --exec {program}"),
            "[]\n",
        )
        .gist()
    };
    assert_eq!(
        [on_no_cells("true"), on_no_cells("false")],
        ["1:pass", "1:crash"]
    );
}

#[test]
fn a_program_that_never_reads_times_out_and_the_rest_are_skipped() {
    let ran = shell(
        "gridbatch generate classify --all | gridbatch check classify --timeout 0.05 --exec 'yes >&2'",
        "",
    );
    assert_eq!(
        ran.out.lines().last(),
        Some("0 passed, 3 failed, 19680 skipped")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_of_the_program_outlives_the_check() {
    let program =
        "'(setsid sleep 600 & echo $! >> pids); sleep 600 & echo $! >> pids; touch started; wait'";
    let started = "until [ -e started ]; do sleep 0.01; done";
    let all_end =
        "for pid in $(cat pids); do while [ -e /proc/$pid ]; do sleep 0.01; done; echo ended; done";
    for (options, interruption) in [
        ("--timeout 2", "true"),
        ("--timeout 600", "kill -TERM $!"),
        (
            "--timeout 600",
            "kill -TERM $(cat /proc/$!/task/*/children) $!",
        ),
    ] {
        let check = format!("gridbatch check classify {options} --exec {program} <&0 > /dev/null");
        let ran = shell(
            &format!("{check} & {started}; {interruption}; wait; {all_end}"),
            ".........\n",
        );
        assert_eq!(ran.out, "ended\nended\n", "{interruption}");
    }
}

#[test]
fn processes_that_the_check_inherited_are_left_alone() {
    // The feeder waits for the program's first run, and its own child has been orphaned by then.
    let feeder =
        "echo XXXOO....; (until [ -e ran ]; do sleep 0.01; done; sleep 0.3; echo .........) &";
    let ran = shell(
        &format!("gridbatch check classify --exec 'touch ran; sed s/.*/X/' < <({feeder})"),
        "",
    );
    assert_eq!(
        (ran.status, ran.out.lines().last()),
        (1, Some("1 passed, 1 failed"))
    );
}

#[test]
fn an_ignored_interrupt_stays_ignored_in_the_check_and_its_program() {
    let program = "'kill -INT $$; touch started; until [ -e go ]; do sleep 0.01; done; echo X'";
    let interrupt = "until [ -e started ]; do sleep 0.01; done; kill -INT $!; touch go; wait $!";
    let ran = shell(
        &format!("trap '' INT; gridbatch check classify --exec {program} <&0 & {interrupt}"),
        "XXXOO....\n",
    );
    assert_eq!((ran.status, ran.out.as_str()), (0, "1 passed, 0 failed\n"));
}

#[test]
fn a_file_that_cannot_be_executed_is_wrong_usage() {
    let ran = shell(
        "touch program; gridbatch check classify --exec ./program",
        "X........\n",
    );
    assert!(
        ran.status == 2 && ran.out.is_empty() && ran.err.contains("Permission denied"),
        "{ran:?}"
    );
}

/// What a program first gets to read.
fn sent(args: &str, record: &str) -> String {
    let check = format!("gridbatch check {args} --exec 'test -e sent || cat > sent'");
    shell(&format!("{check} > /dev/null; cat sent"), record).out
}

#[test]
fn a_program_gets_the_question_in_its_plainest_form() {
    assert_eq!(
        sent("classify", "id: 1\nmoves: 0,0;1,1\nexpected: win\n"),
        "{\"board\":[\"X  \",\" O \",\"   \"]}\n"
    );
    assert_eq!(sent("classify", "{\"garden\":7}"), "{\"board\":7}\n");
    assert_eq!(sent("annotate --each", "[\"* \",\"  \"]"), "*.\n..\n");
    assert_eq!(
        sent("replay --start 0,0", ".11\n0,1\n"),
        "{\"field\":[[0,1,1]],\"start\":[0,0],\"moves\":[[0,1]]}\n"
    );
}

#[test]
fn a_malformed_question_reaches_a_program_with_its_fault() {
    for (args, record, wanted) in [
        ("annotate", "*x\n..\n", r#"{"garden":["*x",".."]}"#),
        ("annotate", r#"[["*","x"]]"#, r#"{"garden":[["*","x"]]}"#),
        (
            "replay",
            r#"{"field":[[0,1],[1]],"start":[0,0]}"#,
            r#"{"field":[[0,1],[1]],"start":[0,0]}"#,
        ),
        (
            "classify",
            r#"{"moves":[[0,0],[0,0]]}"#,
            r#"{"moves":[[0,0],[0,0]]}"#,
        ),
        (
            "replay --each",
            ".11\n.1\n0,0\n0,2\n",
            "field: [\".11\",\".1\"]\nmoves: 0,0;0,2",
        ),
    ] {
        assert_eq!(sent(args, record), format!("{wanted}\n"));
    }
}

/// The score of gridbatch itself, with its answers edited by a script for sed.
fn score(game: &str, options: &str, script: &str) -> u64 {
    let program = format!("gridbatch {game} --with board | sed -f {{}}");
    let grade = format!("gridbatch grade {game} {options} --unconfined --to jsonl");
    let ran = shell(
        &format!("cat > script; {grade} --exec '{program}' script"),
        script,
    );
    ran.records()[0]["score"].as_u64().unwrap()
}

#[test]
fn a_lenient_mark_takes_any_message_for_an_error_but_no_result() {
    let with_errors_as =
        |game, options, answer| score(game, options, &format!("s/.*\"error\".*/{answer}/\n"));
    for message in ["no such board", r#"{"error":"no such board"}"#] {
        assert_eq!(with_errors_as("classify", "--lenient", message), 100);
        assert!(with_errors_as("classify", "", message) < 100);
    }
    for (game, answer) in [
        ("classify", "draw"),
        ("classify", "DRAW"),
        ("classify", r#"{"error":""}"#),
        ("classify", r#"{"state":"draw","error":"no such board"}"#),
        ("annotate", "*1"),
    ] {
        assert!(with_errors_as(game, "--lenient", answer) < 100, "{answer}");
    }
}

#[test]
fn a_board_that_breaks_two_rules_may_be_refused_for_either() {
    let other_error = "s/.*x_went_twice.*/played_after_win/\n";
    assert_eq!(
        score("classify", "", &format!("/\"XXX\"/{other_error}")),
        100
    );
    assert!(score("classify", "", other_error) < 100);
}
