//! Which field a name finds.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, gridbatch, reads, refuses, seeded, stops};

#[test]
fn letter_case_counts_only_between_two_json_keys() {
    reads("classify", r#"{"BOARD":"XXXOO...."}"#, "1:X");
    reads(
        "classify",
        r#"{"Board":"O........","board":"XXXOO...."}"#,
        "1:X",
    );
    reads(
        "classify --board a.cells",
        r#"{"A":{"Cells":"XXXOO...."}}"#,
        "1:X",
    );
    refuses(
        "classify",
        r#"{"Board":"X........","BOARD":"XXXOO...."}"#,
        "1:invalid_record",
        "twice",
    );
    stops(
        "classify",
        "board,Board\nX........,XXXOO....\n",
        "",
        "twice",
    );
    let ran = gridbatch(
        "replay --keep Note",
        r#"{"SEED":7,"Mines":20,"note":1,"ID":3}"#,
    );
    let record = &ran.records()[0];
    assert_eq!(
        (&record["mines_left"], &record["id"]),
        (&json!(20), &json!(3))
    );
    assert_eq!(record["input"], json!({"Note": 1}));
}

#[test]
fn spaces_around_the_name_in_an_option_do_not_hide_its_field() {
    let ran = Folder::new().run_args(
        &["classify", "--keep", "a, b"],
        "board,a,b\nX........,1,2\n",
    );
    assert_eq!(ran.records()[0]["input"], json!({"a": "1", " b": "2"}));
}

#[test]
fn a_name_twice_matters_only_if_it_is_used() {
    let json = r#"{"n":1,"board":"XXXOO....","n":2}"#;
    let text = "n: 1\nn: 2\nXXXOO....\n";
    let csv = "n,board,n\n1,XXXOO....,2\n";
    for (input, gist) in [(json, "1:X"), (text, "1:X"), (csv, "2:X")] {
        reads("classify", input, gist);
    }
    for option in ["--id n", "--keep n", "--keep-all"] {
        let args = format!("classify {option}");
        refuses(&args, json, "1:invalid_record", "'n' appears twice");
        refuses(&args, text, "1:invalid_record", "'n' appears twice");
        stops(&args, csv, "", "'n' appears twice");
    }
    reads("classify --keep-all", "board,,\nXXXOO....,,\n", "2:X");
    let nested = r#"{"a":{"b":"X........"},"a":{"b":"XXXOO...."}}"#;
    refuses("classify --board a.b", nested, "1:invalid_record", "twice");
    refuses(
        "replay --seed 1",
        "moves: 1,1\nmoves: 2,2\n",
        "1:invalid_record",
        "twice",
    );
    stops(
        "classify --moves m..z --notation cell0",
        "m,m,z\n4,0,1\n",
        "",
        "twice",
    );
}

#[test]
fn each_command_takes_its_own_key() {
    reads(
        "annotate",
        r#"{"board":"b7","minefield":"**","garden":"*."}"#,
        "1:*1",
    );
    reads("annotate", "board,minefield\nb7,*.\n", "2:*1");
    reads("deduce", "board: 1*/11\npuzzle: 1?/??\n", "1:guess");
    for key in ["minefield", "board"] {
        let script = json!({key: [".1"], "start": [0, 0], "moves": [[0, 0]]});
        reads("replay", script.to_string(), "1:cleared");
    }
    reads(
        "replay --id board",
        r#"{"seed":1,"board":"b7"}"#,
        "1:unfinished",
    );
    let two = r#"{"board":"1?/??","garden":"1*/11"}"#;
    refuses("deduce", two, "1:invalid_record", "--board");
    reads("deduce --board board", two, "1:guess");
}

#[test]
fn nothing_stands_in_for_the_field_of_board() {
    refuses(
        "classify --board cels",
        r#"{"moves":[[1,1]]}"#,
        "1:invalid_record",
        "cels",
    );
    refuses(
        "classify --board cels",
        "moves: 1,1\n",
        "1:invalid_record",
        "cels",
    );
    refuses(
        "replay --board grid",
        r#"{"seed":1}"#,
        "1:invalid_record",
        "grid",
    );
    stops("replay --board grid", "seed,moves\n1,\n", "", "grid");
    reads(
        "replay --board grid",
        r#"{"seed":1,"grid":null}"#,
        "1:unfinished",
    );
}

#[test]
fn a_misspelt_key_gets_no_built_in_default() {
    for (typo, value, key) in [
        ("mins", "20", "mines"),
        ("num_mines", "20", "mines"),
        ("Movs", "3 3", "moves"),
        ("strat", "0 0", "start"),
        ("siz", "9x9", "size"),
        ("rows", "9", "size"),
        ("orientatoin", "vertical", "orientation"),
        ("feild", "111.", "field"),
    ] {
        let hint = format!("'{typo}' but no '{key}'");
        let json = format!("{}\n", json!({"seed": 7, typo: value}));
        let errors = "1:invalid_script 2:invalid_script 3:invalid_script";
        refuses("replay", json.repeat(3), errors, &hint);
        refuses("replay --keep-all", &json, "1:invalid_script", &hint);
        refuses(
            "replay",
            format!("seed: 7\n{typo}: {value}\n"),
            "1:invalid_script",
            &hint,
        );
        refuses(
            "replay",
            format!("seed,{typo}\n7,{value}\n7,\n"),
            "2:invalid_script 3:unfinished",
            &hint,
        );
        reads(&format!("replay --keep {typo}"), &json, "1:unfinished");
    }
    reads(
        "replay --mines 3",
        r#"{"seed":7,"mins":20}"#,
        "1:unfinished",
    );
    reads(
        "replay",
        r#"{"seed":7,"field":["111."],"mins":20}"#,
        "1:unfinished",
    );
    reads(
        "replay",
        r#"{"seed":7,"mines_left":5,"speed":1}"#,
        "1:unfinished",
    );
}

#[test]
fn a_total_under_another_name_is_not_ignored() {
    for input in [
        "\n{\"puzzle\":\"1??/???\",\"nBombs\":1}",
        "\nnBombs: 1\n1??\n???\n",
        "puzzle,nBombs\n1??/???,1\n",
    ] {
        refuses("deduce", input, "2:invalid_record", "--flowers-from");
        reads("deduce --flowers-from nbombs", input, "2:safe");
        reads("deduce --flowers unknown", input, "2:guess");
        refuses(
            "deduce --flowers-from total",
            input,
            "2:invalid_record",
            "--flowers unknown",
        );
    }
    reads(
        "deduce",
        r#"{"puzzle":"1??/???","mine_style":"red"}"#,
        "1:guess",
    );
    for format in ["jsonl", "csv"] {
        let saved = gridbatch(
            &format!("deduce --flowers 1 --with board --to {format}"),
            "1??/???",
        );
        assert!(gridbatch("deduce", saved.out).gist().ends_with(":safe"));
    }
}

#[test]
fn a_record_that_says_o_starts_is_not_read_as_if_x_did() {
    let input =
        "{\"board\":\"XO.......\",\"first\":\"X\"}\n{\"board\":\"XO.......\",\"first\":\"O\"}\n";
    refuses(
        "classify",
        input,
        "1:ongoing 2:invalid_record",
        "--first-from",
    );
    reads("classify --first X", input, "1:ongoing 2:ongoing");
    assert_eq!(
        gridbatch("classify --first-from first", input).records()[1]["turn"],
        "O"
    );
    let ordinals = "first,second,third,fourth,fifth,sixth,seventh,eighth,ninth\nO,X,,,,,,,\n";
    reads("classify", ordinals, "2:ongoing");
}

#[test]
fn an_option_that_gives_one_word_two_meanings_is_wrong_usage() {
    for args in [
        "classify --symbols 1=X,1=O",
        "check tictactoe --labels a=X,A=O",
    ] {
        assert_eq!(gridbatch(args, "XXXOO....").status, 2, "{args}");
    }
}

#[test]
fn groups_of_cases_are_not_followed_to_any_depth() {
    let suite = |depth| {
        let case = r#"{"input":{"board":"XXXOO...."}}"#;
        format!(
            "{}{case}{}",
            r#"{"cases":["#.repeat(depth),
            "]}".repeat(depth)
        )
    };
    reads("classify", suite(9), "1:X");
    assert_eq!(
        gridbatch("classify", suite(100_000)).gist(),
        "1:invalid_record"
    );
}

const FIELDS: [(&str, &str); 18] = [
    ("id", "a"),
    ("ID", "b"),
    ("board", "X........"),
    ("Board", "XXXOO...."),
    ("board", "1??/???"),
    ("garden", "*./.."),
    ("minefield", "111./...."),
    ("puzzle", "1?/??"),
    ("field", ".11/..."),
    ("seed", "7"),
    ("mines", "1"),
    ("Mines", "2"),
    ("mins", "3"),
    ("flowers", "1"),
    ("start", "1 0"),
    ("moves", "1 1"),
    ("note", "x"),
    ("note", "y"),
];

/// The status and the results, without the details, which name fields in the order that they came.
fn outcome(command: &str, format: &str, fields: &[(&str, &str)]) -> (i32, Vec<serde_json::Value>) {
    let each = |write: fn(&(&str, &str)) -> String, separator| {
        fields.iter().map(write).collect::<Vec<_>>().join(separator)
    };
    // The later records take the fast path.
    let input = match format {
        "jsonl" => format!(
            "{{{}}}\n",
            each(|(name, value)| format!("{name:?}:{value:?}"), ",")
        )
        .repeat(4),
        "text" => (each(|(name, value)| format!("{name}: {value}"), "\n") + "\n\n").repeat(4),
        _ => {
            each(|field| field.0.into(), ",")
                + &format!("\n{}", each(|field| field.1.into(), ",")).repeat(4)
        }
    };
    let ran = gridbatch(&format!("{command} --from {format}"), input);
    let mut records = ran.records();
    for error in records
        .iter_mut()
        .filter_map(|record| record.get_mut("error"))
    {
        error["detail"].take();
    }
    (ran.status, records)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_result_does_not_depend_on_the_order_of_the_keys(
        (fields, shuffled) in prop::sample::subsequence(&FIELDS, 2..7)
            .prop_flat_map(|fields| (Just(fields.clone()), Just(fields).prop_shuffle())),
        command in prop::sample::select(&["classify", "annotate", "deduce", "replay", "replay --keep note"]),
        format in prop::sample::select(&["jsonl", "text", "csv"]),
    ) {
        prop_assert_eq!(outcome(command, format, &fields), outcome(command, format, &shuffled));
    }
}
