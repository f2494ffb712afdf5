//! `check` passes only what it has compared.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Folder, Ran, gridbatch, reads, seeded};

/// Each game with options for its corpus, and all its extras.
const GAMES: [(&str, &str, &str); 4] = [
    ("classify", "", "board,lines,solve,canonical"),
    (
        "annotate",
        "--no-guess --size 5x6 --flowers 4",
        "board,metrics,no-guess",
    ),
    ("deduce", "--size 5x6 --flowers 6", "board,chances"),
    ("replay", "--size 6x6 --mines 3", "trace,field"),
];

#[track_caller]
fn verdict(args: &str, mut record: Value, expected: Value) -> String {
    record["expected"] = expected;
    let ran = gridbatch(&format!("check {args} --to jsonl"), record.to_string());
    ran.gist().replace("1:", "")
}

fn against(args: &str, records: &str, answers: &str) -> Ran {
    let folder = Folder::new().with("answers", answers);
    folder.run(
        &format!("check {args} --against answers --to jsonl"),
        records,
    )
}

#[test]
fn an_error_passes_only_if_the_answer_names_it() {
    let impossible = json!({"board": "XXXXXXXXX"});
    for options in [
        "",
        "--lenient",
        "--compare winner",
        "--compare best",
        "--compare board",
    ] {
        let args = format!("tictactoe {options}");
        for answer in [
            json!(""),
            json!(null),
            json!({"winner": null}),
            json!({"state": null, "error": null}),
        ] {
            assert_eq!(
                verdict(&args, impossible.clone(), answer.clone()),
                "fail",
                "{options} {answer}"
            );
        }
        for answer in [
            json!("invalid"),
            json!("x_went_twice"),
            json!({"Error_Code": "x_went_twice"}),
        ] {
            assert_eq!(
                verdict(&args, impossible.clone(), answer.clone()),
                "pass",
                "{options} {answer}"
            );
        }
    }
    assert_eq!(
        verdict(
            "tictactoe --compare error",
            impossible,
            json!({"code": "x_went_twice"})
        ),
        "pass"
    );
}

#[test]
fn a_key_of_any_extra_is_compared() {
    let opening = json!({"board": "X........"});
    let won = json!({"board": "XXXOO...."});
    let garden = json!({"garden": ["*."]});
    let puzzle = json!({"puzzle": ["1?"]});
    let large = json!({"board": ".".repeat(81)});
    for (args, record, answer, wanted) in [
        (
            "tictactoe",
            &opening,
            json!({"state": "ongoing", "VALUE": "O"}),
            "fail",
        ),
        (
            "tictactoe",
            &opening,
            json!({"Value": "draw", "best": [[1, 1]]}),
            "pass",
        ),
        (
            "tictactoe",
            &opening,
            json!({"turn": "O", "Turn": "X"}),
            "fail",
        ),
        (
            "tictactoe",
            &opening,
            json!({"turn": "O", "board": "anything"}),
            "pass",
        ),
        (
            "tictactoe --with board",
            &opening,
            json!({"turn": "O", "board": "anything"}),
            "fail",
        ),
        (
            "tictactoe",
            &won,
            json!({"winner": "X", "value": "X", "best": []}),
            "pass",
        ),
        (
            "tictactoe",
            &won,
            json!({"lines": [[[0, 2], [0, 1], [0, 0]]]}),
            "pass",
        ),
        (
            "tictactoe --size 9x9 --win 4",
            &large,
            json!({"turn": "X", "value": "draw"}),
            "error",
        ),
        (
            "garden",
            &garden,
            json!({"annotated": ["*1"], "bbbv": 7}),
            "fail",
        ),
        (
            "garden",
            &garden,
            json!({"annotated": ["*1"], "no_guess": true}),
            "error",
        ),
        (
            "garden --start 0,1",
            &garden,
            json!({"annotated": ["*1"], "no_guess": true}),
            "pass",
        ),
        (
            "puzzle",
            &puzzle,
            json!({"safe": [], "chances": [[null, 1]]}),
            "error",
        ),
        (
            "puzzle --flowers 1",
            &puzzle,
            json!({"safe": [], "chances": [[null, 1]]}),
            "pass",
        ),
        (
            "puzzle --flowers 1",
            &puzzle,
            json!({"flowers": 1}),
            "error",
        ),
    ] {
        assert_eq!(
            verdict(args, record.clone(), answer.clone()),
            wanted,
            "{args} {answer}"
        );
    }
}

