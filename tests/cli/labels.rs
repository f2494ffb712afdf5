//! `check --compare`: labels that are the value of one key.

use serde_json::{Value, json};

use crate::support::{Folder, gridbatch};

/// The verdicts on some answers to one record.
fn verdicts(args: &str, record: Value, answers: Value) -> String {
    let mut input = String::new();
    for answer in answers.as_array().unwrap() {
        let mut record = record.clone();
        record["expected"] = answer.clone();
        input += &format!("{record}\n");
    }
    let records = gridbatch(&format!("check {args} --to jsonl"), input).records();
    let verdicts: Vec<&str> = records
        .iter()
        .map(|record| record["verdict"].as_str().unwrap())
        .collect();
    verdicts.join(" ")
}

fn on_board(options: &str, board: &str, answers: Value) -> String {
    verdicts(
        &format!("tictactoe --compare {options}"),
        json!({"board": board}),
        answers,
    )
}

#[test]
fn a_value_is_compared_through_its_labels() {
    let options = "value --labels 1=X,-1=O,0=draw";
    let answers = json!([1, 1.0, "x", -1, "draw", null, 7]);
    assert_eq!(
        on_board(options, "XX./OO./...", answers),
        "pass pass pass fail fail fail error"
    );
}

#[test]
fn a_label_of_several_values_is_right_only_if_one_of_them_is() {
    let options = "value --labels decided=X|O,safe=O|draw";
    let answers = json!(["decided", "safe", {"value": "decided"}, {"value": "safe"}]);
    assert_eq!(
        on_board(options, "XX./OO./...", answers),
        "pass fail pass fail"
    );
}

#[test]
fn a_finished_board_has_its_winner_as_its_value() {
    for key in ["value", "winner"] {
        assert_eq!(
            on_board(key, "XXX/OO./...", json!(["X", "O", "draw", 7])),
            "pass fail fail error"
        );
        assert_eq!(
            on_board(key, "XOX/XOO/OXX", json!(["draw", "X"])),
            "pass fail"
        );
    }
}

#[test]
fn an_empty_answer_matches_a_key_that_the_result_lacks() {
    assert_eq!(
        on_board("turn", "XXX/OO./...", json!(["", null, "O"])),
        "pass pass fail"
    );
    assert_eq!(
        on_board("turn", "X../.../...", json!(["", null, "O"])),
        "fail fail pass"
    );
}

#[test]
fn a_best_move_is_any_of_the_best_in_the_notation() {
    let board = ".../.X./...";
    assert_eq!(
        on_board("best", board, json!([[0, 2], "2,0", [0, 1], 2])),
        "pass pass fail error"
    );
    assert_eq!(
        on_board("best --notation cell0", board, json!([0, "8", 2.0, 1, 9])),
        "pass pass pass fail fail"
    );
    assert_eq!(
        on_board("best --notation cell1", board, json!([1, 2])),
        "pass fail"
    );
    assert_eq!(
        on_board("best --notation a1", board, json!(["C3", "b1"])),
        "pass fail"
    );
}

#[test]
fn an_object_must_hold_the_key() {
    let answers = json!([{"value": "X"}, {"value": "O"}, {"state": "ongoing"}]);
    assert_eq!(on_board("value", "XX./OO./...", answers), "pass fail fail");
}

#[test]
fn every_game_has_keys_to_compare() {
    let garden = json!({"garden": ["*..", "..."]});
    assert_eq!(
        verdicts("garden --compare bbbv", garden, json!([2, "2.0", 3, "two"])),
        "pass pass fail error"
    );
    let script = json!({"field": [".111"], "start": [0, 0], "moves": [[0, 0]]});
    assert_eq!(
        verdicts("minefield --compare score", script, json!([1, 0])),
        "pass fail"
    );
}

#[test]
fn an_empty_string_in_a_row_is_an_empty_cell() {
    let answers = json!([[["*", 1, ""]], [["*", "", ""]]]);
    assert_eq!(
        verdicts("garden", json!({"garden": ["*.."]}), answers),
        "pass fail"
    );
}

#[test]
fn a_contest_has_its_answers_in_a_file() {
    let folder = Folder::new()
        .with("1.in", "2\n2\n*.\n..\n1\n.\n")
        .with("1.ans", "Case #1: 3\nCase #2: 2\n");
    let ran = folder.run(
        "check garden 1.in --against 1.ans --compare bbbv --to jsonl",
        "",
    );
    assert_eq!(ran.gist(), "3:pass 6:fail");
}

#[test]
fn an_unknown_key_lists_those_of_every_extra() {
    let ran = gridbatch("check tictactoe --compare score", "");
    assert_eq!(ran.status, 2);
    assert!(
        ["turn", "value", "best", "canonical"]
            .iter()
            .all(|key| ran.err.contains(key)),
        "{ran:?}"
    );
}

#[test]
fn rows_may_be_a_list_as_python_prints_it() {
    let answers = json!(["['*1']", "[['*', 1]]", "[['*' '1']]", "['*2']"]);
    assert_eq!(
        verdicts("garden", json!({"garden": ["* "]}), answers),
        "pass pass pass fail"
    );
}
