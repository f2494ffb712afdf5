//! How scripts are written.

use crate::games::Subject;
use crate::record::{CellKind, Datum, Fields, Key, MoveUse, Notation, Syntax, letters_and_digits};
use crate::rules::Dice;
use crate::rules::minefield::{Orientation, Script};

pub const SEED: Key = Key::own(0);
pub const SIZE: Key = Key::own(1);
pub const MINES: Key = Key::own(2);
pub const ORIENTATION: Key = Key::own(3);
pub const START: Key = Key::own(4);

const KEYS_WITH_DEFAULTS: [&str; 6] = ["field", "size", "mines", "orientation", "start", "moves"];
const MAX_TYPO_LENGTH: usize = 16;
const SIDES: [&str; 5] = ["rows", "cols", "columns", "height", "width"];
const COUNTING_WORDS: [&str; 5] = ["n", "num", "numberof", "count", "total"];

pub const SYNTAX: Syntax = Syntax {
    board_name: "field",
    board_aliases: &[&["minefield", "board"]],
    keys: &[
        ("seed", SEED),
        ("size", SIZE),
        ("mines", MINES),
        ("orientation", ORIENTATION),
        ("start", START),
        ("moves", Key::MOVES),
    ],
    resembles_a_key: |name| KEYS_WITH_DEFAULTS.iter().any(|key| is_typo_for(key, name)),
    keep_settles_doubt: true,
    marks: "123456789",
    visible_empties: ".·0",
    size: None,
    cells: CellKind::Number,
    moves: MoveUse::BesideBoard,
    is_board_optional: true,
    notation: Notation::Pair,
};

/// Whether a name is at most one edit from a key's, as `strat` is, or says the same, as `num_mines` does.
pub fn is_typo_for(key: &str, name: &str) -> bool {
    // A name of any length may come here, and the distance takes long for a long one.
    if name.len() > MAX_TYPO_LENGTH {
        return false;
    }
    let name: String = letters_and_digits(name).collect();
    let says_the_same = match key {
        "mines" => counts_mines(&name),
        "size" => SIDES.contains(&&*name),
        _ => false,
    };
    says_the_same || strsim::osa_distance(key, &name) <= 1
}

fn counts_mines(name: &str) -> bool {
    let parts = name.split_once("mines").or_else(|| name.split_once("mine"));
    matches!(parts, Some((word, "") | ("", word)) if COUNTING_WORDS.contains(&word))
}

pub fn parse_orientation(text: &str) -> Option<Orientation> {
    let names = [
        ("horizontal", Orientation::Horizontal),
        ("vertical", Orientation::Vertical),
    ];
    let (_, orientation) = names
        .into_iter()
        .find(|(name, _)| text.trim().eq_ignore_ascii_case(name))?;
    Some(orientation)
}

impl Subject for Script {
    fn describe(&self, fields: &mut impl Fields) {
        fields.put("field", Some(Datum::Figure(&self.field)));
        fields.put("start", Some(Datum::Position(self.start)));
        fields.put("moves", Some(Datum::Moves(&self.moves)));
    }

    /// Starts the script with a move just outside the field, on the `turn`th side.
    fn corrupt(&mut self, turn: u64, dice: &mut Dice) {
        let size = self.field.size();
        let row = dice.below(size.rows) as i64;
        let column = dice.below(size.columns) as i64;
        let outside = [
            [size.rows as i64, column],
            [row, -1],
            [row, size.columns as i64],
            [-1, column],
        ];
        self.moves
            .insert(0, outside[(turn % outside.len() as u64) as usize]);
    }
}
