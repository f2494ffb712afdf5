//! The default corpus exposes plausible bugs at any seed, and shrinks each to a tiny case.

use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::{actor, gridbatch, trial};

const SEEDS: u64 = if cfg!(windows) { 1 } else { 6 };

const BUGS: [(&str, &[&str]); 3] = [
    (
        "tictactoe",
        &[
            "no_antidiagonal",
            "draw_before_win",
            "double_line_is_illegal",
            "loser_may_move",
            "rows_wrap",
        ],
    ),
    (
        "garden",
        &[
            "edges_wrap",
            "no_diagonals",
            "stops_at_seven",
            "skips_last_column",
            "assumes_square",
        ],
    ),
    (
        "minefield",
        &[
            "sweeps_destination",
            "hit_sweeps",
            "no_diagonals",
            "plays_after_quit",
            "edges_wrap",
            "hit_is_not_counted",
        ],
    ),
];

pub fn trials() -> impl Iterator<Item = Trial> {
    BUGS.into_iter().map(|(game, bugs)| {
        trial(format!("{game}_bugs_are_exposed"), move || {
            expose(game, bugs)
        })
    })
}

/// Answers the records on standard input.
pub fn act(game: &str, bug: &str) {
    for line in std::io::stdin().lines() {
        let record: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let answer = match game {
            "tictactoe" => tictactoe(&record, bug),
            "garden" => garden(&record, bug),
            _ => minefield(&record, bug),
        };
        println!("{answer}");
    }
}

fn expose(game: &str, bugs: &[&str]) {
    for seed in 0..SEEDS {
        assert_eq!(
            counterexample(game, "none", seed),
            None,
            "{game} at seed {seed}"
        );
        for bug in bugs {
            let case = counterexample(game, bug, seed)
                .unwrap_or_else(|| panic!("{bug} passes at seed {seed}"));
            let is_tiny = match game {
                "tictactoe" => !fails_with_a_round_less(&case, bug),
                "garden" => rows(&case["garden"]).concat().len() <= 9,
                _ => case["moves"].as_array().unwrap().len() <= 2,
            };
            assert!(
                is_tiny && case["expected"].is_object(),
                "{bug} at seed {seed}: {case}"
            );
        }
    }
}

/// Whether the bug would still show without some X and some O, on a board that is no less legal.
fn fails_with_a_round_less(case: &Value, bug: &str) -> bool {
    let cells = rows(&case["board"]).concat();
    let places = |mark: u8| {
        (0..9)
            .filter(|&at| cells[at] == mark)
            .collect::<Vec<usize>>()
    };
    let is_legal = |record: &Value| {
        ["ongoing", "draw", "win"]
            .map(Value::from)
            .contains(&tictactoe(record, "none"))
    };
    places(b'X').into_iter().any(|x| {
        places(b'O').into_iter().any(|o| {
            let mut smaller = cells.clone();
            smaller[x] = b' ';
            smaller[o] = b' ';
            let smaller = json!({"board": [String::from_utf8(smaller).unwrap()]});
            tictactoe(&smaller, bug) != tictactoe(&smaller, "none")
                && (is_legal(&smaller) || !is_legal(case))
        })
    })
}

fn counterexample(game: &str, bug: &str, seed: u64) -> Option<Value> {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        gridbatch(&folder, &format!("generate {game} --seed {seed} -o corpus"))
            .status()
            .unwrap()
            .success()
    );
    let mut check = gridbatch(
        &folder,
        &format!("check {game} corpus --counterexample case --exec"),
    );
    let status = check
        .arg(actor(&format!("{game} {bug}")))
        .output()
        .unwrap()
        .status;
    let case = std::fs::read(folder.path().join("case")).ok();
    assert_eq!(status.code(), Some(case.is_some().into()));
    case.map(|case| serde_json::from_slice(&case).unwrap())
}

fn rows(board: &Value) -> Vec<Vec<u8>> {
    board
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row.as_str().unwrap().into())
        .collect()
}

