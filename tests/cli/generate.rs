//! The mixes hold what they promise, at any seed.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::gridbatch;

fn made(options: &str, command: &str) -> Vec<Value> {
    gridbatch(command, gridbatch(&format!("generate {options}"), "").out).records()
}

fn marks(record: &Value, mark: char) -> usize {
    record["board"].to_string().matches(mark).count()
}

#[test]
fn a_hundred_boards_hold_every_kind() {
    for seed in 0..8 {
        let records = made(
            &format!("tictactoe --seed {seed} --malformed"),
            "classify --with board,lines",
        );
        let lines = |record: &Value| record["lines"].as_array().map_or(0, Vec::len);
        let single = records
            .iter()
            .filter(|record| lines(record) == 1)
            .map(|record| format!("{}{}", record["winner"], record["lines"]));
        assert_eq!(single.collect::<BTreeSet<_>>().len(), 16);
        assert!(records.iter().any(|record| lines(record) == 2));
        assert!(
            records
                .iter()
                .any(|record| lines(record) == 1 && marks(record, ' ') == 0)
        );
        let late = records
            .iter()
            .filter(|record| record["error"]["code"] == "played_after_win");
        assert_eq!(
            late.map(|record| marks(record, 'X') - marks(record, 'O'))
                .collect::<BTreeSet<_>>()
                .len(),
            2
        );
        let words = records
            .iter()
            .map(|record| format!("{}{}", record["state"], record["error"]["code"]));
        assert_eq!(words.collect::<BTreeSet<_>>().len(), 7);
    }
}

#[test]
fn larger_boards_reach_every_word_and_legal_ones_no_error() {
    for rules in [
        "--size 4x4 --win 3",
        "--size 15x15 --win 5",
        "--size 1x12 --win 2",
    ] {
        let counts = |options: &str| {
            made(
                &format!("tictactoe {rules} {options}"),
                &format!("classify {rules} --summary"),
            )
            .remove(0)
        };
        let all = counts("");
        for word in [
            "ongoing",
            "win_x",
            "win_o",
            "o_started",
            "x_went_twice",
            "played_after_win",
        ] {
            assert_ne!(all["counts"][word], 0, "{rules}: {word}");
        }
        assert_eq!(counts("--legal")["errors"], 0);
    }
}

#[test]
fn a_hundred_gardens_hold_every_count_and_the_odd_shapes() {
    for seed in 0..8 {
        let gardens: String = made(&format!("garden --seed {seed}"), "annotate")
            .iter()
            .map(|record| record["annotated"].to_string())
            .collect();
        for part in [
            "1", "2", "3", "4", "5", "6", "7", "8", "[]", "[\"\"]", "[\"*\"]", "[\" \"]",
        ] {
            assert!(gardens.contains(part), "seed {seed}: {part}");
        }
    }
}

#[test]
fn answers_hold_in_every_format_and_a_tenth_is_malformed() {
    let games = [
        "classify",
        "classify --size 1x4 --win 2",
        "classify --size 4x1 --win 2",
        "annotate",
        "replay",
    ]
    .map(|game| (game, ""));
    let shapes = [
        ("annotate", "--size 1x1"),
        ("replay", "--size 36x2 --orientation vertical --mines 20"),
        ("replay", "--mines 30"),
    ];
    for (game, options) in games.into_iter().chain(shapes) {
        for format in ["jsonl", "text", "csv"] {
            let corpus = gridbatch(
                &format!("generate {game} {options} --answers --malformed --to {format}"),
                "",
            )
            .out;
            assert_eq!(
                gridbatch(&format!("check {game}"), &corpus).out,
                "100 passed, 0 failed\n",
                "{game} {options} {format}"
            );
            assert_eq!(
                gridbatch(game, &corpus).out.matches("\"invalid_").count(),
                10,
                "{game} {options} {format}"
            );
        }
    }
}

#[test]
fn parts_make_the_same_corpus_at_any_jobs() {
    for options in [
        "tictactoe --malformed",
        "tictactoe --all --legal",
        "tictactoe --size 5x5 --win 4",
        "garden --malformed",
        "minefield",
    ] {
        let part = |how: &str| gridbatch(&format!("generate {options} --seed 9 {how}"), "").out;
        assert!(
            part("--count 1237 --jobs 5") + &part("--skip 1237 --count 2763")
                == part("--count 4000 --jobs 1"),
            "{options}"
        );
    }
}

#[test]
fn all_lists_each_garden_once() {
    let distinct = |options: &str| {
        let records = gridbatch(&format!("generate garden --all {options}"), "").records();
        (
            records.len(),
            records
                .iter()
                .map(|record| record["garden"].to_string())
                .collect::<BTreeSet<_>>()
                .len(),
        )
    };
    assert_eq!(
        [distinct("--size 3x4"), distinct("--size 3x4 --flowers 2")],
        [(4096, 4096), (66, 66)]
    );
}
