//! Mutated inputs: no panic, no hang, valid output, and the same output on every path.
//!
//! The plain twin of each run has the fast paths off, and serde_json as its reader of JSON. Half of them also read a byte at a time,
//! which puts the end of a chunk after every record.
//!
//! `FUZZ_SECONDS=600 cargo test --test cli fuzz -- --nocapture` makes a long run. It draws a new
//! seed each time and prints it, and `FUZZ_SEED` repeats one.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::layouts;
use crate::support::{Ran, affordable, gridbatch};

const PIECES: &[&[u8]] = &[
    b"\n",
    b"\n\n",
    b"\r\n",
    b"\r",
    b" ",
    b"   \n",
    b"\t",
    b"\"",
    b"\\",
    b",",
    b";",
    b":",
    b"|",
    b"/",
    b"[",
    b"]",
    b"{",
    b"}",
    b"# ",
    b"0",
    b"-1",
    b"1e9",
    b"99999999999999999999",
    b"null",
    b"X",
    b"O",
    b"*",
    b".",
    b"b",
    b"_",
    b"---",
    b"\xc2\xb7",
    b"\xc2",
    b"\xff",
    b"\0",
    b"\xef\xbb\xbf",
    b"\\u00b7",
    b"\\ud800",
    b"id",
    b"moves",
    b"cases",
    b"id: 7\n",
    b"# note\n",
    b"  \n  \n",
    b"'",
    b"?",
    b"%",
    b".0",
    b"\\n",
    b"None",
    b"b2",
    b" \"",
    b"id,board\n",
    b"@data\n",
    b"board,id\n",
    b"\nid,garden\n",
    b"\n# . .\n",
    b"\n# 1 0\n",
    b"\n3 12\n",
    b"\n1 2\n",
    b"// ",
    b"```\n",
    b"\"Board\":0,",
    b"\"mins\":2,",
    b"Board 2:\n",
];

/// Commands with valid inputs: the samples, and runs of like records for the templates.
fn seeds() -> Vec<(&'static str, Vec<u8>)> {
    let mut seeds = Vec::new();
    for layout in layouts::ALL {
        seeds.push((layout.args, layout.text(40).into()));
        // With few different boards, the cache has them all.
        seeds.push((
            layout.args,
            layout.text_of((0..60).map(|index| index % 4)).into(),
        ));
    }
    for (command, prefixes) in [
        ("classify", &["boards", "drawn", "cells"][..]),
        ("annotate", &["gardens", "contest"]),
        ("replay", &["scripts"]),
        ("deduce", &["puzzles"]),
    ] {
        let mut files: Vec<_> = std::fs::read_dir("testdata")
            .unwrap()
            .map(|file| file.unwrap().path())
            .collect();
        files.sort();
        files.retain(|file| {
            prefixes
                .iter()
                .any(|prefix| file.file_stem().unwrap() == *prefix)
        });
        seeds.extend(
            files
                .iter()
                .map(|file| (command, std::fs::read(file).unwrap())),
        );
        for format in ["jsonl", "text", "csv"] {
            let options = match command {
                "annotate" => "--size 2x3",
                "deduce" => "--size 3x4 --flowers 2",
                _ => "",
            };
            for answers in ["", "--answers"] {
                seeds.push((
                    command,
                    gridbatch(
                        &format!("generate {command} --count 24 --to {format} {options} {answers}"),
                        "",
                    )
                    .out
                    .into(),
                ));
            }
        }
    }
    seeds.push((
        "classify",
        (0..30)
            .flat_map(|id| {
                format!(
                    "{{\"a\": \"r-{id}\", \"board\": [\"XO \", \" X \", \"  O\"], \"id\": \"g{id}\", \"t\": [1]}}\n"
                )
                .into_bytes()
            })
            .collect(),
    ));
    let players = r#"{"moves":[{"player":"X","row":0,"col":1},{"player":"O","row":2,"col":2}]}"#;
    seeds.push(("classify", format!("{players}\n").repeat(20).into()));
    let headings = "# game 1\n0 0\n# a note\n1 1\n\n".repeat(10);
    seeds.push(("classify --moves moves", headings.into()));
    let places = "BL,BM,BR,ML,MM,MR,TL,TM,TR\n".to_owned() + &"X,O,.,.,.,.,.,.,.\n".repeat(20);
    seeds.push(("classify --with board", places.into()));
    seeds.push(("classify", "X . . . O . . . .\n".repeat(20).into()));
    let layouts = [
        r#"{"id":1,"board":["XO "," X ","  O"],"score":0.25}"#,
        r#"{"note":"a","board":["X.O","...","..."],"id":"b"}"#,
        r#"{"game":{"cells":["X..","...","..."],"Id":2},"board":["a b","1 X","2 O"]}"#,
        r#"{"moves":[{"Row":1,"col":2,"at":[1]},[0, 1],"2,2"],"id":3}"#,
    ];
    for args in [
        "classify",
        "classify --keep note,score",
        "classify --board game.cells --keep game",
    ] {
        seeds.push((args, (layouts.join("\n") + "\n").repeat(8).into()));
    }
    let games = "id,moves\n".to_owned() + &"1,h8 a15 O1\n2,b2_c10\n".repeat(10);
    seeds.push(("classify --size 15x15 --win 5 --notation a1", games.into()));
    seeds.push(("classify", "X O\n   \n X \n\n".repeat(20).into()));
    seeds.push(("annotate", "*  \n   \n\n".repeat(20).into()));
    for (command, record) in [
        ("annotate", "# one\n* *\n** \n\n"),
        ("annotate", "2 3\n*..\n.*.\n"),
        (
            "autoplay",
            "{\"garden\":[\"..*\",\"...\"],\"start\":[0,0]}\n",
        ),
        ("autoplay", "..*\n...\nstart: 0,0\n\n"),
        ("deduce", "1 3\n1??\n"),
        ("deduce", "# one\n1 ?\n? ?\n\n"),
        ("deduce", "{\"puzzle\":[\"1?\"],\"bombs\":null}\n"),
        ("replay", "{\"seed\":7,\"lines\":3,\"mines\":2}\n"),
        ("classify", "7,X,O,,,X,,,,,open\n"),
    ] {
        seeds.push((command, record.repeat(20).into()));
    }
    for remark in ["id: a\n", "# note\n"] {
        seeds.push((
            "annotate",
            format!("* \n  \n{remark}\n  \n  \n{remark}\n")
                .repeat(10)
                .into(),
        ));
        seeds.push((
            "classify",
            format!("X  \n   \n   \n{remark}\n   \n   \n   \n{remark}\n")
                .repeat(10)
                .into(),
        ));
    }
    for format in ["jsonl", "text", "csv"] {
        seeds.push((
            "classify",
            gridbatch(&format!("generate classify --count 1100 --to {format}"), "")
                .out
                .into(),
        ));
    }
    seeds
}

