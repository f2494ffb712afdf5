//! `grade`: its records, its sheet, its pages, and submissions that misbehave.

use serde_json::json;

use crate::support::{Folder, Ran, sample};

/// A submission is an id here: it reaches the command, and leaves its answers as they are.
fn grade_gridbatch(folder: &Folder, game: &str, args: &[&str]) -> Ran {
    let command = format!("gridbatch {game} --id {{}}");
    folder.run_args(&[&["grade", game, "--exec", &command], args].concat(), "")
}

#[test]
fn gridbatch_itself_passes_every_kind() {
    let folder = Folder::new().with("a", "");
    for (game, kinds) in [("classify", 11), ("annotate", 11), ("replay", 6)] {
        let ran = grade_gridbatch(&folder, game, &["a", "--to", "jsonl"]);
        assert_eq!(
            (ran.status, &ran.records()[0]["passed"]),
            (0, &json!(kinds)),
            "{ran:?}"
        );
    }
}

#[test]
fn a_name_stays_a_name_in_the_shell_the_sheet_and_the_folder_of_pages() {
    let names = [
        "a b;mkdir x",
        "a b&mkdir x",
        "$(mkdir x)",
        "%PATH%",
        "it's",
        "-h",
        "=1+1",
        "A_B",
        "a/b",
    ];
    let folder = names
        .iter()
        .fold(Folder::new(), |folder, name| folder.with(name, ""));
    let options = ["-o", "marks.csv", "--feedback", "pages", "--"];
    let ran = grade_gridbatch(&folder, "annotate", &[&options[..], &names].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(!folder.names().contains(&"x".into()));

    let sheet = folder.read("marks.csv");
    assert!(sheet.starts_with("file,score,passed,failed,no_cells,"));
    assert!(sheet.contains(",unknown_cell,error_code,error_message,error_detail,feedback,notes\n"));
    assert!(
        sheet.contains("\n'=1+1,100,11,0,pass,") && sheet.contains("a_b-2.txt"),
        "{sheet}"
    );
    assert_eq!(
        folder.path().join("pages").read_dir().unwrap().count(),
        names.len()
    );
}

#[test]
fn the_score_counts_the_kinds_that_are_left_and_rounds_halves_up() {
    let folder = Folder::new().with("a", "");
    let grade = |to| {
        let without = "no_cells,ragged,no_flowers";
        let zeros = "gridbatch annotate --empty 0 --id {}";
        folder.run_args(
            &[
                "grade",
                "garden",
                "a",
                "none",
                "--exec",
                zeros,
                "--without",
                without,
                "--to",
                to,
            ],
            "",
        )
    };
    let ran = grade("jsonl");
    let [mark, missing] = &ran.records()[..] else {
        panic!("{ran:?}")
    };
    assert_eq!(
        (ran.status, &mark["score"], &mark["kinds"]["counts"]),
        (1, &json!(88), &json!("fail"))
    );
    assert_eq!(
        (&missing["score"], &missing["error"]["code"]),
        (&json!(0), &json!("cannot_run"))
    );
    assert!(missing.get("kinds").is_none());
    let table = grade("text").out;
    assert!(
        table.contains("   88   .  .  .  .  F  .  .  .  a\n")
            && table.contains("5  counts             1\n"),
        "{table}"
    );
}

#[test]
fn wrong_usage_gives_no_marks() {
    let folder = Folder::new().with("a.py", "");
    for (args, cause) in [
        ("garden a.py --without raged", "ragged"),
        ("garden a.py --exec ruby", "{}"),
        ("garden .", "--class"),
        ("garden handed-in.ZIP", "--class"),
        ("garden a.py --interpreter no-such-python", "no-such-python"),
        ("garden a.py --exec {} -o a.py", "also an input"),
        ("minefield a.py --orientations H", "two values"),
        (
            "minefield a.py --exec {} --without nothing_near,sweep,sweep_diagonal,sweep_edge,hit,game",
            "no kind",
        ),
    ] {
        let ran = folder.run(&format!("grade {args}"), "");
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{args}: {ran:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_command_that_cannot_start_costs_only_its_own_mark() {
    let ran = crate::support::shell(
        r#"printf '#!/bin/sh\nexec gridbatch annotate' | tee built > unbuilt; chmod +x built
        gridbatch grade garden unbuilt built --exec {} --unconfined --to csv | cut -d, -f1,2,16"#,
        "",
    );
    assert_eq!(
        ran.out,
        "file,score,error_code\nunbuilt,0,cannot_run\nbuilt,100,\n"
    );
}

/// The right solution, with a statement at the start of its function.
fn starting_with(statement: &str) -> String {
    sample("solutions/garden.py").replace("    height =", &format!("    {statement}\n    height ="))
}

/// Each submission comes with its score, and its error or its first and last verdicts.
fn assert_marks(options: &str, submissions: &[(&str, &str, &str)]) {
    let mut folder = Folder::new();
    let mut args = format!("grade garden --to jsonl {options}");
    for (name, source, _) in submissions {
        folder = folder.with(name, source);
        args += &format!(" {name}");
    }
    let marks = folder.run(&args, "").records();
    assert_eq!(marks.len(), submissions.len());
    for (mark, (name, _, wanted)) in marks.iter().zip(submissions) {
        let keys = ["/kinds/no_cells", "/kinds/unknown_cell", "/error/code"];
        let words: Vec<&str> = keys
            .iter()
            .filter_map(|key| mark.pointer(key)?.as_str())
            .collect();
        assert_eq!(
            &format!("{} {}", mark["score"], words.join(" ")),
            wanted,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn bad_submissions_cost_only_their_own_marks() {
    #[rustfmt::skip]
    assert_marks("--timeout 60", &[
        ("exits.py", &starting_with("__import__('os')._exit(0)"), "0 crash crash"),
        ("floods.py", &starting_with("if not garden: return ['x' * 10**7]"), "91 fail pass"),
        ("chats.py", &starting_with("print('x' * 10**5)"), "100 pass pass"),
        ("json.py", "1 / 0", "0 cannot_run"),
        ("string.py", "def annotate(:", "0 cannot_run"),
        ("notes.txt", "", "0 cannot_run"),
        ("right.py", &starting_with("import json, string"), "100 pass pass"),
    ]);
}

#[test]
#[ignore = "needs Python and Node"]
fn the_third_timeout_skips_the_other_kinds() {
    #[rustfmt::skip]
    assert_marks("--timeout 4 --jobs 4", &[
        ("hangs.py", &starting_with("while True: print('again')"), "0 timeout skipped"),
        ("hangs.js", "exports.annotate = () => { for (;;) console.error(1) }", "0 timeout"),
        ("once.py", &starting_with("while garden == ['']: pass"), "91 timeout pass"),
        ("never_loads.py", "while True: pass", "0 cannot_run"),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn the_time_limit_cuts_off_one_kind_and_skips_the_rest() {
    let slow = starting_with("__import__('threading').Event().wait(20)");
    assert_marks(
        "--timeout 60 --time-limit 2",
        &[("slow.py", &slow, "0 timeout skipped")],
    );
}

#[test]
#[cfg(unix)]
fn the_placeholder_is_the_path_in_any_quotes() {
    let folder = Folder::new().with("it's a \"$file\"", "");
    for word in ["{}", "'{}'", "\"{}\"", "./'{}'"] {
        let command = format!("test -f {word} && gridbatch annotate");
        let ran = folder.run_args(
            &["grade", "garden", &folder.names()[0], "--exec", &command],
            "",
        );
        assert_eq!(ran.status, 0, "{word}: {ran:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_page_says_when_a_case_fails_only_after_others() {
    let source = sample("solutions/garden.py").replace("    return [", "    ROWS[:] += [")
        + "    return ROWS\nROWS = []\n";
    let folder = Folder::new().with("a.py", source);
    folder.run("grade garden a.py --feedback .", "");
    assert!(folder.read("a.py.txt").contains("left over from earlier"));
}

#[test]
#[ignore = "needs Python"]
fn a_page_does_not_replace_a_submission() {
    let source = sample("solutions/garden.py");
    let folder = Folder::new().with("a", &source).with("a.txt", &source);
    let ran = folder.run("grade garden a a.txt --exec {} --feedback .", "");
    assert!(ran.err.contains("it is also an input"), "{ran:?}");
    assert_eq!((ran.status, folder.read("a.txt")), (2, source));
}

#[test]
#[ignore = "needs Python"]
fn orientations_are_json_or_text() {
    for (orientations, horizontal) in [
        ("true,false", "True"),
        ("H,V", "'H'"),
        ("[0,1],[1,0]", "[0, 1]"),
        ("0,v", "0"),
    ] {
        let source = sample("solutions/minefield.py").replace("\"horizontal\"", horizontal);
        let ran = Folder::new().with("a.py", source).run(
            &format!("grade minefield a.py --orientations {orientations}"),
            "",
        );
        assert_eq!(ran.status, 0, "{orientations}: {ran:?}");
    }
}

#[test]
#[ignore = "needs Node"]
fn the_manual_shows_a_real_page() {
    let folder = Folder::new().with("class/late.js", sample("class/late.js"));
    folder.run("grade tictactoe class/late.js --feedback .", "");
    let manual = std::fs::read_to_string("docs/grading.md").unwrap();
    assert!(manual.contains(&folder.read("class_late.js.txt")));
}
