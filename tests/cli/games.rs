//! What the commands add to the library's rules.

use serde_json::json;

use crate::support::{Folder, gridbatch};

#[test]
fn the_table_agrees_with_the_library_on_every_grid() {
    use gridbatch::tictactoe::{Board, Rules, State};
    let records = gridbatch(
        "classify --with board",
        gridbatch("generate tictactoe --all", "").out,
    )
    .records();
    assert_eq!(records.len(), 19_683);
    for record in records {
        let rows: Vec<String> = serde_json::from_value(record["board"].clone()).unwrap();
        let (pointer, wanted) = match Board::from_rows(Rules::CLASSIC, &rows).unwrap().state() {
            Ok(State::Ongoing(turn)) => ("/turn", turn.name()),
            Ok(State::Win(winner)) => ("/winner", winner.name()),
            Ok(State::Draw) => ("/state", "draw"),
            Err(error) => ("/error/code", error.kind().code()),
        };
        assert_eq!(record.pointer(pointer), Some(&json!(wanted)));
    }
}

#[test]
fn a_move_after_a_win_is_an_error_wherever_it_goes() {
    let won = |last: &str| {
        gridbatch(
            "classify --with board",
            format!("{{\"moves\":\"0,0;1,0;0,1;1,1;0,2;{last}\"}}"),
        )
        .records()
        .remove(0)
    };
    for last in ["2,2;2,1", "0,0", "9,9"] {
        assert_eq!(won(last)["error"]["code"], "played_after_win");
    }
    assert_eq!(won("2,2;2,1")["board"], json!(["XXX", "OO ", "  O"]));
}

#[test]
fn options_stand_in_only_for_missing_keys() {
    let field = |args: &str, script: &str| {
        gridbatch(&format!("replay --with field {args}"), script)
            .records()
            .remove(0)["field"]
            .clone()
    };
    let wanted = field(
        "",
        r#"{"seed":5,"size":"4x6","mines":3,"orientation":"vertical","start":"1,1"}"#,
    );
    assert!(wanted.is_array());
    assert_eq!(
        field(
            "--seed 5 --size 4x6 --mines 3 --orientation vertical --start 1,1",
            "{}"
        ),
        wanted
    );
    assert_eq!(
        field(
            "--seed 6 --size 9x9 --mines 3 --orientation vertical --start 1,1",
            r#"{"seed":"5","size":[4,6]}"#
        ),
        wanted
    );
}

#[test]
fn an_unreadable_move_counts_even_after_the_end_but_one_outside_does_not() {
    let script =
        |moves: &str| format!("{{\"field\":[\".1\"],\"start\":[0,0],\"moves\":{moves}}}\n");
    let scripts = [
        "[[0,0],[9,9]]",
        "[[0,0],[1.5,0]]",
        "[[99999999999999999999,0]]",
        "7",
    ]
    .map(script)
    .concat();
    assert_eq!(
        gridbatch("replay", scripts).gist(),
        "1:cleared 2:invalid_move 3:invalid_move 4:invalid_move"
    );
}

#[test]
fn a_recorded_game_replays_to_the_same_figures() {
    for options in [
        "--seed 7 --mines 25",
        "--size 36x2 --orientation vertical --mines 20",
        "--mines 0",
    ] {
        let folder = Folder::new();
        let ran = folder.run(
            &format!("play {options} --record game"),
            "0,0\nwhat\n99,99\n(5, 1)\n2 1\n",
        );
        let end = folder.run("replay game", "").records().remove(0);
        let [destroyed, score, cells, mines] = ["destroyed", "score", "cells_left", "mines_left"]
            .map(|key| end[key].as_i64().unwrap());
        let closing = format!(
            "Mine cells destroyed: {destroyed}\nPoints: {score}\nMine cells left: {cells}\nMines left: {mines}\n"
        );
        assert!(ran.out.ends_with(&closing), "{ran:?}");
        assert_eq!(
            end["moves_played"],
            if options == "--mines 0" { 0 } else { 3 }
        );
    }
}
