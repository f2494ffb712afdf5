//! `--by`, `--extract`, `--with players` and `--compare move`.

use serde_json::{Value, json};

use crate::support::{Folder, gridbatch};

/// Each group's value and its number of records.
fn groups(args: &str, input: &str) -> Value {
    let ran = gridbatch(&format!("{args} --summary --by m"), input);
    for path in ["--jobs 3 --read-size 9", "--fast-path plainest"] {
        assert_eq!(
            gridbatch(&format!("{args} --summary --by m {path}"), input),
            ran
        );
    }
    let records = ran.records();
    records
        .iter()
        .map(|group| json!([group["by"], group["records"]]))
        .collect()
}

#[test]
fn a_value_is_one_group_however_it_is_spelt() {
    let values = [
        r#""é""#,
        "1",
        r#""\u00e9""#,
        "null",
        "1.0",
        r#""1""#,
        "[1, 2]",
        "[1,2]",
        r#""""#,
    ];
    let records = values.map(|value| format!("{{\"board\":\"X........\",\"M\":{value}}}\n"));
    let input = records.concat() + "{\"board\":\"X........\"}\n{\"m\":\n";
    let wanted = json!([["é", 2], [1, 2], [null, 3], ["1", 1], [[1, 2], 2], ["", 1]]);
    assert_eq!(groups("classify", &input), wanted);
    assert_eq!(groups("check tictactoe", &input), wanted);
    assert_eq!(
        groups("annotate", "m,garden\nb,*.\n b ,.\n,*\n\"a\",?\n"),
        json!([["b", 2], [null, 1], ["a", 1]])
    );
}

#[test]
fn groups_add_up_to_the_summaries_of_their_records() {
    let boards = gridbatch("generate tictactoe --count 3000", "").records();
    let group = |index: usize| (index * index) % 7;
    let lines = |wanted: Option<usize>| -> String {
        let boards = boards.iter().enumerate();
        let chosen =
            boards.filter(|&(index, _)| wanted.is_none_or(|wanted| group(index) == wanted));
        let line = |(index, record): (usize, &Value)| {
            format!(
                "{}\n",
                json!({"id": index, "board": record["board"], "m": group(index)})
            )
        };
        chosen.map(line).collect()
    };
    let summaries = gridbatch("classify --summary --by m --read-size 4000", lines(None)).records();
    assert_eq!(summaries.len(), 4);
    for (mut summary, value) in summaries.into_iter().zip([0, 1, 4, 2]) {
        assert_eq!(
            summary.as_object_mut().unwrap().remove("by").unwrap(),
            value
        );
        assert_eq!(
            [summary],
            gridbatch("classify --summary", lines(Some(value))).records()[..]
        );
    }
}

