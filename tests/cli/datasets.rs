//! Files as pandas, numpy, Weka, spreadsheets and `cat` leave them.

use serde_json::json;

use crate::support::{Folder, gridbatch};

#[test]
fn a_name_with_dots_reaches_into_objects_unless_it_is_a_key() {
    let records = [
        json!({"a": {"b": "XXXOO....", "n": {"m": 7}}}),
        json!({"a": {"b": "XXXOO...."}, "a.b": "........."}),
        json!({"a": {"c": "XXXOO...."}}),
        json!({"a": 3}),
    ];
    let input: String = records.iter().map(|record| format!("{record}\n")).collect();
    let ran = gridbatch("classify --board a.b --id a.n.m --keep a.n", input);
    assert_eq!(
        ran.gist(),
        "1:X 2:ongoing 3:invalid_record 4:invalid_record"
    );
    assert_eq!(ran.records()[0]["id"], 7);
    assert_eq!(ran.records()[0]["input"], json!({"a.n": {"m": 7}}));
}

#[test]
fn kept_labels_can_be_checked_in_the_output() {
    let results = gridbatch(
        "classify --keep label --with board",
        "board,label\nXXXOO....,X\nXXXOO....,O\n",
    )
    .out;
    let ran = gridbatch("check tictactoe --expected input.label --to jsonl", results);
    assert_eq!(ran.gist(), "1:pass 2:fail");
}

#[test]
fn whole_numbers_may_be_floats_or_strings() {
    let run = |script: &str| gridbatch("replay --with field", script).out;
    assert_eq!(
        run(r#"{"seed":7.0,"mines":"2","size":[4.0,"5"],"start":["0",0.0],"moves":[[1.0,"2"]]}"#),
        run(r#"{"seed":7,"mines":2,"size":[4,5],"start":[0,0],"moves":[[1,2]]}"#)
    );
    let plain = run(r#"{"field":[[0,12,12]],"start":[0,0]}"#);
    for field in [
        r#"[[0.0,12.0,"12"]]"#,
        r#"["0.0 12.0 12.0"]"#,
        r#""[[ 0. 12. 12.]]""#,
    ] {
        assert_eq!(
            run(&format!(r#"{{"field":{field},"start":[0,0]}}"#)),
            plain,
            "{field}"
        );
    }
}

#[test]
fn a_fraction_is_never_dropped() {
    for (script, code) in [
        (r#"{"field":[[0,1.5]],"start":[0,0]}"#, "1:invalid_board"),
        (r#"{"seed":7.5}"#, "1:invalid_script"),
        (r#"{"seed":1.8e19}"#, "1:invalid_script"),
        (r#"{"seed":7,"moves":[[1.5,2]]}"#, "1:invalid_move"),
    ] {
        assert_eq!(gridbatch("replay", script).gist(), code, "{script}");
    }
}

#[test]
fn a_float_that_symbols_names_is_taken_as_written() {
    let ran = gridbatch(
        "classify --with board --symbols 1=X,1.0=O,0=.",
        "[1,1.0,0,0.0,0,0,0,0,0]",
    );
    assert_eq!(ran.records()[0]["board"][0], "XO ");
}

#[test]
fn an_array_that_numpy_has_shortened_is_no_garden() {
    let ran = gridbatch(
        "annotate --symbols 1=*,0=.",
        "garden\n\"[[0 1 ... 0 1]\n [0 1 ... 0 1]]\"\n",
    );
    assert_eq!(ran.gist(), "2:invalid_board");
}

#[test]
fn python_lists_on_lines_of_their_own_name_the_format_that_reads_them() {
    let line = "['X', 'X', 'X', 'O', 'O', None, '', ' ', ' ']\n";
    assert!(gridbatch("classify", line).out.contains("--from lines"));
    assert_eq!(gridbatch("classify --from lines", line).gist(), "1:X");
}

#[test]
fn no_row_of_a_string_is_dropped_as_blank() {
    let ran = gridbatch("classify --with board", r#"{"board":"X\n\n  O\n"}"#);
    assert_eq!(ran.records()[0]["board"], json!(["X  ", "   ", "  O"]));
    assert_eq!(
        gridbatch("annotate", r#"{"garden":"* .\n\n. ."}"#).gist(),
        "1:invalid_board"
    );
}

const ARFF: &str = "% a comment\n@RELATION 'two boards'\n\n@attribute 'the id' string\n@Attribute board string\n@data\n";

#[test]
fn arff_is_known_by_its_start_its_name_or_the_option() {
    let table = format!("{ARFF}'it\\'s, 1', XXXOO.... % won\n% between\n\"b\",'X  \\n   \\n   '\n");
    let folder = Folder::new().with("games.ARFF", &table);
    for args in ["classify", "classify --from arff", "classify games.ARFF"] {
        assert_eq!(folder.run(args, &table).gist(), "7:X 9:ongoing", "{args}");
    }
    let mut named = crate::support::command("classify --id");
    let ran = crate::support::Ran::of(named.arg("the id"), &table);
    assert_eq!(ran.records()[0]["id"], "it's, 1");
}

#[test]
fn a_bad_arff_row_spoils_only_itself() {
    let table = format!("{ARFF}{{1 XXXOO....}}\n'open,XXXOO....\n3,XXXOO....\n{ARFF}4,.........\n");
    let gist = gridbatch("classify", table).gist();
    assert_eq!(gist, "7:invalid_record 8:invalid_record 9:X 16:ongoing");
}

#[test]
fn a_broken_arff_header_is_exit_2() {
    for table in [
        "@relation a\n@attribute board string\n",
        "@relation a\nboard\n@data\n",
    ] {
        let ran = gridbatch("classify", table);
        assert!(ran.status == 2 && ran.err.contains("@data"), "{ran:?}");
    }
}

#[test]
fn joined_tables_lose_their_repeated_headers_and_no_row() {
    let rows = "1|XXXOO....\n".repeat(40);
    let table = format!("\u{feff}sep=|\nid|board\n{rows}").repeat(3);
    let ran = gridbatch("classify", table);
    assert_eq!(
        (ran.status, ran.records().len(), ran.err.as_str()),
        (0, 120, "")
    );
}

#[test]
fn spaces_may_come_before_a_quote() {
    let ran = gridbatch(
        "classify",
        "\"id\", \"board\"\n \"a,\nb\",  \"XXX/OO /   \"\n",
    );
    assert_eq!(ran.gist(), "2:X");
    assert_eq!(ran.records()[0]["id"], "a,\nb");
}

#[test]
fn rows_that_are_quoted_whole_are_named_as_the_cause() {
    let ran = gridbatch("classify --from csv", "\"id,board\"\n\"1,XXXOO....\"\n");
    assert!(
        ran.status == 2 && ran.err.contains("in quotes as a whole"),
        "{ran:?}"
    );
}
