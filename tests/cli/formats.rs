//! One table of inputs as people save them, each read in chunks of every size.

use crate::support::{Folder, gridbatch, reads};

#[test]
fn json_lines() {
    reads(
        "classify",
        "# note\n\n[\"X  \",\"   \",\"   \"]\n{\"board\":\"XXXOO....\"}\n\"XO.......\"",
        "3:ongoing 4:X 5:ongoing",
    );
    reads(
        "classify",
        "{\"board\":[\"X\",\n42\n{}\n{\"board\":7}\n",
        "1:invalid_record 2:invalid_record 3:invalid_record 4:invalid_board",
    );
    reads(
        "classify",
        "{\"garden\":\"O........\",\"board\":\"XXXOO....\"}\n",
        "1:X",
    );
    reads(
        "classify --size 3x1 --win 2",
        "[\"X\",\"\",\"\"]\n",
        "1:ongoing",
    );
    reads("annotate", "[\"*.\"]\n\u{feff}[\".*\"]\n", "1:*1 2:1*");
    reads(
        "annotate",
        "[[\"*\",\"\",null]]\n[\"*\",7]\n[\"\",\"\"]\n",
        "1:*1  2:invalid_board 3:/",
    );
    reads(
        "annotate",
        b"{\"x\":\"\xff\",\"garden\":[\"*.\"]}\n[\"*.\"]\n",
        "1:invalid_record 2:*1",
    );
    reads(
        "replay",
        r#"{"field":[[12],[0]],"start":[1,0],"moves":["1,0"],"seed":null}"#,
        "1:cleared",
    );
}

#[test]
fn an_id_survives_a_syntax_error_after_it() {
    let records = gridbatch("classify", "{\"id\":7,\"board\":[\"X\n{\"id\":12").records();
    assert_eq!(
        (records[0]["id"].as_u64(), records[1].get("id")),
        (Some(7), None)
    );
}

