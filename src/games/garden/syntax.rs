//! How gardens are written.

use crate::games::grid::Flaws;
use crate::games::{Subject, require_board, with_hint, with_symbols_hint};
use crate::record::{CellKind, Datum, Fields, Key, MoveUse, Notation, Record, Syntax, TextGrid};
use crate::rules::garden::Garden;
use crate::rules::{Dice, Error, Position, Size};

pub const FLOWER: u8 = b'*';

pub const START: Key = Key::own(0);

pub const SYNTAX: Syntax = Syntax {
    board_name: "garden",
    board_aliases: &[&["minefield"], &["board"]],
    keys: &[],
    resembles_a_key: |_| false,
    keep_settles_doubt: false,
    marks: "*",
    visible_empties: ".·",
    size: None,
    cells: CellKind::Mark,
    moves: MoveUse::None,
    is_board_optional: false,
    notation: Notation::Pair,
};

#[inline]
pub fn load_record(garden: &mut Garden, record: &Record<'_>) -> Result<(), Error> {
    require_board(record, &SYNTAX)?;
    garden.load(&record.rows).map_err(with_ragged_hint)
}

/// Adds a hint for ragged rows, whose usual cause is an editor that trims the spaces at their ends.
fn with_ragged_hint(error: Error) -> Error {
    match error.unknown_cell() {
        Some(_) => with_symbols_hint(error),
        None => with_hint(
            error,
            "; write . for empty cells, since editors trim spaces",
        ),
    }
}

/// The rows of a garden, which may be malformed.
#[derive(Clone)]
pub struct GardenText {
    pub rows: TextGrid,
    /// What its result shows for a cell without a count.
    pub empty_cell: char,
    /// The first cell to open, if that matters.
    pub start: Option<Position>,
}

impl GardenText {
    pub fn of(garden: &Garden) -> Self {
        Self {
            empty_cell: garden.empty_cell(),
            ..Self::from_fn(garden.size(), |at| garden.is_flower(at))
        }
    }

    pub fn load_into(&self, garden: &mut Garden) -> Result<(), Error> {
        let rows: Vec<&[u8]> = self.rows.rows().collect();
        garden.load(&rows).map_err(with_ragged_hint)
    }

    #[inline]
    pub fn from_fn(size: Size, mut is_flower: impl FnMut(Position) -> bool) -> Self {
        TextGrid::from_fn(size, |at| {
            if is_flower(at) {
                FLOWER
            } else {
                TextGrid::EMPTY
            }
        })
        .into()
    }
}

/// A garden as JSON has it, with spaces for its empty cells.
impl From<TextGrid> for GardenText {
    fn from(rows: TextGrid) -> Self {
        Self {
            rows,
            empty_cell: ' ',
            start: None,
        }
    }
}

impl Subject for GardenText {
    fn grid(&self) -> Option<&TextGrid> {
        Some(&self.rows)
    }

    fn describe(&self, fields: &mut impl Fields) {
        fields.put(SYNTAX.board_name, Some(Datum::Rows(&self.rows)));
        if let Some(start) = self.start {
            fields.put("start", Some(Datum::Position(start)));
        }
    }

    fn corrupt(&mut self, turn: u64, dice: &mut Dice) {
        if self.rows.has_no_cells() {
            self.rows = TextGrid::from_rows(&["*."]);
        }
        let flaws = Flaws {
            has_fixed_size: false,
            unknown_cell: b'X',
        };
        self.rows = flaws.corrupt(&self.rows, turn, dice);
    }
}
