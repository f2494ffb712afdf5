//! Answers in every form, and programs that misbehave.

use crate::{Ran, gridbatch, shell};

/// The verdict on one answer: from the record, and from a program.
fn verdicts(args: &str, record: &str, answer: &str) -> String {
    let verdict = |ran: Ran| ran.records()[0]["verdict"].as_str().unwrap().to_owned();
    let given =
        if serde_json::from_str::<serde_json::Value>(answer).is_ok() { answer.into() } else { format!("{answer:?}") };
    let stored = gridbatch(&format!("check {args} --to jsonl"), format!("{{{record},\"expected\":{given}}}"));
    let saved =
        shell(&format!("echo '{{{record}}}' > record; gridbatch check {args} record --to jsonl --against -"), answer);
    format!("{} {}", verdict(stored), verdict(saved))
}

#[test]
fn answers_in_every_form() {
    let (win, twice, garden) = (r#""board":"XXXOO....""#, r#""board":"XX.......""#, r#""garden":["*..","..."]"#);
    let script = r#""field":[".11"],"start":[0,0],"moves":[[0,0]]"#;
    for (args, record, answer, wanted) in [
        ("classify", win, "x", "pass pass"),
        ("classify", win, "\"WIN_X\"", "pass pass"),
        ("classify", win, "legal", "pass fail"),
        ("classify", win, "O", "fail fail"),
        ("classify", win, "victory", "error fail"),
        ("classify", win, r#"{"winner":"X","turn":null,"error":null,"line":9,"other":1}"#, "pass pass"),
        ("classify", win, r#"{"turn":null}"#, "pass fail"),
        ("classify", win, r#"{"state":"win","error":"invalid"}"#, "fail fail"),
        ("classify", win, r#"{"other":1}"#, "fail fail"),
        ("classify --labels 1=X,0=draw", win, "1", "pass pass"),
        ("classify --with canonical", win, r#"{"winner":"X","canonical":"X"}"#, "fail fail"),
        ("classify", twice, "wrong turn order: x went twice", "pass pass"),
        ("classify", twice, r#"{"error":{"code":"x_went_twice","detail":"any"}}"#, "pass pass"),
        (
            "classify",
            twice,
            r#"{"error":{"code":"x_went_twice","message":"Wrong turn order: O started"}}"#,
            "fail fail",
        ),
        ("classify", twice, r#"{"error":{}}"#, "fail fail"),
        ("classify", twice, r#"{"error":null}"#, "fail fail"),
        ("classify", twice, "invalid", "pass fail"),
        ("classify --lenient", twice, "invalid", "pass pass"),
        ("annotate", garden, "*10/11·", "pass pass"),
        ("annotate", garden, r#"[["*",1,0],[1,"1",null]]"#, "pass pass"),
        ("annotate", garden, r#"{"annotated":"*1 \n11 \n"}"#, "pass pass"),
        ("annotate", garden, r#"["*1","11"]"#, "fail fail"),
        ("annotate --symbols M=*,1=*", garden, "M1./11.", "pass pass"),
        ("annotate", garden, "[]", "fail fail"),
        ("annotate", garden, "\"\"", "fail fail"),
        ("annotate", garden, "annotated", "pass fail"),
        ("annotate", r#""garden":[]"#, "[\"\"]", "fail fail"),
        ("replay", script, r#"{"score":1.0,"destroyed":1,"cells_left":1,"mines_left":1}"#, "pass pass"),
        ("replay", script, r#"{"score":1}"#, "pass fail"),
        ("replay", script, "unfinished", "pass fail"),
    ] {
        assert_eq!(verdicts(args, record, answer), wanted, "{args}: {answer}");
    }
}

#[test]
fn a_saved_run_must_have_the_same_records() {
    let status = |edit: &str| {
        shell(&format!("gridbatch generate classify > corpus; gridbatch classify --exit-zero corpus | {edit} > saved; gridbatch check classify corpus --against saved"), "").status
    };
    assert_eq!(["cat", "sed '$d'", "sed '$p'", "sed 's/\"id\":7,/\"id\":8,/'", "sed d"].map(status), [0, 1, 1, 1, 1]);
}

/// The verdicts on three boards, of which the second is the only one with an O.
fn exec(program: &str, options: &str) -> String {
    let ran = shell(
        &format!("gridbatch check classify --to jsonl --timeout 2 {options} --exec '{program}'"),
        "X........\nXO.......\n.X.......\n",
    );
    assert_eq!(ran.status, i32::from(ran.out.matches("\"pass\"").count() < 3));
    ran.gist()
}

#[test]
fn the_guilty_record_is_found() {
    let on_o = |action: &str| {
        exec(&format!("while read -r line; do case $line in *O*) {action};; *) echo ongoing;; esac; done"), "")
    };
    assert_eq!(on_o("echo ongoing"), "1:pass 2:pass 3:pass");
    assert_eq!(on_o("exit 3"), "1:pass 2:crash 3:pass");
    assert_eq!(on_o("true"), "1:pass 2:crash 3:pass");
    assert_eq!(on_o("echo ongoing; echo ongoing"), "1:pass 2:fail 3:pass");
    assert_eq!(on_o("echo; echo ongoing; exit 3"), "1:pass 2:pass 3:pass");
}

#[test]
fn a_program_that_floods_or_does_not_start_never_passes() {
    assert_eq!(exec("yes ongoing", ""), "1:fail 2:fail 3:fail");
    assert_eq!(exec("cat /dev/zero", "--each"), "1:fail 2:fail 3:fail");
    assert_eq!(exec("no-such-program", ""), "1:crash 2:crash 3:crash");
    let on_no_cells =
        |program: &str| shell(&format!("gridbatch check annotate --to jsonl --each --exec {program}"), "[]\n").gist();
    assert_eq!([on_no_cells("true"), on_no_cells("no-such-program")], ["1:pass", "1:crash"]);
}

#[test]
fn a_program_that_never_reads_times_out_and_the_rest_are_skipped() {
    let ran = shell("gridbatch generate classify --all | gridbatch check classify --timeout 0.05 --exec 'yes >&2'", "");
    assert_eq!(ran.last_line(), "0 passed, 3 failed, 19680 skipped");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_check() {
    let program = "--exec 'setsid sleep 600 & echo $! >> pids; sleep 600 & echo $! >> pids; echo > started; wait'";
    let survivors =
        "test -s pids || echo none started; for pid in $(cat pids); do kill $pid 2>/dev/null && echo $pid; done; true";
    for script in [
        format!("gridbatch check classify --timeout 0.5 {program} > /dev/null"),
        format!("mkfifo started; gridbatch check classify {program} <&0 & read < started; kill -INT $!; wait"),
    ] {
        assert_eq!(shell(&format!("{script}; {survivors}"), ".........\n").out, "", "{script}");
    }
}

#[test]
fn a_program_gets_the_question_in_its_plainest_form() {
    let sent = |args: &str, record: &str| {
        shell(&format!("gridbatch check {args} --exec 'test -e sent || cat > sent' > /dev/null; cat sent"), record).out
    };
    assert_eq!(sent("classify", "id: 1\nmoves: 0,0;1,1\nexpected: win\n"), "{\"board\":[\"X  \",\" O \",\"   \"]}\n");
    assert_eq!(sent("classify", "{\"garden\":7}"), "{\"board\":7}\n");
    assert_eq!(sent("annotate --each", "[\"* \",\"  \"]"), "*.\n..\n");
    assert_eq!(sent("replay --start 0,0", ".11\n0,1\n"), "{\"field\":[[0,1,1]],\"start\":[0,0],\"moves\":[[0,1]]}\n");
}

#[test]
fn junit_lists_a_thousand_failures_and_counts_all() {
    let ran = gridbatch(
        "check classify --to junit",
        "{\"id\":\"<\\uffff\",\"board\":\"X........\",\"expected\":\"draw\"}\n".repeat(1200),
    );
    assert_eq!((ran.status, ran.out.matches("<failure").count()), (1, 1000));
    assert!(
        ran.out.contains("tests=\"1200\"")
            && ran.out.contains("failures=\"1200\"")
            && ran.out.contains("&lt;\\u{ffff}")
    );
}
