//! How puzzles are written.

use crate::games::Subject;
use crate::record::{
    CellKind, Datum, Fields, Key, MoveUse, Notation, Syntax, TextGrid, letters_and_digits,
};
use crate::rules::puzzle::{Cell, Puzzle};
use crate::rules::{Dice, Error, Position, Size};

/// The key of the total, also when `--flowers-from` names its field.
pub const FLOWERS: Key = Key::own(0);
const MINES: Key = Key::own(1);

pub const SYNTAX: Syntax = Syntax {
    board_name: "puzzle",
    board_aliases: &[&["board", "garden", "minefield"]],
    keys: &[("flowers", FLOWERS), ("mines", MINES)],
    resembles_a_key: may_name_a_total,
    keep_settles_doubt: false,
    marks: "012345678?Ff*",
    visible_empties: ".·",
    size: None,
    cells: CellKind::Count,
    moves: MoveUse::None,
    is_board_optional: false,
    notation: Notation::Pair,
};

fn may_name_a_total(name: &str) -> bool {
    let name: String = letters_and_digits(name).collect();
    let mut words = ["mine", "flower", "bomb"].iter();
    name == "total" || words.any(|word| name.contains(word))
}

/// The rows of a puzzle, which may be malformed, and its total.
#[derive(Clone)]
pub struct PuzzleText {
    pub rows: TextGrid,
    pub flowers: Option<usize>,
}

impl PuzzleText {
    pub fn of(puzzle: &Puzzle, flowers: Option<usize>) -> Self {
        Self::from_fn(puzzle.size(), flowers, |at| {
            puzzle.get(at).expect("the cell is in the puzzle")
        })
    }

    pub fn from_fn(
        size: Size,
        flowers: Option<usize>,
        mut cell: impl FnMut(Position) -> Cell,
    ) -> Self {
        let rows = TextGrid::from_fn(size, |at| cell(at).symbol());
        Self { rows, flowers }
    }

    pub fn read(&self) -> Result<Puzzle, Error> {
        Puzzle::from_rows(&self.rows.rows().collect::<Vec<_>>())
    }
}

impl Subject for PuzzleText {
    fn grid(&self) -> Option<&TextGrid> {
        Some(&self.rows)
    }

    fn describe(&self, fields: &mut impl Fields) {
        fields.put(SYNTAX.board_name, Some(Datum::Rows(&self.rows)));
        fields.put("flowers", self.flowers.map(Datum::count));
    }

    /// Adds a row that is too long, or puts in an unknown cell, as `turn` says.
    fn corrupt(&mut self, turn: u64, dice: &mut Dice) {
        let mut rows = self.rows.to_rows();
        let row = dice.below(rows.len());
        let width = rows[row].len();
        if turn.is_multiple_of(2) {
            rows.insert(row, vec![b'?'; width + 1]);
        } else {
            rows[row][dice.below(width)] = b'9';
        }
        self.rows = TextGrid::from_rows(&rows);
    }
}
