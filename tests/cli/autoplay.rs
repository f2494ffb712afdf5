//! `autoplay`, `deduce --with move`, and the gardens that are made for them.

use gridbatch::Position;
use gridbatch::garden::Garden;
use gridbatch::puzzle::Solver;
use serde_json::{Value, json};

use crate::support::{gridbatch, reads, refuses};

fn garden_of(record: &Value) -> Garden {
    let rows: Vec<String> = serde_json::from_value(record["garden"].clone()).unwrap();
    Garden::from_rows(&rows).unwrap()
}

#[test]
fn autoplay_guesses_exactly_what_deduce_says() {
    let gardens = gridbatch("generate garden --level expert --start 0,0 --count 60", "");
    let played = gridbatch("autoplay --with trace", &gardens.out);
    let mut solver = Solver::new();
    let (mut puzzles, mut guesses) = (String::new(), Vec::new());
    for (record, result) in gardens.records().iter().zip(played.records()) {
        let garden = garden_of(record);
        let trace: Vec<Position> = serde_json::from_value(result["trace"].clone()).unwrap();
        assert_eq!(result["guesses"], trace.len());
        let mut play = solver.play(&garden).unwrap();
        let mut is_alive = play.open(Position::new(0, 0));
        for guess in trace {
            assert!(is_alive);
            while play.open_safe_cells().unwrap() {}
            puzzles += &format!("{}\n", json!({"puzzle": play.puzzle().to_string()}));
            guesses.push((json!("guess"), json!(guess)));
            is_alive = play.open(guess);
        }
        while is_alive && play.open_safe_cells().unwrap() {}
        assert_eq!(is_alive, play.cells_to_open() == 0);
        assert_eq!(result["outcome"], if is_alive { "won" } else { "lost" });
    }
    let deduced = gridbatch("deduce --with move --flowers 99", puzzles).records();
    let moves = deduced
        .iter()
        .map(|result| (result["state"].clone(), result["move"].clone()));
    assert_eq!(moves.collect::<Vec<_>>(), guesses);
    assert!(guesses.len() > 100);
    assert_eq!(
        gridbatch("autoplay --with trace --jobs 1", &gardens.out),
        played
    );
}

#[test]
fn the_start_is_the_records_or_the_options_in_either_notation() {
    refuses(
        "autoplay --start 0,0",
        "*./..\n",
        "1:invalid_move",
        "generate",
    );
    reads("autoplay", r#"{"garden":["*."],"start":[0,0]}"#, "1:lost");
    reads(
        "autoplay --start 0,0",
        r#"{"garden":["*."],"start":[0,1]}"#,
        "1:won",
    );
    reads(
        "autoplay --notation pair1 --start 1,2",
        r#"["*."]"#,
        "1:won",
    );
    reads("autoplay --notation pair1", "*.\nstart: 1,1\n", "1:lost");
    refuses("autoplay", r#"["*."]"#, "1:invalid_record", "--start");
    refuses(
        "autoplay --start 1,2",
        r#"["*."]"#,
        "1:invalid_record",
        "pair1",
    );
    refuses(
        "autoplay --start 0,0",
        r#"["*x"]"#,
        "1:invalid_board",
        "--symbols",
    );
    refuses(
        "autoplay --start 0,0",
        json!([".".repeat(257)]).to_string(),
        "1:too_large",
        "256x256",
    );
}

#[test]
fn a_lost_game_is_a_result_in_every_format() {
    let run = |options| {
        gridbatch(
            &format!("autoplay --start 0,0 --with trace {options}"),
            "...\n..*\n\n..*\n...\n",
        )
    };
    let text = run("--to text");
    assert_eq!(text.status, 0);
    assert!(
        text.out
            .starts_with("line 1: won, with 1 guess\n  trace: 0,2\nline 4: lost"),
        "{text:?}"
    );
    assert!(run("--to csv --only lost").out.contains("\n4,,lost,1,"));
}

#[test]
fn a_move_needs_the_total_and_is_never_checked_as_a_fact() {
    refuses(
        "deduce --with move",
        r#"["1?"]"#,
        "1:invalid_record",
        "--flowers",
    );
    let record = r#"{"puzzle":["1?","1?"],"flowers":1,"expected":{"safe":[],"move":[1,1]}}"#;
    assert_eq!(gridbatch("check puzzle", record).status, 0);
    let ran = gridbatch("check puzzle --with move", record);
    assert!(
        ran.status == 2 && ran.err.contains("--compare move"),
        "{ran:?}"
    );
}

#[test]
fn a_start_is_kept_free_and_every_other_garden_comes_up() {
    for (options, kinds) in [("--flowers 2", 21), ("--flowers 2 --opening", 6)] {
        let ran = gridbatch(
            &format!("generate garden --size 2x4 --start 1,0 --count 400 {options}"),
            "",
        );
        let records = ran.records();
        assert!(
            records
                .iter()
                .all(|record| record["start"] == json!([1, 0]))
        );
        let gardens: Vec<Garden> = records.iter().map(garden_of).collect();
        assert!(
            gardens
                .iter()
                .all(|garden| !garden.is_flower(Position::new(1, 0)))
        );
        let different: std::collections::HashSet<String> =
            gardens.iter().map(Garden::to_string).collect();
        assert_eq!(different.len(), kinds);
    }
}

#[test]
fn repaired_gardens_need_no_guess_and_bury_few_flowers() {
    for (options, flowers, count) in [
        ("--size 16x30", 170, 60),
        ("--size 100x100", 2400, 2),
        ("--size 9x9 --start 0,0", 30, 60),
        ("--size 1x20 --start 0,0", 3, 20),
        ("--size 2x12 --start 1,11", 6, 20),
    ] {
        let made = gridbatch(
            &format!(
                "generate garden --no-guess --repair {options} --flowers {flowers} --count {count}"
            ),
            "",
        );
        let results = gridbatch("annotate --with no-guess,metrics", &made.out).records();
        assert_eq!(results.len(), count, "{made:?}");
        assert!(
            results
                .iter()
                .all(|result| result["no_guess"] == true && result["flowers"] == flowers)
        );
        let buried = |garden: Garden| {
            let size = garden.size();
            let is_buried = |&at: &Position| {
                size.neighbours(at)
                    .chain([at])
                    .all(|cell| garden.is_flower(cell))
            };
            size.positions().filter(is_buried).count()
        };
        let buried: usize = made.records().iter().map(garden_of).map(buried).sum();
        assert!(buried <= 10 * count, "{options}: {buried}");
    }
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    for (options, cause) in [
        // One flower beside a start in two rows is always a coin toss.
        ("--size 2x3 --flowers 1 --start 0,0 --no-guess", "--repair"),
        (
            "--size 2x3 --flowers 1 --start 0,0 --no-guess --repair",
            "fewer flowers",
        ),
        ("--size 3x3 --flowers 9 --start 0,0", "at most 8"),
        ("--size 3x3 --flowers 6 --start 0,0 --opening", "at most 5"),
        ("--level expert --start 16,0", "outside"),
        ("--size 3x3 --start 0,0", "--flowers"),
        ("--level expert --opening", "--start"),
        ("--level expert --repair", "--no-guess"),
        ("--size 99999x99999 --flowers 1 --start 0,0", "cells"),
    ] {
        let ran = gridbatch(&format!("generate garden {options}"), "");
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{options}: {ran:?}"
        );
    }
}