#[test]
fn a_judgement_is_not_reused_for_a_board_of_another_value() {
    let record = |board: &str| {
        format!(
            "{}\n",
            json!({"board": board, "expected": {"value": "draw"}})
        )
    };
    let records = record("X...O....") + &record("XO.......");
    reads("check tictactoe --to jsonl", records, "1:pass 2:fail");
}

#[test]
fn a_program_must_give_what_with_asks_for() {
    for (args, record, answer) in [
        ("tictactoe --with solve", "X........", "ongoing"),
        (
            "tictactoe --with solve",
            "X........",
            r#"{"state":"ongoing","value":"draw"}"#,
        ),
        ("garden --with metrics", "*./..", "*1/11"),
        ("puzzle --flowers 1 --with chances", "1?", r#"{"safe":[]}"#),
    ] {
        let ran = against(args, record, answer);
        assert!(
            ran.gist() == "1:fail" && ran.out.contains("--lenient"),
            "{ran:?}"
        );
        assert_eq!(
            against(&format!("{args} --lenient"), record, answer).gist(),
            "1:pass"
        );
    }
    assert_eq!(
        against("tictactoe --with solve", "XXXOO....", "X").gist(),
        "1:pass"
    );
    // Results that were saved by version 0.2.0 have a puzzle's rows without its total.
    let saved = r#"{"line":1,"state":"solved","safe":[],"flags":[[0,1]],"board":["1?"]}"#;
    assert_eq!(
        against("puzzle --flowers 1 --with board", "1?", saved).gist(),
        "1:pass"
    );
}

#[test]
fn a_list_of_cells_must_be_all_of_them() {
    let record = json!({"board": "....X...."});
    for (notation, answer, strict, lenient) in [
        ("cell0", json!([8, 0, 2, 6]), "pass", "pass"),
        ("cell0", json!("0 2 6 8"), "pass", "pass"),
        ("cell0", json!("2,2;0,0;0,2;2,0"), "pass", "pass"),
        ("cell0", json!(8), "pass", "pass"),
        ("cell0", json!([8]), "fail", "pass"),
        ("cell0", json!([0, 2]), "fail", "pass"),
        ("cell0", json!([0, 0, 2, 6, 8]), "error", "error"),
        ("cell0", json!([0, 1, 2, 6, 8]), "fail", "fail"),
        ("cell0", json!([]), "fail", "fail"),
        ("a1", json!("c3, a1, c1, a3"), "pass", "pass"),
        ("pair", json!([0, 2]), "pass", "pass"),
        ("pair", json!("0,0 0,2"), "fail", "pass"),
        (
            "pair",
            json!("[(2, 2), (0, 0), (0, 2), (2, 0)]"),
            "pass",
            "pass",
        ),
    ] {
        let args = format!("tictactoe --compare best --notation {notation}");
        assert_eq!(
            verdict(&args, record.clone(), answer.clone()),
            strict,
            "{answer}"
        );
        assert_eq!(
            verdict(&(args + " --lenient"), record.clone(), answer.clone()),
            lenient,
            "{answer}"
        );
    }
}

#[test]
fn illegal_moves_are_counted_apart() {
    let moves = "board,expected\n....X....,4\n....X....,9\n....X....,1\n";
    let report = gridbatch("check tictactoe --compare best --notation cell0", moves).out;
    assert!(report.contains("2 records: an illegal move"), "{report}");
    assert!(report.contains("1 record: a wrong best"), "{report}");
    let click = gridbatch(
        "check puzzle --compare safe",
        r#"{"puzzle":"F1?","expected":[0,1]}"#,
    );
    assert!(click.out.contains("1 record: an illegal move"), "{click:?}");
}

#[test]
fn what_a_command_writes_is_read_back_as_answers() {
    let mixes = [
        ("classify", "--malformed", "board"),
        ("annotate", "--malformed", "metrics"),
        ("deduce", "--malformed", "board"),
        ("replay", "--malformed", "field"),
    ];
    for (command, corpus, extras) in GAMES.into_iter().chain(mixes) {
        let records = gridbatch(&format!("generate {command} {corpus}"), "").out;
        let records = records.replace("{\"id\":2,", "{\"id\":\"=2\\n,\",");
        for format in ["jsonl", "csv"] {
            let saved = gridbatch(
                &format!("{command} --with {extras} --to {format} -H --keep id"),
                &records,
            );
            for option in [String::new(), format!("--with {extras}")] {
                let ran = against(
                    &format!("{command} {option} --only fail,error"),
                    &records,
                    &saved.out,
                );
                assert_eq!(
                    (ran.status, &*ran.out),
                    (0, ""),
                    "{command} {format} {option}"
                );
            }
        }
    }
    let table = "id,state,winner\n1,win,O\n";
    assert_eq!(against("tictactoe", "XXXOO....", table).gist(), "1:fail");
    let args = [
        "check",
        "tictactoe",
        "--exec",
        "gridbatch classify --to csv",
    ];
    assert_eq!(
        Folder::new().run_args(&args, "XXXOO....\nXX.......\n").out,
        "2 passed, 0 failed\n"
    );
}

#[test]
fn each_column_of_a_result_is_read_back_as_a_label() {
    for (command, corpus, extras) in GAMES {
        let legal = if command == "classify" { "--legal" } else { "" };
        let records = gridbatch(
            &format!("generate {command} {corpus} {legal} --count 30 --to csv"),
            "",
        )
        .out;
        let results = gridbatch(&format!("{command} --with {extras} --to csv"), &records).out;
        let header = results.lines().next().unwrap();
        let renamed = results.replacen(header, &format!("r_{}", header.replace(',', ",r_")), 1);
        let rows = records.lines().zip(renamed.lines());
        let table: String = rows
            .map(|(record, result)| format!("{record},{result}\n"))
            .collect();
        for key in header
            .split(',')
            .skip(2)
            .filter(|key| !key.starts_with("error"))
        {
            let ran = gridbatch(
                &format!("check {command} --expected r_{key} --compare {key}"),
                &table,
            );
            assert_eq!(ran.out, "30 passed, 0 failed\n", "{key}");
        }
    }
}

#[test]
fn the_body_of_a_junit_failure_has_its_cause() {
    let xml = gridbatch(
        "check tictactoe --to junit",
        r#"{"board":"XXXOO....","expected":"draw"}"#,
    )
    .out;
    assert!(xml.contains(">draw where the result is win_x: "), "{xml}");
}

/// The pointers to the numbers, words and truth values in a result that are compared.
fn parts(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Object(members) => {
            for (key, member) in members
                .iter()
                .filter(|(key, _)| !["line", "detail"].contains(&key.as_str()))
            {
                parts(member, format!("{pointer}/{key}"), found);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                parts(item, format!("{pointer}/{index}"), found);
            }
        }
        _ => found.push(pointer),
    }
}

