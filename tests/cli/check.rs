//! Answers in every form, and the reports on them.

use crate::support::{Folder, Ran, gridbatch};

/// The verdict on one answer: from the record, and from a program.
fn verdicts(args: &str, record: &str, answer: &str) -> String {
    let verdict = |ran: Ran| ran.records()[0]["verdict"].as_str().unwrap().to_owned();
    let given = if serde_json::from_str::<serde_json::Value>(answer).is_ok() {
        answer.into()
    } else {
        format!("{answer:?}")
    };
    let stored = gridbatch(
        &format!("check {args} --to jsonl"),
        format!("{{{record},\"expected\":{given}}}"),
    );
    let folder = Folder::new().with("record", format!("{{{record}}}"));
    let saved = folder.run(
        &format!("check {args} record --to jsonl --against -"),
        answer,
    );
    format!("{} {}", verdict(stored), verdict(saved))
}

#[test]
fn answers_in_every_form() {
    let win = r#""board":"XXXOO....""#;
    let twice = r#""board":"XX.......""#;
    let garden = r#""garden":["*..","..."]"#;
    let script = r#""field":[".11"],"start":[0,0],"moves":[[0,0]]"#;
    for (args, record, answer, wanted) in [
        ("classify", win, "x", "pass pass"),
        ("classify", win, "\"WIN_X\"", "pass pass"),
        ("classify", win, "legal", "pass fail"),
        ("classify", win, "O", "fail fail"),
        ("classify", win, "victory", "error fail"),
        (
            "classify",
            win,
            r#"{"winner":"X","turn":null,"error":null,"line":9,"other":1}"#,
            "pass pass",
        ),
        ("classify", win, r#"{"turn":null}"#, "pass fail"),
        (
            "classify",
            win,
            r#"{"state":"win","error":"invalid"}"#,
            "fail fail",
        ),
        ("classify", win, r#"{"other":1}"#, "error error"),
        ("classify --labels 1=X,0=draw", win, "1", "pass pass"),
        (
            "classify --with canonical",
            win,
            r#"{"winner":"X","canonical":"X"}"#,
            "fail fail",
        ),
        (
            "classify",
            twice,
            "wrong turn order: x went twice",
            "pass pass",
        ),
        (
            "classify",
            twice,
            r#"{"error":{"code":"x_went_twice","detail":"any"}}"#,
            "pass pass",
        ),
        (
            "classify",
            twice,
            r#"{"error":{"code":"x_went_twice","message":"Wrong turn order: O started"}}"#,
            "fail fail",
        ),
        ("classify", twice, r#"{"error":{}}"#, "fail fail"),
        ("classify", twice, r#"{"error":null}"#, "error error"),
        ("classify", twice, "invalid", "pass fail"),
        ("classify --lenient", twice, "invalid", "pass pass"),
        ("annotate", garden, "*10/11·", "pass pass"),
        (
            "annotate",
            garden,
            r#"[["*",1,0],[1,"1",null]]"#,
            "pass pass",
        ),
        (
            "annotate",
            garden,
            r#"{"annotated":"*1 \n11 \n"}"#,
            "pass pass",
        ),
        ("annotate", garden, r#"["*1","11"]"#, "fail fail"),
        ("annotate --symbols M=*,1=*", garden, "M1./11.", "pass pass"),
        ("annotate", garden, "[]", "fail fail"),
        ("annotate", garden, "\"\"", "fail fail"),
        ("annotate", garden, "annotated", "pass fail"),
        ("annotate", r#""garden":[]"#, "[\"\"]", "fail fail"),
        (
            "replay",
            script,
            r#"{"score":1.0,"destroyed":1,"cells_left":1,"mines_left":1}"#,
            "pass pass",
        ),
        (
            "classify",
            win,
            r#"{"winner":"O","winner":"X"}"#,
            "fail fail",
        ),
        (
            "classify",
            win,
            r#"{"winner":"X","\u0077inner":"X"}"#,
            "fail fail",
        ),
        (
            "classify",
            win,
            r#"{"id":1,"id":1,"winner":"X"}"#,
            "fail fail",
        ),
        (
            "classify",
            win,
            r#"{"note":1,"note":2,"winner":"X"}"#,
            "pass pass",
        ),
        (
            "classify",
            twice,
            r#"{"error":{"code":"o_started","code":"x_went_twice"}}"#,
            "fail fail",
        ),
        (
            "classify --with board",
            r#""board":"X""#,
            r#"{"error":"invalid_board","board":5}"#,
            "fail fail",
        ),
        (
            "replay --with trace",
            script,
            r#"{"trace":[{"to":[0,0],"points":1,"destroyed":[[0,1]]}]}"#,
            "pass fail",
        ),
        (
            "replay --with trace",
            script,
            r#"{"trace":[{"to":1,"to":[0,0],"points":1,"destroyed":[[0,1]]}]}"#,
            "fail fail",
        ),
        ("annotate", r#""garden":[""]"#, "\"\"", "pass pass"),
        ("annotate", r#""garden":[""]"#, "////", "fail fail"),
        ("annotate", r#""garden":["",""]"#, "/", "pass pass"),
        ("annotate", r#""garden":["",""]"#, "//", "fail fail"),
        ("annotate --empty X", garden, "*1./11.", "pass pass"),
        ("annotate --empty X", garden, "*1X/11X", "pass pass"),
        ("annotate --empty X", garden, "*XX/11X", "fail fail"),
        (
            "annotate --empty X",
            r#""garden":[".."]"#,
            "XX",
            "pass pass",
        ),
        ("annotate --empty 1", garden, "*1./110", "pass pass"),
        ("annotate --empty 1", garden, "*../11.", "fail fail"),
        ("annotate --empty=*", garden, "*1./11.", "pass pass"),
        ("replay", script, r#"{"score":1}"#, "pass fail"),
        ("replay", script, "unfinished", "pass fail"),
    ] {
        assert_eq!(verdicts(args, record, answer), wanted, "{args}: {answer}");
    }
}

#[test]
fn a_saved_run_must_have_the_same_records() {
    let folder = Folder::new().with("corpus", gridbatch("generate classify", "").out);
    let saved = folder.run("classify corpus", "").out;
    let last = saved.lines().last().unwrap();
    let runs = [
        &saved,
        &saved.replace(last, ""),
        &(saved.clone() + last),
        &saved.replace("\"id\":7,", "\"id\":8,"),
        "",
    ];
    assert_eq!(
        runs.map(|run| folder.run("check classify corpus --against -", run).status),
        [0, 1, 1, 1, 1]
    );
}

#[test]
fn ids_that_differ_only_in_half_a_surrogate_pair_are_told_apart() {
    let folder = Folder::new().with("corpus", r#"{"id":"\ud800","board":"XXXOO...."}"#);
    let status = |id: &str| {
        folder
            .run(
                "check classify corpus --against -",
                format!(r#"{{"id":"{id}","winner":"X"}}"#),
            )
            .status
    };
    assert_eq!([status("\\uD800"), status("\\ud801")], [0, 1]);
}

#[test]
fn junit_has_a_case_for_the_passes_and_no_name_twice() {
    let names = |expected: &[&str]| {
        let records: Vec<_> = expected
            .iter()
            .map(|word| serde_json::json!({"board": "XXXOO....", "expected": word}))
            .collect();
        let report = gridbatch(
            "check classify --to junit",
            serde_json::to_string(&records).unwrap(),
        )
        .out;
        let cases = report.split("<testcase name=\"").skip(1);
        cases
            .map(|case| case.split('"').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(&["X", "X"]), ["the records that passed"]);
    assert_eq!(
        names(&["O", "X", "O"]),
        ["line 1", "line 1 (2)", "the records that passed"]
    );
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

#[test]
fn saved_answers_stay_paired_with_their_records_in_any_number_of_workers() {
    let folder = Folder::new().with(
        "corpus",
        gridbatch("generate classify --count 3000", "").out,
    );
    let saved = folder
        .run("classify corpus", "")
        .out
        .replace("\"winner\":\"O\"", "\"winner\":\"X\"");
    let saved = saved.replace("}\n{\"line\":77", "}\r\n\n{\"line\":77");
    let wins_of_o = folder
        .run("classify corpus --only win_o", "")
        .records()
        .len();
    for format in ["text", "jsonl", "junit"] {
        let run = |how: &str| {
            folder.run(
                &format!("check classify corpus --against - --to {format} {how}"),
                &saved,
            )
        };
        let wanted = run("--jobs 1 --fast-path off");
        let totals = format!("{} passed, {wins_of_o} failed\n", 3000 - wins_of_o);
        assert!(
            format != "text" || wanted.out.ends_with(&totals),
            "{wanted:?}"
        );
        assert!(run("--jobs 5 --read-size 700") == wanted, "{format}");
    }
}

#[test]
fn answers_that_are_far_larger_than_their_records_are_all_paired() {
    let scripts: String = (0..40)
        .map(|seed| format!("{{\"seed\":{seed}}}\n"))
        .collect();
    let folder = Folder::new().with("scripts", scripts);
    let options = "scripts --size 200x200 --with field";
    let saved = folder.run(&format!("replay {options}"), "").out;
    let ran = folder.run(
        &format!("check replay {options} --against - --read-size 300"),
        saved,
    );
    assert_eq!(ran.out, "40 passed, 0 failed\n");
}