#[test]
fn grouping_by_a_field_does_not_change_how_it_is_read() {
    let cells = "a,b,c,d,m,f,g,h,i\nx,b,b,b,o,b,b,b,b\nb,b,b,b,x,b,b,b,b\n";
    assert_eq!(groups("classify", cells), json!([["o", 1], ["x", 1]]));
    for (args, record) in [
        (
            "classify --by first",
            r#"{"board":"XO.......","first":"O"}"#,
        ),
        ("replay --by mins", r#"{"seed":1,"mins":3,"moves":[]}"#),
    ] {
        assert_eq!(
            gridbatch(&format!("{args} --summary"), record).records()[0]["errors"],
            1
        );
    }
}

#[test]
fn too_many_groups_give_no_summary() {
    let table = |count| {
        (0..count).fold("m,board\n".to_owned(), |table, n| {
            table + &format!("{n},X........\n")
        })
    };
    assert_eq!(
        gridbatch("classify --summary --by m", table(10_000))
            .records()
            .len(),
        10_000
    );
    let ran = gridbatch("classify --summary --by m --to csv", table(10_001));
    assert!(
        ran.status == 2 && ran.out.is_empty() && ran.err.contains("10000"),
        "{ran:?}"
    );
}

#[test]
fn a_group_is_text_in_a_table_and_on_a_terminal() {
    let record = r#"{"m":"=1\u001b","board":"X........","expected":"ongoing"}"#;
    let wrong = record.replace("ongoing", "draw");
    let input = format!("{record}\n").repeat(2999) + &wrong;
    let run = |format| {
        gridbatch(
            &format!("check tictactoe --summary --by m --to {format}"),
            &input,
        )
        .out
    };
    assert!(
        run("csv").contains("\n'=1\u{1b},3000,1,2999,1,"),
        "{}",
        run("csv")
    );
    assert!(
        run("text").ends_with("=1\\u{1b}     3000  2999     1      99.9%\n"),
        "{}",
        run("text")
    );
}

#[test]
fn an_answer_is_taken_from_free_text() {
    for (pattern, options, reply, verdict) in [
        (
            r"\d,\d",
            "--compare best",
            json!("not 1,2 but\n0,2."),
            "pass",
        ),
        (r"\d,\d", "--compare best", json!("0,2 or 2,2"), "fail"),
        (
            r"\d*",
            "--compare best --notation cell0",
            json!("cell 2 wins"),
            "pass",
        ),
        (
            r"<(\d,\d)>|\((\d,\d)\)",
            "--compare best",
            json!("(0,2)"),
            "pass",
        ),
        (
            r#""move": (.*)}"#,
            "--compare best",
            json!(r#"{"move": [0, 2]}"#),
            "pass",
        ),
        (
            r"is (\w+)",
            "--compare best",
            json!("it is unclear"),
            "fail",
        ),
        (r"is (\w+)", "", json!("it is unclear"), "fail"),
        (
            r"(?i)yes|no",
            "--labels yes=X,no=ongoing",
            json!("Yes? No."),
            "pass",
        ),
        (r"\w+", "--compare winner", json!(null), "fail"),
        (r"is(.*)", "--compare winner", json!("it is "), "fail"),
        (r"\w+", "", json!(""), "fail"),
    ] {
        let record = json!({"board": "XX.OO....", "expected": reply}).to_string();
        let folder = Folder::new().with("saved", reply.to_string());
        for source in [
            &[][..],
            &["--against", "saved"][..usize::from(reply.is_string()) * 2],
        ] {
            let mut args = vec!["check", "tictactoe", "--to", "jsonl", "--extract", pattern];
            args.extend(options.split_whitespace().chain(source.iter().copied()));
            let ran = folder.run_args(&args, &record);
            assert_eq!(
                ran.gist(),
                format!("1:{verdict}"),
                "{args:?} {reply} {ran:?}"
            );
        }
    }
}

#[test]
fn extracting_does_not_hide_a_fault_of_the_check() {
    let args = "check tictactoe --extract draw --to jsonl";
    assert_eq!(
        gridbatch(args, r#"{"board":"XOXXOOOXX"}"#).gist(),
        "1:error"
    );
    let folder = Folder::new().with("saved", r#"{"id":2,"reply":"draw"}"#);
    let ran = folder.run(
        &format!("{args} --against saved"),
        r#"{"id":1,"board":"XOXXOOOXX"}"#,
    );
    assert!(ran.out.contains("has the id '2'"), "{ran:?}");
    assert_eq!(gridbatch("check tictactoe --extract (", "").status, 2);
}

#[test]
fn an_illegal_move_is_its_players_last() {
    let won = "[0,0],[1,0],[0,1],[1,1],[0,2]";
    let named = |player, row| format!(r#"{{"player":"{player}","row":{row},"col":1}}"#);
    for (options, moves, wanted) in [
        ("", String::new(), [[0, 0, 0], [0, 0, 0]]),
        ("", won.into(), [[3, 0, 0], [2, 1, 0]]),
        ("--first O", won.into(), [[2, 1, 0], [3, 0, 0]]),
        ("", format!("{won},[2,2],[2,1]"), [[3, 0, 0], [3, 1, 1]]),
        ("", "[1,1],[0,0],[5,5],[2,2]".into(), [[2, 0, 1], [1, 0, 0]]),
        ("", r#"[1,1],"pass",[0,0]"#.into(), [[1, 0, 0], [1, 0, 1]]),
        (
            "",
            [named("X", 1), named("X", 0)].join(","),
            [[2, 0, 1], [0, 0, 0]],
        ),
        ("--first any", named("O", 1), [[0, 0, 0], [1, 0, 0]]),
    ] {
        let ran = gridbatch(
            &format!("classify --with players {options}"),
            format!(r#"{{"moves":[{moves}]}}"#),
        );
        let players = &ran.records()[0]["players"];
        let counts =
            ["X", "O"].map(|mark| ["moves", "blunders", "illegal"].map(|key| &players[mark][key]));
        assert_eq!(json!(counts), json!(wanted), "{moves} {ran:?}");
    }
    assert!(
        !gridbatch("classify --with players", "X../.../...")
            .out
            .contains("players")
    );
}

#[test]
fn the_own_players_move_always_passes() {
    let puzzles = gridbatch("generate puzzle --level beginner --count 400", "").out;
    for format in ["jsonl", "csv"] {
        let moves = gridbatch(&format!("deduce --with move --to {format}"), &puzzles).out;
        assert!(moves.contains("guess"));
        let ran = Folder::new()
            .with("moves", moves)
            .run("check puzzle --against moves --compare move", &puzzles);
        assert_eq!(ran.out, "400 passed, 0 failed\n");
    }
}

#[test]
fn a_guess_passes_only_where_nothing_is_safe() {
    for (puzzle, click, verdict) in [
        (r#""puzzle":["1???"]"#, "[0,2]", "pass"),
        (r#""puzzle":["1???"]"#, "[0,1]", "fail"),
        (r#""puzzle":["1???"]"#, "[0,0]", "fail"),
        (r#""puzzle":["1???"]"#, "null", "fail"),
        (r#""puzzle":["?1??"],"flowers":1"#, "[0,0]", "fail"),
        (
            r#""puzzle":["?1??"],"flowers":1"#,
            r#"{"move":[0,3]}"#,
            "pass",
        ),
        (r#""puzzle":["1?"],"flowers":1"#, "null", "pass"),
        (r#""puzzle":["1?"],"flowers":1"#, "[0,1]", "fail"),
    ] {
        let ran = gridbatch(
            "check puzzle --compare move --to jsonl",
            format!(r#"{{{puzzle},"expected":{click}}}"#),
        );
        assert_eq!(
            ran.gist(),
            format!("1:{verdict}"),
            "{puzzle} {click} {ran:?}"
        );
    }
}