/// The arguments that a command is tried with. Those without options are the likeliest.
fn usages(command: &str) -> Vec<String> {
    let extras = match command.split(' ').next() {
        Some("classify") if !command.contains("--size") => "board,lines,canonical,blunders",
        Some("classify") => "board,lines,canonical",
        Some("annotate") => "board,metrics",
        Some("deduce") => "board,chances,move",
        Some("autoplay") => "trace",
        _ => "trace,field",
    };
    let with = format!("--with {extras}");
    let mut options = vec![
        "--to csv --keep id,board",
        "--to text --keep-all",
        "--keep-all",
        &with,
        "--max-record-size 60",
        "--only error --fail-fast",
    ];
    options.retain(|option| !command.contains("--keep") || !option.contains("--keep"));
    let mut usages = vec![command.to_owned(); 5];
    usages.extend(options.iter().map(|option| format!("{command} {option}")));
    // `check` has no judge for whole games.
    if !command.starts_with("autoplay") {
        let formats = ["jsonl", "csv", "text", "junit"];
        usages.extend(formats.map(|format| format!("check {command} --to {format}")));
    }
    usages
}

fn mutate(input: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    for _ in 0..random.random_range(1..8) {
        let at = random.random_range(0..=input.len());
        let end = input
            .len()
            .min(at + [0, 1, 1, 1, 3, 20].choose(random).unwrap());
        let new = match random.random_range(0..10) {
            0 => Vec::new(),
            1 => vec![random.random()],
            2 => input[random.random_range(0..=at)..at]
                .iter()
                .take(60)
                .copied()
                .collect(),
            _ => PIECES.choose(random).unwrap().to_vec(),
        };
        input.splice(at..end, new);
    }
}

fn assert_valid(ran: &Ran, args: &str) {
    assert!(
        matches!(ran.status, 0..=2) && !ran.err.contains("panicked"),
        "{ran:?}"
    );
    // Only the input may be given up. Any other trouble is wrong usage, and would test nothing.
    let is_about_input = |line: &str| line.starts_with("gridbatch: standard input: ");
    assert!(
        ran.status != 2 || ran.err.lines().any(is_about_input),
        "{ran:?}"
    );
    if args.contains("--to csv") {
        assert!(
            csv::Reader::from_reader(ran.out.as_bytes())
                .records()
                .all(|row| row.is_ok()),
            "{ran:?}"
        );
    } else if args.contains("--to text") || args.contains("--to junit") {
        assert!(
            !ran.out.contains(|c: char| c.is_control() && c != '\n'),
            "{ran:?}"
        );
    } else {
        assert!(
            ran.out
                .lines()
                .all(|line| serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok()),
            "{ran:?}"
        );
    }
}

/// A short run draws only some of them.
#[test]
fn no_usage_is_wrong() {
    let input_by_command: BTreeMap<_, _> = seeds().into_iter().collect();
    for (command, input) in &input_by_command {
        for args in BTreeSet::from_iter(usages(command)) {
            assert_valid(&gridbatch(&args, input), &args);
        }
    }
}

#[test]
fn mutated_inputs_give_valid_output_on_every_path() {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse().unwrap());
    let seconds = setting("FUZZ_SECONDS").unwrap_or(0);
    let usual_seed = if seconds == 0 { 0 } else { rand::random() };
    let seed = setting("FUZZ_SEED").unwrap_or(usual_seed);
    println!("FUZZ_SEED={seed}");
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let seeds = seeds();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut inputs = 0;
    while inputs < affordable(300) || Instant::now() < deadline {
        let (command, mut input) = seeds.choose(&mut random).unwrap().clone();
        mutate(&mut input, &mut random);
        let args = usages(command).choose(&mut random).unwrap().clone();
        let reads = ["", "--read-size 1"].choose(&mut random).unwrap();
        let shown = input.escape_ascii();
        let outcome = std::panic::catch_unwind(|| {
            let ran = gridbatch(&args, &input);
            assert_valid(&ran, &args);
            let plain = gridbatch(&format!("{args} --fast-path plainest {reads}"), &input);
            assert_eq!((ran.status, ran.out), (plain.status, plain.out));
        });
        assert!(outcome.is_ok(), "gridbatch {args} {reads} on b\"{shown}\"");
        inputs += 1;
    }
    println!("{inputs} inputs");
}
