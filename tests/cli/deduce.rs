//! `deduce`, gardens that need no guess, and their corpora and checks.

use std::collections::HashMap;

use gridbatch::puzzle::{Puzzle, Solver};
use gridbatch::{Dice, ErrorKind, Position, Size};
use serde_json::{Value, json};

use crate::support::{Folder, gridbatch};

#[test]
fn every_spelling_gives_the_same_result() {
    for (options, input) in [
        ("", r#"{"puzzle":["01?","01?","12?","F??"],"flowers":2}"#),
        ("", r#"{"garden":[" 1?",".1?","12?","*??"],"mines":"2"}"#),
        (
            "",
            r#"{"board":[[0,1,"?"],[0,1,"?"],[1,2,"?"],["f","?","?"]],"flowers":2.0,"mines":2}"#,
        ),
        ("--flowers 2", "01?\n01?\n12?\nF??\n"),
        (
            "--flowers 9",
            "0 1 ?\r\n0 1 ? \r\n1 2 ?\r\nF ? ?\r\nmines: 2\r\n",
        ),
        ("--flowers 2", " 1?\n·1?\n12?\nF??\n"),
        ("--flowers 2", "01?/01?/12?/F??"),
        ("", "Puzzle;Mines\n01?/01?/12?/F??;2\n"),
        ("--flowers 2 --symbols .=?", "01.\n01.\n12.\nF..\n"),
        (
            "--flowers 2 --symbols #=?,-=0",
            "- 1 #\n- 1 #\n1 2 #\nF # #\n",
        ),
        (
            "--flowers 2 --symbols -1=?,-2=F",
            "0 1 -1\n0 1 -1\n1 2 -1\n-2 -1 -1\n",
        ),
        (
            "--flowers 2 --symbols null=?,11=f",
            "[[0,1,null],[0,1,null],[1,2,null],[11,null,null]]",
        ),
    ] {
        let ran = gridbatch(&format!("deduce --with board {options}"), input);
        let result = &ran.records()[0];
        assert_eq!(
            result["board"],
            json!(["01?", "01?", "12?", "F??"]),
            "{input}: {ran:?}"
        );
        assert_eq!(
            (&result["safe"], &result["flags"]),
            (&json!([[0, 2], [2, 2], [3, 1], [3, 2]]), &json!([[1, 2]])),
            "{input}"
        );
    }
}

#[test]
fn spaces_are_judged_for_each_record_of_a_long_run() {
    let input = ["1  \n?  \n\n".repeat(2000), "1 ?\n? ?\n\n".repeat(2000)].concat();
    let records = gridbatch("deduce --with board", &input).records();
    assert_eq!(records[3999]["board"], json!(["1?", "??"]));
    assert_eq!(
        gridbatch("deduce --with board --fast-path off", &input).records(),
        records
    );
}

#[test]
fn bad_puzzles_say_what_is_wrong() {
    let wide = format!("[\"{}\"]", "?".repeat(257));
    for (input, code, detail) in [
        (r#"["01."]"#, "invalid_board", "--symbols '.=?'"),
        (r#"["9?"]"#, "invalid_board", "row 1, cell 1"),
        (r#"["1?","?"]"#, "invalid_board", "row 2 has 1 cell"),
        (
            r#"{"puzzle":["1?"],"flowers":-1}"#,
            "invalid_record",
            "not a count",
        ),
        (
            r#"{"puzzle":["1?"],"flowers":1,"mines":2}"#,
            "invalid_record",
            "different totals",
        ),
        (
            r#"{"puzzle":["1?"],"flowers":18446744073709551615}"#,
            "contradiction",
            "at most 1",
        ),
        (r#"{"flowers":1}"#, "invalid_record", "no puzzle"),
        (&wide, "too_large", "256x256"),
    ] {
        let ran = gridbatch("deduce", input);
        assert!(
            ran.gist() == format!("1:{code}") && ran.out.contains(detail),
            "{input}: {ran:?}"
        );
    }
    assert_eq!(gridbatch("classify --symbols 1=?", "").status, 2);
}

#[test]
fn chances_on_the_largest_puzzle_have_six_decimals() {
    // The two counts share their three flowers, or else the free cells lose up to three of theirs.
    let mut rows = vec!["?".repeat(256); 256];
    rows[1].replace_range(1..4, "3?3");
    let chances = |flowers: usize| {
        let record = json!({"puzzle": rows, "flowers": flowers}).to_string();
        let chances = &gridbatch("deduce --with chances", record).records()[0]["chances"];
        [&chances[0][0], &chances[0][2], &chances[1][1]]
            .map(Value::to_string)
            .join(" ")
    };
    assert_eq!(chances(3), "0 1 null");
    assert_eq!(chances(4), "0.000229 0.999619 null");
    // Nearly every free cell is a flower now, so the counts share next to none.
    assert_eq!(chances(65_527), "0.6 0 null");
}

#[test]
fn csv_and_text_hold_the_result() {
    let run = |options: &str| {
        gridbatch(
            &format!("deduce --flowers 1 --with chances {options}"),
            "1??/???",
        )
        .out
    };
    assert!(
        run("--to csv")
            .ends_with("1,,safe,\"0,2;1,2\",,,,,\"[[null,0.333333,0],[0.333333,0.333333,0]]\"\n")
    );
    assert!(run("--to text").contains("0 |   1 33%   S\n"));
    assert!(run("--to text --color always").contains("\x1b[48;5;192m 33%"));
}

#[test]
fn the_mix_holds_each_kind_at_any_seed() {
    for seed in 0..5 {
        let corpus = gridbatch(
            &format!("generate puzzle --seed {seed} --count 10 --to text"),
            "",
        )
        .out;
        let with_total = gridbatch("deduce", &corpus).gist();
        for word in ["safe", "guess", "solved", "contradiction"] {
            assert!(with_total.contains(word));
        }
        let without_total = gridbatch("deduce", corpus.replace("flowers:", "other:")).records();
        assert_eq!(
            (&without_total[2]["state"], &without_total[3]["state"]),
            (&json!("safe"), &json!("guess"))
        );
        assert_eq!(gridbatch("deduce", &corpus).records()[3]["state"], "safe");
    }
}

#[test]
fn generated_puzzles_have_their_answers_in_every_format() {
    for options in [
        "--malformed",
        "--level intermediate --to csv",
        "--size 1x1 --flowers 1",
        "--size 20x20 --flowers 150 --to text",
    ] {
        let corpus = gridbatch(
            &format!("generate puzzle --count 30 --answers {options}"),
            "",
        )
        .out;
        assert_eq!(
            gridbatch("check puzzle", corpus).out,
            "30 passed, 0 failed\n",
            "{options}"
        );
    }
}

#[test]
fn cells_come_in_any_order_and_chances_may_be_rounded() {
    for (answer, verdict) in [
        (r#"{"safe":[[1,2],[0,2]]}"#, "pass"),
        (r#"{"safe":[[1,2],[1,2],[0,2]]}"#, "fail"),
        (r#"{"safe":[[1,2]]}"#, "fail"),
        (r#"{"state":"safe"}"#, "fail"),
        (
            r#"{"safe":[[0,2],[1,2]],"chances":[[null,0.333,0],[0.334,0.333,0.0]]}"#,
            "pass",
        ),
        (
            r#"{"safe":[[0,2],[1,2]],"chances":[[null,0.33,0],[0.333,0.333,0]]}"#,
            "fail",
        ),
        (
            r#"{"safe":[[0,2],[1,2]],"chances":[[0,0.333,0],[0.333,0.333,0]]}"#,
            "fail",
        ),
    ] {
        let ran = Folder::new().with("answers", answer).run(
            "check puzzle --flowers 1 --against answers --to jsonl",
            "1??/???",
        );
        assert_eq!(ran.gist(), format!("1:{verdict}"), "{answer}");
    }
}

#[test]
#[cfg(unix)]
fn a_solver_that_ignores_the_total_gets_a_tiny_counterexample() {
    let ran = crate::support::shell(
        r#"gridbatch generate puzzle --level beginner --count 300 |
        gridbatch check puzzle --exec 'sed s/flowers/other/ | gridbatch deduce' --counterexample small > /dev/null; cat small"#,
        "",
    );
    let rows = &ran.records()[0]["puzzle"];
    assert!(rows.to_string().len() <= r#"["??","??"]"#.len(), "{ran:?}");
}

#[test]
fn the_start_is_the_records_or_the_options() {
    let gardens =
        "start: 0,0\n..*.\n\n..*.\n\nstart: 0,4\n..*.\n\nstart: top\n..*.\n\nstart: 0,2\n..*.\n";
    let answers = |options: &str| {
        let records = gridbatch(&format!("annotate {options}"), gardens).records();
        let answer = |record: &Value| {
            record
                .pointer("/error/code")
                .unwrap_or(&record["no_guess"])
                .to_string()
        };
        records
            .iter()
            .map(answer)
            .collect::<Vec<_>>()
            .join(" ")
            .replace('"', "")
    };
    assert_eq!(
        answers("--with no-guess"),
        "true invalid_record invalid_record invalid_record false"
    );
    assert_eq!(
        answers("--with no-guess --start 0,2"),
        "true false invalid_record invalid_record false"
    );
    assert_eq!(answers(""), "null null null null null");
}

#[test]
fn every_garden_that_needs_no_guess_is_equally_likely() {
    let all = gridbatch("generate garden --all --size 2x5 --flowers 2", "").out;
    let results = gridbatch("annotate --with no-guess --start 0,0", all).records();
    let is_fit = |result: &&Value| {
        result["no_guess"] == true && result["annotated"][0].as_str().unwrap().starts_with(' ')
    };
    let fit = results.iter().filter(is_fit).count();

    let drawn = gridbatch(
        "generate garden --no-guess --size 2x5 --flowers 2 --start 0,0 --count 3000",
        "",
    )
    .records();
    let mut times: HashMap<String, usize> = HashMap::new();
    drawn
        .iter()
        .for_each(|record| *times.entry(record["garden"].to_string()).or_default() += 1);
    assert!(fit > 1 && times.len() == fit, "{fit} {times:?}");
    assert!(
        times
            .values()
            .all(|times| (times * fit).abs_diff(3000) < 500),
        "{times:?}"
    );
}

#[test]
fn a_hopeless_search_ends_with_advice_and_leaves_no_file() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--size 8x8 --flowers 45", "fewer flowers"),
        ("--size 3x3 --flowers 1", "at most 0"),
        ("--size 9x9", "--flowers"),
        ("--size 300x9 --flowers 1", "256x256"),
        ("--level beginner --start 9,0", "outside"),
    ] {
        let ran = folder.run(&format!("generate garden --no-guess -o out {options}"), "");
        assert!(
            ran.status == 2 && ran.err.contains(cause) && folder.names().is_empty(),
            "{options}: {ran:?}"
        );
    }
}

#[test]
fn a_suggested_click_may_be_in_any_notation() {
    for (notation, safe, risky) in [
        ("pair", "1,2", "1,1"),
        ("cell0", "5", "4"),
        ("cell1", "3", "2"),
        ("a1", "c1", "b1"),
    ] {
        let records = format!("puzzle;expected\n1??/???;{safe}\n1??/???;{risky}\n");
        let args =
            format!("check puzzle --flowers 1 --compare safe --notation {notation} --to jsonl");
        assert_eq!(
            gridbatch(&args, records).gist(),
            "2:pass 3:fail",
            "{notation}"
        );
    }
}

/// Counts on every other cell of every other row, which tie all the hidden cells together.
fn lattice(side: usize, seed: u64) -> Vec<String> {
    let size = Size::new(side, side);
    let is_open = |at: Position| at.row % 2 == 1 && at.column % 2 == 1;
    let mut dice = Dice::new(seed, 0);
    let flowers: Vec<Position> = size
        .positions()
        .filter(|&at| !is_open(at) && dice.below(2) == 0)
        .collect();
    let count = |at| {
        size.neighbours(at)
            .filter(|near| flowers.contains(near))
            .count()
    };
    let cell = |at| {
        if is_open(at) {
            count(at).to_string()
        } else {
            "?".into()
        }
    };
    (0..side)
        .map(|row| {
            (0..side)
                .map(|column| cell(Position::new(row, column)))
                .collect()
        })
        .collect()
}

#[test]
fn a_puzzle_that_is_too_hard_for_a_worker_is_tried_again_with_the_full_limit() {
    // Twice what a worker may spend by itself.
    let mut hurried = Solver::with_limit(4 << 20);
    let is_hard = |rows: &Vec<String>| {
        let outcome = hurried.deduce(&Puzzle::from_rows(rows).unwrap(), None);
        outcome.is_err_and(|error| error.kind() == ErrorKind::TooLarge)
    };
    let hard = (7..40).map(|side| lattice(side, 1)).find(is_hard).unwrap();
    let wanted = Solver::new()
        .deduce(&Puzzle::from_rows(&hard).unwrap(), None)
        .unwrap();

    let input = [hard, lattice(5, 2)]
        .map(|rows| format!("{}\n", json!(rows)))
        .concat()
        .repeat(3);
    let alone = gridbatch("deduce --jobs 1", &input);
    assert_eq!(alone.status, 0, "{alone:?}");
    assert_eq!(alone.records()[4]["safe"], json!(wanted.safe()));
    assert_eq!(alone.records()[4]["flags"], json!(wanted.flags()));
    assert_eq!(gridbatch("deduce --jobs 6 --read-size 50", &input), alone);
}