#[test]
fn nesting_is_limited_only_in_fields_that_are_asked_for() {
    let nested = |key: &str, depth| {
        format!(
            "{{\"{key}\":{}{},\"board\":\"X........\"}}\n",
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    reads(
        "classify",
        nested("id", 126) + &nested("id", 128) + &nested("x", 500),
        "1:ongoing 2:invalid_record 3:ongoing",
    );
}

#[test]
fn json_documents() {
    reads(
        "classify",
        "[\n{\"board\":\"X........\"},\n{\"board\":\n\"XXXOO....\"},\n{\"board\" 3}\n]\n{}",
        "2:ongoing 3:X 5:invalid_record",
    );
    reads(
        "classify",
        "[\n \"XXX\",\n \"OO.\",\n \"...\"\n]\n{\n\"board\":\"X........\"}",
        "1:X 6:ongoing",
    );
    reads("classify", "[\n]\n", "");
    reads(
        "classify --from json",
        "# a note\n\n{\n\"board\":\"X........\"}",
        "3:ongoing",
    );
    let cases = r#"{"cases": [
        {"uuid": "a", "input": {"garden": ["*"]}},
        {"cases": [{"uuid": "b", "reimplements": "a", "description": "new", "input": {"garden": ["*."]}}]},
        {"input": {"garden": [".*"]}}"#;
    reads("annotate", format!("{cases}]}}"), "3:*1 4:1*");
    reads("annotate", cases, "3:*1 4:1* 4:invalid_record");
    assert_eq!(
        gridbatch(
            "classify --keep x",
            "{\n\"id\": [1,\n 2], \"x\": {\"a b\":\n1}}"
        )
        .records()[0]["input"]["x"]["a b"],
        1
    );
}

#[test]
fn lines() {
    reads(
        "classify",
        "---------\nxxxoo----\n         \nX........  \n",
        "1:ongoing 2:X 3:ongoing 4:ongoing",
    );
    reads("classify --symbols 1=X,2=O,0=.", "111220000\n", "1:X");
    reads("annotate", " *./.. \n* /  \n", "1:*1/11 2:*1/11");
}

#[test]
fn text() {
    reads(
        "classify",
        "X O X\nO X O\nO X X\n\nID:a\n   \n   \n   \n",
        "1:X 5:ongoing",
    );
    reads(
        "classify",
        "X..\n...\n...\nexpected: win\n \nid: 2\nXXXOO....\n\t\nXO./.../...\n",
        "1:ongoing 6:X 9:ongoing",
    );
    reads(
        "classify",
        "id: a\nX..\n...\n...\nid: b\nX..\n...\n...\n",
        "1:invalid_record",
    );
    reads(
        "classify",
        "id: game\n0,0\n(1, 1)\n\nmoves: 0,0;0,0\n",
        "1:ongoing 5:invalid_move",
    );
    reads(
        "annotate",
        "  \n* \n  \n\n   \n   \n\n \n\n*\n \n",
        "1:11/*1/11 5:   /    10:*/1",
    );
    reads("annotate", "*  \n\n * \n *\n", "1:*1  3:invalid_board");
    reads(
        "annotate",
        b"# caf\xe9\n*.\n\nid: 2\n\xff*\n",
        "2:*1 4:invalid_record",
    );
    reads("annotate", "2\n1 2\n*.\n1 1\n.\n0 0\n", "3:*1 5:.");
    reads("annotate", "\n01\n10\n", "2:invalid_board");
    reads(
        "replay",
        "start: 0,0\n. 10 10\n. . .\n\u{2212}1 \u{2212}1\n\nseed: 1\nnorth\n\nseed: 1\nmove: 1,1\n",
        "1:quit 6:invalid_move 9:invalid_script",
    );
}

#[test]
fn drawings() {
    reads(
        "classify",
        "┌───┬───┬───┐\n│ X │ X │ X │\n├───┼───┼───┤\n│ O │ O │   │\n├───┼───┼───┤\n│   │   │   │\n└───┴───┴───┘\n",
        "1:X",
    );
    reads(
        "classify",
        "---------\nX | X | X\n---------\nO | O |\n---------\n  |   |\n",
        "1:X",
    );
    reads(
        "classify",
        "X|X|X\n-+-+-\n-|-|-\n-+-+-\nO|O|-\n\n_X_|_X_|_X_\n_O_|_O_|___\n   |   |\n",
        "1:X 7:X",
    );
    reads(
        "classify",
        "X|O\nX|O\n |\n\nX|X|X\nO|O|\n\nX|?|X\n||\n||\n",
        "1:invalid_board 5:invalid_board 8:invalid_board",
    );
}

#[test]
fn csv() {
    reads(
        "classify",
        "sep=;\r\nid;board\r\n1;\"XXX\r\nOO.\r\n...\"\r\n\r\n2; X........ \r\n3;         \r\n",
        "3:X 7:ongoing 8:ongoing",
    );
    reads(
        "classify",
        "id,board\n1,X........,oops\n2,X........,\n3\n4,\n",
        "2:invalid_record 3:ongoing 4:invalid_record 5:invalid_record",
    );
    reads(
        "classify",
        "board,note\nX........,\"a\nX........,b\nX........,\"c\"\nX........,5\" d\n",
        "2:invalid_record 5:ongoing",
    );
    reads(
        "classify",
        "note,board\n\"a\nb\",\"X........\n2,X........\n",
        "3:invalid_record",
    );
    reads(
        "classify",
        "board,\"note\nX........,a\n",
        "1:invalid_record",
    );
    reads("classify", "1,1,1,2,2,0,0,0,0\n", "1:invalid_board");
    reads("classify --id 1", "7,x,x,x,o,o,b,b,b,b\n", "1:X");
    reads("classify --board 2..10", "x,x,x,x,o,o,b,b,b,b\n", "1:X");
    reads(
        "classify",
        "id,moves\n1,\"0,0;1,1\"\n2,\n",
        "2:ongoing 3:ongoing",
    );
    reads(
        "annotate",
        "id,garden\n1,\"[\"\"*.\"\"]\"\n2, *./..\n3, * /   \n",
        "2:*1 3:*1/11 4:1*1/111",
    );
    reads("replay --seed 1", "moves\n3,3;-1,-1\n", "2:quit");
}

#[test]
fn csv_notes_what_it_skipped() {
    let input = "Week 3,\nx,x,x,o,o,b,b,b,b\n";
    assert!(gridbatch("classify", input).err.contains("line 2"));
    assert_eq!(gridbatch("classify --quiet", input).err, "");
}

#[test]
fn line_ends_and_byte_order_marks() {
    let clean = "id: é\n*·\n··\n\n·*\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect::<Vec<u8>>()
    };
    for saved in [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        reads("annotate", saved, "1:*1/11 5:1*");
    }
}

#[test]
fn compressed_files() {
    use std::io::Write;
    let text = "board\nXXXOO....\n";
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(30).unwrap();
    long.write_all(text.as_bytes()).unwrap();
    for (name, bytes) in [
        ("a.CSV.gz", gzip.finish().unwrap()),
        ("a.zst", zstd::encode_all(text.as_bytes(), 1).unwrap()),
        ("long.zst", long.finish().unwrap()),
    ] {
        let classify = |bytes: &[u8]| {
            Folder::new()
                .with(name, bytes)
                .run(&format!("classify {name}"), "")
        };
        assert_eq!(classify(&bytes).gist(), "2:X");
        let cut = classify(&bytes[..bytes.len() - 3]);
        assert!(cut.status == 2 && cut.err.contains(name), "{cut:?}");
    }
}

#[test]
fn spaces_are_an_empty_board_whatever_fields_and_comments_stand_beside_them() {
    for record in [
        "  \n  \nid: a\n",
        "id: a\n  \n  \n",
        "# a\n  \n  \n# b\nid: a\n# c\n",
    ] {
        let first = 1 + usize::from(record.starts_with('#'));
        let lines = record.lines().count() + 1;
        let gist: Vec<String> = (0..40)
            .map(|index| format!("{}:  /  ", first + index * lines))
            .collect();
        reads(
            "annotate",
            format!("{record}\n").repeat(40),
            &gist.join(" "),
        );
    }
    reads(
        "classify",
        "X..\n...\n...\nid: a\n  \n  \n\n  \n  \nid: b\nXXX\nOO.\n...\n",
        "1:ongoing 10:X",
    );
    reads(
        "classify",
        "board: X........\n  \n  \nboard: XXXOO....\n\n",
        "1:ongoing 4:X",
    );
}

#[test]
fn only_a_list_of_cases_without_a_board_is_a_suite() {
    reads(
        "classify",
        "{\"cases\":[{}],\"board\":\"X........\"}\n{\"board\"\n\"XXXOO....\"",
        "1:ongoing 2:invalid_record 3:X",
    );
    reads(
        "classify",
        "{\n\"cases\":[{}],\"moves\":\"0,0\"}\n{\"cases\":3}",
        "1:ongoing 3:invalid_record",
    );
    reads("replay", "{\"cases\":[],\"seed\":1}\n", "1:unfinished");
    reads(
        "classify",
        "{\"cases\":[\n{\"cases\":[],\"input\":{\"board\":\"XXXOO....\"}},\n7]}",
        "2:X 3:invalid_record",
    );
}

#[test]
fn a_case_keeps_its_other_keys_and_its_input_comes_first() {
    let suite = r#"{"cases":[{"uuid":"u","seed":"no","description":"d","input":{"seed":1},"property":"p"}]}"#;
    let record = gridbatch(
        "replay --id uuid --keep id,description,property,seed",
        suite,
    )
    .records()
    .remove(0);
    assert_eq!(
        (&record["id"], &record["outcome"]),
        (&"u".into(), &"unfinished".into())
    );
    assert_eq!(
        record["input"],
        serde_json::json!({"id": "d", "description": "d", "property": "p", "seed": 1})
    );
}

#[test]
fn a_line_break_in_a_quoted_header_does_not_hide_the_rows() {
    for inner in ["\n", "\r", "\r\n"] {
        for end in ["\n", "\r", "\r\n"] {
            reads(
                "annotate --from csv",
                format!("\"id{inner}of it\",garden{end}1,*.{end}2,.*{end}"),
                "3:*1 4:1*",
            );
        }
    }
    let mixed = gridbatch("annotate --from csv", "Title\ngarden,id\r*.,1\r");
    assert!(
        mixed.status == 2 && mixed.err.contains("one kind of line end"),
        "{mixed:?}"
    );
}

#[test]
fn a_comment_is_the_header_only_of_a_table_that_has_no_other() {
    reads(
        "classify",
        "# id,board\n# saved by numpy\n1,XXXOO....\n",
        "3:X",
    );
    reads(
        "classify",
        "# the columns are id, board\nid,board\n1,XXXOO....\n",
        "3:X",
    );
}

#[test]
fn half_a_surrogate_pair_in_an_id_is_one_unknown_character() {
    let ran = gridbatch(
        "classify --to text",
        r#"{"id":"a\ud83d\u0062","board":"XXXOO...."}"#,
    );
    assert_eq!(ran.out, "line 1: a\u{fffd}b: win for X\n");
}

#[test]
fn every_sample_is_read_without_a_fault() {
    for (command, samples) in [
        (
            "classify",
            "boards.csv boards.json boards.jsonl boards.lines boards.txt drawn.txt cells.csv",
        ),
        (
            "annotate",
            "gardens.json gardens.jsonl gardens.txt contest.in",
        ),
        ("replay", "scripts.csv scripts.jsonl scripts.txt"),
    ] {
        for sample in samples.split(' ') {
            let ran = gridbatch(&format!("{command} --exit-zero testdata/{sample}"), "");
            assert!(
                ran.status == 0 && !ran.out.is_empty() && !ran.out.contains("invalid_"),
                "{sample}: {ran:?}"
            );
        }
    }
}

#[test]
fn a_delimiter_means_csv_and_is_the_only_separator() {
    reads(
        "classify --delimiter |",
        "id|board\na,b;c|XXXOO....\n",
        "2:X",
    );
    reads(
        "classify --delimiter \\t",
        "id\tboard\na,b\tXXXOO....\n",
        "2:X",
    );
    reads("classify --delimiter :", "x:x:x:o:o::::\n", "1:X");
    assert_eq!(
        gridbatch("classify --delimiter |", "id,board\n1,XXXOO....\n").status,
        2
    );
    assert!(
        gridbatch("classify --delimiter ab", "")
            .err
            .contains("one ASCII character")
    );
}