fn changed(part: &Value, place: prop::sample::Index) -> Value {
    match part {
        Value::Null => json!(0.5),
        Value::Bool(truth) => json!(!truth),
        Value::Number(number) if number.is_f64() => json!(number.as_f64().unwrap() + 0.002),
        Value::Number(number) => json!(number.as_i64().unwrap() + 1),
        Value::String(text) => {
            let mut characters: Vec<char> = text.chars().collect();
            let character = place.get_mut(&mut characters);
            *character = if *character == '7' { '6' } else { '7' };
            json!(String::from_iter(characters))
        }
        _ => json!([[0, 0]]),
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn changing_any_one_part_of_a_right_answer_makes_it_fail(
        (command, corpus, extras) in prop::sample::select(&GAMES),
        seed: u16,
        place: prop::sample::Index,
    ) {
        let record = gridbatch(&format!("generate {command} {corpus} --skip {seed} --count 1"), "").out;
        let right = gridbatch(&format!("{command} --with {extras}"), &record).records().remove(0);
        let mut pointers = Vec::new();
        parts(&right, String::new(), &mut pointers);
        let mut answers = format!("{right}\n");
        for pointer in &pointers {
            let mut answer = right.clone();
            let part = answer.pointer_mut(pointer).unwrap();
            *part = changed(part, place);
            answers += &format!("{answer}\n");
        }
        let echo = if command == "replay" { "field" } else { "board" };
        let ran = against(&format!("{command} --with {echo}"), &record.repeat(pointers.len() + 1), &answers);
        let verdicts = ran.records();
        prop_assert_eq!(&verdicts[0]["verdict"], "pass");
        for (index, pointer) in pointers.iter().enumerate() {
            prop_assert_eq!(&verdicts[index + 1]["verdict"], "fail", "{} of {}", pointer, right);
        }
    }
}
