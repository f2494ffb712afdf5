//! What a record says about who moved, or where a cell is, is used or refused.

use serde_json::{Value, json};

use crate::support::{Folder, gridbatch, reads, refuses, stops};

fn game(moves: &[(&str, u8, u8)]) -> String {
    let to_json = |&(player, row, col)| json!({"player": player, "row": row, "col": col});
    let moves: Vec<Value> = moves.iter().map(to_json).collect();
    format!("{}\n", json!({"moves": moves}))
}

#[test]
fn a_move_out_of_turn_is_refused() {
    let o_wins = game(&[
        ("O", 0, 0),
        ("X", 1, 0),
        ("o", 0, 1),
        ("X", 1, 1),
        ("O", 0, 2),
    ]);
    refuses("classify", &o_wins, "1:invalid_move", "--first");
    reads("classify --first O", &o_wins, "1:O");
    reads("classify --first any", &o_wins, "1:O");
    let twice = game(&[("X", 0, 0), ("X", 1, 0)]);
    refuses("classify --first any", twice, "1:invalid_move", "move 2");
    let numbered = game(&[("2", 0, 0), ("1", 1, 0)]);
    reads("classify", &numbered, "1:ongoing");
    refuses(
        "classify --symbols 1=X,2=O",
        numbered,
        "1:invalid_move",
        "--first",
    );
}

#[test]
fn no_template_hides_a_move_out_of_turn() {
    let right = game(&[("X", 0, 0), ("O", 1, 0)]).repeat(40);
    let wrong = game(&[("X", 0, 0), ("X", 1, 0)]);
    let ran = gridbatch("classify --only error", format!("{right}{wrong}{right}"));
    assert_eq!(ran.gist(), "41:invalid_move");
}

#[test]
fn a_starter_is_noticed_under_any_spelling_and_when_it_is_kept() {
    for name in ["firstPlayer", "Starting Player", "first-player"] {
        let record = json!({name: "O", "board": "XO......."}).to_string();
        refuses("classify", &record, "1:invalid_record", "--first");
        refuses(
            "classify --keep-all",
            &record,
            "1:invalid_record",
            "--first",
        );
    }
    let record = r#"{"first":"O","board":"XO......."}"#;
    refuses(
        "classify --keep first",
        record,
        "1:invalid_record",
        "--first",
    );
}

#[test]
fn a_column_may_be_a_letter() {
    let record = r#"{"moves":[{"column":"H","row":8}]}"#;
    let ran = gridbatch(
        "classify --size 8x8 --win 5 --notation a1 --with board",
        record,
    );
    assert_eq!(ran.records()[0]["board"][7], "       X");
}

#[test]
fn a_cell_is_where_the_drawing_has_its_labels() {
    let args = "check tictactoe --axes --compare best --notation a1 --to jsonl";
    let upwards = "  a b c\n3 X X .\n2 O O .\n1 . . .\nexpected: c3\n\n";
    let downwards = "  a b c\n1 X X .\n2 O O .\n3 . . .\nexpected: c3\n\n";
    reads(args, format!("{upwards}{downwards}"), "1:pass 7:fail");
    let moves = r#"{"board":"  a b c\n3 X X .\n2 O O .\n1 . . .","expected":["c3"]}"#;
    reads(args, moves, "1:pass");
}

#[test]
fn a_heading_does_not_join_two_games() {
    let joined = "# game 9\n0 0\n1 1\n# game 10\n0 1\n";
    refuses(
        "classify --moves moves",
        joined,
        "2:invalid_record",
        "blank line",
    );
    reads(
        "classify --moves moves",
        "# game 9\n0 0\n# a slip\n1 1\n",
        "2:ongoing",
    );
}