fn tictactoe(record: &Value, bug: &str) -> Value {
    let cells = rows(&record["board"]).concat();
    let mut lines = vec![
        [0, 1, 2],
        [3, 4, 5],
        [6, 7, 8],
        [0, 3, 6],
        [1, 4, 7],
        [2, 5, 8],
        [0, 4, 8],
    ];
    lines.extend((bug != "no_antidiagonal").then_some([2, 4, 6]));
    lines.extend(
        (1..6)
            .filter(|start| bug == "rows_wrap" && start % 3 > 0)
            .map(|start| [start, start + 1, start + 2]),
    );
    let [x, o] = b"XO".map(|mark| cells.iter().filter(|&&cell| cell == mark).count());
    let [x_lines, o_lines] = b"XO".map(|mark| {
        lines
            .iter()
            .filter(|line| line.iter().all(|&at| cells[at] == mark))
            .count()
    });
    let loser_moved = if bug == "loser_may_move" {
        x_lines > 0 && o_lines > 0
    } else {
        x_lines > 0 && x == o || o_lines > 0 && x > o
    };
    json!(match () {
        () if o > x => "o_started",
        () if x > o + 1 => "x_went_twice",
        () if loser_moved || bug == "double_line_is_illegal" && x_lines > 1 => "played_after_win",
        () if x + o == 9 && (bug == "draw_before_win" || x_lines == 0) => "draw",
        () if x_lines + o_lines > 0 => "win",
        () => "ongoing",
    })
}

/// The cells around one, as a program with this bug sees them.
fn around(
    (row, column): (usize, usize),
    (height, width): (usize, usize),
    bug: &str,
) -> Vec<(usize, usize)> {
    let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
    let steps = steps.filter(|&(down, across)| {
        (down, across) != (0, 0) && (bug != "no_diagonals" || down * across == 0)
    });
    // Python takes the index -1 for the last one.
    let step = |at: usize, by: isize, side: usize| {
        at.checked_add_signed(by)
            .or((bug == "edges_wrap").then_some(side - 1))
            .filter(|&at| at < side)
    };
    steps
        .filter_map(|(down, across)| step(row, down, height).zip(step(column, across, width)))
        .collect()
}

fn garden(record: &Value, bug: &str) -> Value {
    let cells = rows(&record["garden"]);
    let cell = |row: usize, column: usize| {
        let width = match bug {
            "assumes_square" => cells[0].len().min(cells.len()),
            "skips_last_column" => cells[0].len() - 1,
            _ => cells[0].len(),
        };
        let flowers = around((row, column), (cells.len(), width), bug)
            .iter()
            .filter(|&&(row, column)| cells[row][column] == b'*')
            .count();
        if cells[row][column] == b'*' {
            '*'
        } else {
            char::from(b'0' + flowers.min(if bug == "stops_at_seven" { 7 } else { 8 }) as u8)
        }
    };
    (0..cells.len())
        .map(|row| {
            (0..cells[row].len())
                .map(|column| cell(row, column))
                .collect::<String>()
        })
        .collect()
}

fn minefield(record: &Value, bug: &str) -> Value {
    let mut field: Vec<Vec<u32>> = serde_json::from_value(record["field"].clone()).unwrap();
    let mut here: (usize, usize) = serde_json::from_value(record["start"].clone()).unwrap();
    let size = (field.len(), field[0].len());
    let mut score = 0;
    let mut destroyed = 0;
    for to in record["moves"].as_array().unwrap() {
        let Ok(to) = serde_json::from_value::<(usize, usize)>(to.clone()) else {
            if bug == "plays_after_quit" {
                continue;
            } else {
                break;
            }
        };
        let is_hit = std::mem::take(&mut field[to.0][to.1]) > 0;
        if is_hit {
            (score, destroyed) = (
                score - 3,
                destroyed + i32::from(bug != "hit_is_not_counted"),
            );
        }
        if !is_hit || bug == "hit_sweeps" {
            for (row, column) in around(
                if bug == "sweeps_destination" {
                    to
                } else {
                    here
                },
                size,
                bug,
            ) {
                let points = i32::from(std::mem::take(&mut field[row][column]) > 0);
                (score, destroyed) = (score + points, destroyed + points);
            }
        }
        here = to;
    }
    let left: Vec<u32> = field
        .concat()
        .into_iter()
        .filter(|&mine| mine > 0)
        .collect();
    let mines = left.iter().collect::<std::collections::HashSet<_>>().len();
    json!({"score": score, "destroyed": destroyed, "cells_left": left.len(), "mines_left": mines})
}
