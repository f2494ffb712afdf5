//! `--first` and `--first-from`.

use serde_json::{Value, json};

use crate::support::gridbatch;

fn all_grids() -> String {
    gridbatch("generate tictactoe --all", "").out
}

/// The same text with the players exchanged.
fn mirrored(text: &str) -> String {
    let marks = text.chars().map(|c| match c {
        'X' => 'O',
        'O' => 'X',
        other => other,
    });
    String::from_iter(marks)
        .replace("o_started", "x_started")
        .replace("x_went_twice", "o_went_twice")
}

#[test]
fn o_first_mirrors_x_first_on_every_grid() {
    let grids = all_grids();
    let wanted = mirrored(&gridbatch("classify --with lines,solve", &grids).out);
    let with_field = mirrored(&grids).replace('}', r#","opener":"o"}"#);
    for options in [
        "--first O",
        "--first o --fast-path off",
        "--first-from opener",
    ] {
        let ran = gridbatch(
            &format!("classify --with lines,solve {options}"),
            &with_field,
        );
        assert!(ran.out == wanted, "{options}");
    }
}

#[test]
fn any_starter_gives_what_the_two_agree_on() {
    let grids = all_grids();
    let run = |first: &str| {
        gridbatch(&format!("classify --with solve --first {first}"), &grids).records()
    };
    let either = run("any");
    assert!(either == run("any --fast-path off"));
    for ((either, x), o) in either.iter().zip(run("X")).zip(run("O")) {
        let code = |record: &Value| record["error"]["code"].as_str().map(String::from);
        let wanted = match (code(&x).as_deref(), code(&o).as_deref()) {
            (None, None) => json!({"line": x["line"], "id": x["id"], "state": "ongoing"}),
            (Some("o_started"), _) | (Some(_), None) => o,
            _ => x,
        };
        assert_eq!(*either, wanted);
    }
    let legal = either.iter().filter(|record| record.get("error").is_none());
    assert_eq!(legal.count(), 8533);
}

#[test]
fn a_game_of_moves_starts_with_the_starter_or_else_with_x() {
    for (options, board) in [
        ("--first O", "OX "),
        ("--first any", "XO "),
        ("--first-from by", "OX "),
    ] {
        let args = format!("classify --with board {options}");
        let ran = gridbatch(&args, r#"{"moves":"0,0;0,1","by":"O"}"#);
        assert_eq!(ran.records()[0]["board"][0], board, "{options}");
        assert_eq!(ran.records()[0]["turn"], board[..1], "{options}");
    }
}

#[test]
fn the_starter_in_a_field_is_a_cell() {
    let table = "board,by\n120000000,1\n120000000,2.0\n120000000,0\n120000000,\n120000000,me\n";
    let records = gridbatch("classify --first-from by --symbols 1=X,2=O,0=.", table).records();
    let gist = |record: &Value| {
        record
            .get("turn")
            .unwrap_or(&record["error"]["code"])
            .clone()
    };
    let gists: Vec<Value> = records.iter().map(gist).collect();
    assert_eq!(
        gists,
        [
            "X",
            "O",
            "invalid_record",
            "invalid_record",
            "invalid_record"
        ]
    );
}

#[test]
fn the_mirrored_errors_are_in_a_summary_only_with_an_option() {
    let has_them = |options: &str| {
        let ran = gridbatch(&format!("classify --summary {options}"), "");
        ran.out.contains(r#""x_started":0,"o_went_twice":0"#)
    };
    assert!(!has_them("") && has_them("--first X") && has_them("--first-from by"));
}

#[test]
fn only_a_corpus_that_looks_as_if_o_starts_gets_a_note() {
    let notes = |args: &str, input: &str| gridbatch(args, input).err.matches("--first O").count();
    let by_o = "O........\nOX.......\nOX.O.....\n";
    assert_eq!(notes("classify", by_o), 1);
    assert_eq!(notes("check tictactoe", by_o), 1);
    assert_eq!(notes("classify --first X", by_o), 0);
    assert_eq!(notes("classify --quiet", by_o), 0);
    assert_eq!(notes("classify", "O........\nXX.......\n"), 0);
    assert_eq!(notes("classify", "X........\n"), 0);
}

#[test]
#[cfg(unix)]
fn a_program_is_told_when_o_starts() {
    let script = "gridbatch check tictactoe --first-from by --exec 'tee -a sent | gridbatch classify --first any' \
                  > /dev/null; cat sent";
    let ran = crate::support::shell(script, "board,by\nO........,O\nX........,X\n");
    let wanted = [
        json!({"board": ["O  ", "   ", "   "], "first": "O"}),
        json!({"board": ["X  ", "   ", "   "]}),
    ];
    assert_eq!(ran.records(), wanted);
}