#[test]
fn cells_may_have_spaces_between_them() {
    reads(
        "classify",
        "X X X O O - - - -\nX . . . O . . . .\n",
        "1:X 2:ongoing",
    );
    reads("classify", r#"{"board":"X X X O O . . . ."}"#, "1:X");
}

#[test]
fn a_stray_bracket_spoils_one_line_and_a_broken_list_says_what_it_took() {
    let lines = "[{\"board\":\"X........\"}\n{\"board\":\"XXXOO....\"}\n";
    let folder = Folder::new().with("in.jsonl", lines);
    assert_eq!(
        folder.run("classify in.jsonl", "").gist(),
        "1:invalid_record 2:X"
    );
    let list = gridbatch(
        "classify",
        "[{\"board\":\"X........\"},\n{\"board\" 1},\n{}]",
    );
    assert!(list.out.contains("not read"), "{list:?}");
}

#[test]
fn the_name_of_the_output_is_believed() {
    let folder = Folder::new().with("in", "{\"id\":\"a\\tb\",\"board\":\"XXXOO....\"}\n");
    folder.run("classify in -o out.tsv", "");
    assert!(folder.read("out.tsv").starts_with("line\tid\tstate\t"));
    let checked = folder.run("check tictactoe in --against out.tsv", "");
    assert_eq!(checked.out, "1 passed, 0 failed\n");
    for name in ["out.png", "out.HTML", "out.pdf.gz", "out.xml"] {
        assert_eq!(folder.run(&format!("classify in -o {name}"), "").status, 2);
    }
    assert_eq!(folder.names(), ["in", "out.tsv"]);
}

#[track_caller]
fn board_under(options: &str, header: &str, row: &str) -> String {
    let ran = gridbatch(
        &format!("classify --with board {options}"),
        format!("{header}\n{row}\n"),
    );
    assert_eq!(ran.err, "", "{header}");
    let rows: Vec<String> = serde_json::from_value(ran.records()[0]["board"].take()).unwrap();
    rows.join("/")
}

#[test]
fn columns_that_name_their_places_may_come_in_any_order() {
    let cells = ["X", "X", "O", "", "O", "", "", "", "X"];
    for names in [
        "top_left top top_right left center right bottom_left bottom bottom_right",
        "upperLeft upperMid upperRight midLeft midMid midRight lowerLeft lowerMid lowerRight",
        "TL TM TR ML MM MR BL BM BR",
        "at_ul at_uc at_ur at_cl at_cc at_cr at_ll at_lc at_lr",
        "nw n ne w c e sw s se",
        "r0c0 r0c1 r0c2 r1c0 r1c1 r1c2 r2c0 r2c1 r2c2",
        "col1_row1 col2_row1 col3_row1 col1_row2 col2_row2 col3_row2 col1_row3 col2_row3 col3_row3",
    ] {
        let names: Vec<&str> = names.split(' ').collect();
        for step in [1, 2, 4, 8] {
            let shuffled = |items: &[&str]| {
                Vec::from_iter((0..9).map(|index| items[index * step % 9])).join(",")
            };
            let header = format!("turn,{}", shuffled(&names));
            assert_eq!(
                board_under("", &header, &format!("O,{}", shuffled(&cells))),
                "XXO/ O /  X",
                "{header}"
            );
        }
    }
}

#[test]
fn labels_that_do_not_say_which_is_the_row_stay_as_they_are_drawn() {
    let chess = "a3,b3,c3,a2,b2,c2,a1,b1,c1";
    assert_eq!(board_under("", chess, "X,O,,,,,,,"), "XO /   /   ");
    assert_eq!(
        board_under("--notation a1", chess, "X,O,,,,,,,"),
        "   /   /XO "
    );
    let shuffled = "c00,c11,c22,c01,c02,c10,c12,c20,c21";
    assert_eq!(board_under("", shuffled, "X,O,,,,,,,"), "X  / O /   ");
    let rows = "bottom_1,bottom_2,bottom_3,mid_1,mid_2,mid_3,top_1,top_2,top_3";
    stops("classify", format!("{rows}\nX,,,,,,,,\n"), "", "--board");
}

#[test]
fn no_template_forgets_the_places_of_the_columns() {
    let table = format!(
        "BL,BM,BR,ML,MM,MR,TL,TM,TR\n{}",
        "X,.,.,.,.,.,.,.,.\n".repeat(50)
    );
    let records = gridbatch("classify --with board", table).records();
    assert!(records.iter().all(|record| record["board"][2] == "X  "));
}

#[test]
fn a_header_without_a_board_is_no_title() {
    let table = "mark,cells,result\nX,\"[1, 0, 0, 0, 0, 0, 0, 0, 0]\",0\n";
    stops(
        "classify",
        table,
        "",
        "'mark', 'cells', 'result', and --board",
    );
    stops(
        "classify",
        "id,,p,q,r,s,t,u,v\n1,0,X,,,,,,\n",
        "",
        "--board",
    );
}

#[test]
fn an_answer_that_is_not_understood_is_an_error() {
    for (options, answer, verdict) in [
        ("", json!({"result": "draw", "error": null}), "error"),
        ("", json!({"error_code": ""}), "error"),
        ("", json!({"state": "ongoing", "error": null}), "pass"),
        ("--compare error", json!({"error": null}), "pass"),
        (
            "--compare best --notation cell0",
            json!([0, 0, 1, 0, 0, 0, 0, 0, 0]),
            "error",
        ),
        (
            "--compare best --notation cell0",
            json!("000000002"),
            "error",
        ),
        ("--compare best", json!(["XXX", "OO.", "..."]), "error"),
        ("--compare best", json!({"best": "XXXOO...."}), "error"),
        ("--compare best", json!({"row": 0, "col": 2}), "pass"),
        ("--compare best", json!([2, 2]), "fail"),
    ] {
        let args = format!("check tictactoe {options} --to jsonl");
        let gist = format!("1:{verdict}");
        reads(
            &args,
            json!({"board": "XX.OO....", "expected": answer}).to_string(),
            &gist,
        );
        let folder = Folder::new().with("answers", answer.to_string());
        let saved = folder.run(&format!("{args} --against answers"), "XX.OO....");
        assert_eq!(saved.gist(), gist, "{answer}");
    }
}

#[test]
fn a_saved_result_is_read_from_1_like_any_other_answer() {
    let saved = gridbatch("classify --with solve", "XX.OO....").out;
    let record = format!(r#"{{"board":"XX.OO....","expected":{saved}}}"#).replace('\n', "");
    reads(
        "check tictactoe --compare best --notation pair1 --to jsonl",
        record,
        "1:fail",
    );
}
