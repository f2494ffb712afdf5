//! Logs of games: pairs from 1 and as objects, blunders, and boards that are hard to solve.

use serde_json::json;

use crate::support::{gridbatch, reads, refuses};

#[test]
fn every_spelling_of_a_pair_is_the_same_move() {
    let wanted = json!([" X ", "   ", "O  "]);
    for (options, input) in [
        ("", r#"{"moves":[{"row":0,"col":1},{"column":0,"row":2}]}"#),
        (
            "",
            r#"{"moves":[{"Row":"0","Col":1.0,"why":"a/b"},{"col":0,"row":2}]}"#,
        ),
        (
            "",
            "id,moves\n1,\"[{'row': 0, 'col': 1}, {'col': 0, 'row': 2}]\"",
        ),
        ("--notation pair1", r#"{"moves":[[1,2],{"row":3,"col":1}]}"#),
        ("--notation pair1", r#"{"moves":"1,2;3,1"}"#),
        ("--notation pair1", "id: 1\n1,2\n3,1\n"),
        ("--notation pair1 --moves a..b", "a,b\n\"1,2\",\"(3, 1)\""),
    ] {
        let ran = gridbatch(&format!("classify --with board {options}"), input);
        assert_eq!(ran.records()[0]["board"], wanted, "{input}{ran:?}");
    }
}

#[test]
fn an_object_must_name_its_row_and_its_column_once() {
    for pair in [
        r#"{"row":1}"#,
        r#"{"x":1,"y":1}"#,
        r#"{"row":1,"col":1,"column":2}"#,
    ] {
        refuses(
            "classify",
            format!("{{\"moves\":[{pair}]}}"),
            "1:invalid_move",
            "move 1",
        );
    }
}

#[test]
fn a_cell_off_the_board_names_the_notation_that_fits_it() {
    for (args, input, gist, hint) in [
        (
            "classify",
            r#"{"moves":[[3,1]]}"#,
            "1:invalid_move",
            "--notation pair1",
        ),
        (
            "classify --notation pair1",
            r#"{"moves":[[0,1]]}"#,
            "1:invalid_move",
            "fit --notation pair",
        ),
        (
            "classify --notation pair1",
            r#"{"moves":[[4,1]]}"#,
            "1:invalid_move",
            "written 4,1",
        ),
        (
            "classify --notation cell0",
            r#"{"moves":[9]}"#,
            "1:invalid_move",
            "--notation cell1",
        ),
        (
            "classify",
            r#"{"moves":["b2"]}"#,
            "1:invalid_move",
            "--notation a1",
        ),
        (
            "replay",
            r#"{"field":["111."],"start":[1,4]}"#,
            "1:invalid_script",
            "--notation pair1",
        ),
        (
            "annotate --with no-guess",
            r#"{"garden":[".*"],"start":[1,1]}"#,
            "1:invalid_record",
            "--notation pair1",
        ),
    ] {
        refuses(args, input, gist, hint);
    }
}

#[test]
fn from_one_only_minus_one_quits() {
    let script = |last: &str| format!("{{\"field\":[\"111.\"],\"moves\":[[1,4],[{last}]]}}\n");
    let args = "replay --notation pair1 --start 1,4";
    let input = ["1,4", "-1,-1", "0,0", "1,4"].map(script).concat();
    reads(
        args,
        input,
        "1:unfinished 2:quit 3:invalid_move 4:unfinished",
    );
    assert_eq!(
        gridbatch("replay --notation pair1 --start 0,0", "").status,
        2
    );
}

#[test]
fn a_best_move_from_one_is_not_taken_for_one_from_zero() {
    // The only good answer to a corner is the centre.
    let args = "check tictactoe --compare best --notation pair1 --to jsonl";
    for (answer, gist) in [
        (json!([2, 2]), "1:pass"),
        (json!({"best": [[2, 2]]}), "1:pass"),
        (json!([1, 1]), "1:fail"),
        (json!([[1, 1]]), "1:fail"),
        (json!({"best": [[1, 1]]}), "1:fail"),
        (json!({"row": 2, "col": 2}), "1:pass"),
        (json!({"row": 1, "col": 1}), "1:fail"),
    ] {
        let record = json!({"board": "X........", "expected": answer}).to_string();
        assert_eq!(gridbatch(args, &record).gist(), gist, "{record}");
    }
}

#[test]
fn blunders_are_those_before_any_illegal_move_and_a_board_has_none() {
    let input = "{\"moves\":[4,1]}\n{\"moves\":[4,1,1,7]}\n{\"moves\":[4,1,\"pass\",7]}\n\
        {\"moves\":[]}\n{\"board\":\".O..X....\"}\n{\"id\":1}\n";
    let ran = gridbatch("classify --with blunders --notation cell0", input);
    let found: Vec<_> = ran
        .records()
        .iter()
        .map(|it| it["blunders"].clone())
        .collect();
    let edge = json!([{"move": 2, "player": "O", "before": "draw", "after": "X"}]);
    assert_eq!(json!(found), json!([edge, edge, edge, [], null, null]));
}

#[test]
fn check_compares_blunders_and_does_not_ask_a_program_for_them() {
    let record = |blunders: &str| {
        format!(r#"{{"moves":"1,1;0,0","expected":{{"state":"ongoing","blunders":{blunders}}}}}"#)
    };
    let gist = |blunders| gridbatch("check tictactoe --to jsonl", record(blunders)).gist();
    assert_eq!(gist("[]"), "1:pass");
    assert_eq!(
        gist(r#"[{"move":2,"player":"O","before":"draw","after":"X"}]"#),
        "1:fail"
    );
    let ran = gridbatch("check tictactoe --with blunders --exec cat", record("[]"));
    assert!(ran.status == 2 && ran.err.contains("--against"), "{ran:?}");
}

#[test]
#[ignore = "takes many seconds"]
fn a_board_that_is_too_hard_spoils_only_itself() {
    let input = "{\"moves\":[]}\n{\"moves\":[1,56,2,58,3,61,4,63]}\n";
    let args = "classify --size 8x8 --win 5 --notation cell0 --with solve";
    assert_eq!(gridbatch(args, input).gist(), "1:too_large 2:ongoing");
}
