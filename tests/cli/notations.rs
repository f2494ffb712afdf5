//! Games of moves in every notation and shape.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{gridbatch, seeded};

/// A notation, and how it writes the cell with a number on a board that is so wide.
type Notation = (&'static str, fn(usize, usize) -> String);

const NOTATIONS: [Notation; 5] = [
    ("cell0", |cell, _| cell.to_string()),
    ("cell0", |cell, _| format!("{cell}.0")),
    ("cell1", |cell, _| (cell + 1).to_string()),
    ("a1", |cell, width| {
        format!(
            "{}{}",
            char::from(b'a' + (cell % width) as u8),
            cell / width + 1
        )
    }),
    ("a1", |cell, width| {
        format!(
            "{}{}",
            char::from(b'A' + (cell % width) as u8),
            cell / width + 1
        )
    }),
];

/// The options, the header, and how a game is written.
type Shape = (&'static str, &'static str, fn(&[String]) -> String);

const SHAPES: [Shape; 10] = [
    ("", "", |moves| json!({"moves": moves}).to_string()),
    ("", "", |moves| {
        json!({"moves": moves.join(" ")}).to_string()
    }),
    ("--moves game.plies", "", |moves| {
        json!({"board": 0, "game": {"plies": moves.join("_")}}).to_string()
    }),
    ("--moves play", "", |moves| {
        format!("Play: {}\n", moves.join(", "))
    }),
    ("--moves any --from lines", "", |moves| moves.join(";")),
    ("", "id,moves\n", |moves| {
        format!("1,\"{}\"", moves.join(","))
    }),
    ("", "moves;id\n", |moves| {
        format!("['{}'];1", moves.join("', '"))
    }),
    ("--moves m1..m7", "id,m1,m2,m3,m4,m5,m6,m7\n", |moves| {
        format!("1,{}", padded(moves, "").join(","))
    }),
    ("--moves 2..8", "", |moves| {
        format!("game\t{}\twon", padded(moves, "?").join("\t"))
    }),
    ("--moves a..g", ARFF_HEADER, |moves| {
        padded(moves, "?").join(", ")
    }),
];

const ARFF_HEADER: &str = "@relation games\n@attribute a string\n@attribute b string\n@attribute c string\n\
    @attribute d string\n@attribute e string\n@attribute f string\n@attribute g string\n@data\n";
const MAX_MOVES: usize = 7;

fn padded(moves: &[String], end: &str) -> Vec<String> {
    let mut fields = moves.to_vec();
    fields.resize(MAX_MOVES, end.into());
    fields
}

/// The results without their places, and without details, which quote the moves.
fn results(args: &str, input: &str) -> Vec<Value> {
    let gist = |record: &Value| json!([record["state"], record["board"], record["error"]["code"]]);
    let ran = gridbatch(&format!("classify --with board {args}"), input);
    ran.records().iter().map(gist).collect()
}

fn games() -> impl Strategy<Value = (usize, Vec<Vec<usize>>)> {
    prop::sample::select(vec![3usize, 12]).prop_flat_map(|side| {
        let game = prop::collection::vec(0..side * side, 1..=MAX_MOVES);
        (Just(side), prop::collection::vec(game, 1..60))
    })
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn games_mean_the_same_in_every_notation((side, games) in games()) {
        let rules = format!("--size {side}x{side} --win 3");
        let as_pairs = |game: &Vec<usize>| {
            let moves: Vec<_> = game.iter().map(|cell| [cell / side, cell % side]).collect();
            format!("{}\n", json!({"moves": moves}))
        };
        let pairs: String = games.iter().map(as_pairs).collect();
        let wanted = results(&format!("{rules} --fast-path plainest"), &pairs);
        prop_assert_eq!(wanted.len(), games.len());
        for (notation, write_move) in NOTATIONS {
            for (options, header, write_game) in SHAPES {
                let mut input = header.to_owned();
                for game in &games {
                    let moves: Vec<String> = game.iter().map(|&cell| write_move(cell, side)).collect();
                    input += &(write_game(&moves) + "\n");
                }
                let args = format!("{rules} --notation {notation} {options}");
                prop_assert_eq!(&results(&args, &input), &wanted, "{}\n{}", args, input);
            }
        }
    }
}

#[test]
fn moves_need_no_separator_where_that_leaves_no_doubt() {
    let rows =
        |args: &str, moves: &str| results(args, &json!({"moves": moves}).to_string())[0].clone();
    assert_eq!(
        rows("--notation cell0", "041")[1],
        json!(["XX ", " O ", "   "])
    );
    assert_eq!(
        rows("--notation a1", "a1B2b1")[1],
        json!(["XX ", " O ", "   "])
    );
    let one_move = rows("--notation cell0 --size 4x4 --win 4", "14");
    assert_eq!(one_move[1], json!(["    ", "    ", "    ", "  X "]));
}

#[test]
fn a_move_in_another_notation_is_not_guessed_at() {
    for (notation, moves) in [
        ("pair", "[4,0]"),
        ("pair", r#""b1 b2""#),
        ("cell0", "[[0,1]]"),
        ("cell0", r#""0,1;1,1""#),
        ("cell0", "[9]"),
        ("cell0", "[1.5]"),
        ("cell1", "[0]"),
        ("a1", "[4]"),
        ("a1", r#""d1""#),
    ] {
        let ran = gridbatch(
            &format!("classify --notation {notation}"),
            format!(r#"{{"moves":{moves}}}"#),
        );
        assert_eq!(ran.gist(), "1:invalid_move", "{moves}");
        assert!(ran.out.contains("--notation"), "{}", ran.out);
    }
}

#[test]
fn a_gap_ends_a_game_in_columns() {
    let table = "a,b,c,note\n4,0,?,\n4,,0,\n4,?,0,\n,,,none\n4,0\n";
    let gist = gridbatch("classify --moves a..c --notation cell0", table).gist();
    assert_eq!(
        gist,
        "2:ongoing 3:invalid_move 4:invalid_move 5:ongoing 6:invalid_record"
    );
}

#[test]
fn a_row_may_be_short_if_no_column_follows_the_moves() {
    let table = "id,a,b,c\n1,4,0,3\n2,4\n3\n";
    let gist = gridbatch("classify --moves a..c --notation cell0", table).gist();
    assert_eq!(gist, "2:ongoing 3:ongoing 4:invalid_record");
}

#[test]
fn numbers_in_order_are_a_header_only_in_the_first_row() {
    let args = "classify --moves 1..3 --notation cell1";
    let with_header = gridbatch(args, "1,2,3,result\n5,1,9,open\n1,2,3,open\n");
    assert_eq!(with_header.gist(), "2:ongoing 3:ongoing");
    for table in ["1,2,3\n5,1,9\n", "1,2,3,open\n4,1,9,won\n5,1,9,open\n"] {
        let in_doubt = gridbatch(args, table);
        assert!(in_doubt.status == 2 && in_doubt.err.contains("--skip-lines 1"));
    }
    let without = gridbatch(args, "5,1,9\n1,2,3\n");
    assert_eq!(
        (without.gist().as_str(), without.err.as_str()),
        ("1:ongoing 2:ongoing", "")
    );
}

#[test]
fn a_missing_column_of_moves_is_named() {
    let ran = gridbatch("classify --moves plies", "id,game\n1,4 0\n");
    assert!(
        ran.status == 2 && ran.err.contains("plies") && ran.err.contains("game"),
        "{ran:?}"
    );
}
