//! Values as text, and in serde.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use gridbatch::garden::Garden;
use gridbatch::minefield::{Ending, Field, QUIT, Script};
use gridbatch::puzzle::{Puzzle, Solver};
use gridbatch::tictactoe::Board;
use gridbatch::{Error, Position};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

fn rows(cell: &'static str, width: usize, height: usize) -> impl Strategy<Value = String> {
    let row = proptest::string::string_regex(&format!("{cell}{{{width}}}")).unwrap();
    prop::collection::vec(row, height).prop_map(|rows| rows.join("/"))
}

fn assert_round_trip<T: FromStr<Err = Error> + Display + Debug + PartialEq>(value: T) {
    assert_eq!(value.to_string().parse(), Ok(value));
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn what_is_printed_parses_as_the_same(board in rows("[XOxo .]", 3, 3), (garden, puzzle, numbers) in (0..5usize, 0..5usize).prop_flat_map(|(width, height)| {
        let numbers = prop::collection::vec(prop::collection::vec(0..14u32, width + 1), height + 1);
        (rows("[*.]", width, height), rows("[0-8?F]", width, height), numbers)
    })) {
        assert_round_trip(board.parse::<Board>().unwrap());
        assert_round_trip(garden.parse::<Garden>().unwrap());
        assert_round_trip(puzzle.parse::<Puzzle>().unwrap());
        assert_round_trip(Field::from_numbers(&numbers).unwrap());
    }
}

#[test]
fn rows_are_joined_by_slashes_or_line_breaks() {
    for text in ["x../.O./...", "X  \r\n O \r\n   \r\n", "X...O...."] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "X..\n.O.\n...");
    }
    let error = "X/O".parse::<Board>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "The board is invalid with current input: the board has 2 rows, not 3"
    );
}

fn stored<T: Serialize + DeserializeOwned + Debug + PartialEq>(value: T) -> serde_json::Value {
    let json = json!(value);
    assert_eq!(serde_json::from_value::<T>(json.clone()).unwrap(), value);
    json
}

#[test]
fn results_can_be_stored() {
    let state = |text: &str| text.parse::<Board>()?.state();
    assert_eq!(stored(state("XXXOO....").unwrap()), json!({"win": "X"}));
    assert_eq!(
        stored(state("O........").unwrap_err()),
        json!({"code": "o_started"})
    );
    assert_eq!(
        stored(state(".?.......").unwrap_err())["cell"],
        json!([0, 1])
    );
    assert_eq!(stored("*.".parse::<Garden>().unwrap().metrics())["bbbv"], 1);
    let deduction = Solver::new()
        .chances(&"???/121".parse().unwrap(), 2)
        .unwrap();
    assert_eq!(stored(deduction)["safe"], json!([[0, 1]]));
}

#[test]
fn a_script_stops_at_its_end_or_at_a_bad_move() {
    let replay = |moves: &[[i64; 2]]| {
        let (field, start) = ("1..2".parse().unwrap(), Position::new(0, 1));
        Script {
            field,
            start,
            moves: moves.into(),
        }
        .replay()
    };
    let gist = |moves| replay(moves).map(|end| (end.ending, end.score, end.moves_ignored));
    assert_eq!(gist(&[[0, 2]]), Ok((Ending::Unfinished, 1, 0)));
    assert_eq!(gist(&[[0, 3], QUIT, [0, 0]]), Ok((Ending::Quit, -3, 1)));
    assert_eq!(gist(&[[0, 2], [0, 2], [9, 9]]), Ok((Ending::Cleared, 2, 1)));
    assert!(
        replay(&[[0, 2], [0, -1]])
            .unwrap_err()
            .to_string()
            .contains("move 2 goes to 0,-1")
    );
    assert_eq!(stored(replay(&[]).unwrap())["ending"], "unfinished");
}
