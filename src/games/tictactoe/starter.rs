//! Who moves first.

use crate::input::{CellTable, SYMBOLS_HINT};
use crate::record::{Key, Record, excerpt, unreadable};
use crate::rules::Error;
use crate::rules::tictactoe::{Board, Mark};

/// The field that `--first-from` names.
pub const FIRST: Key = Key::own(0);

/// Whether data sets use a name for the player who moves first. gridbatch itself writes `first`.
pub fn names_the_starter(name: &str) -> bool {
    const NAMES: [&str; 5] = [
        "first",
        "first_player",
        "opener",
        "starter",
        "starting_player",
    ];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Starter {
    #[default]
    #[cfg_attr(feature = "cli", value(name = "X"))]
    X,
    #[cfg_attr(feature = "cli", value(name = "O"))]
    O,
    /// Either: a board is legal if it is so for one of the two
    Any,
}

impl Starter {
    pub fn mark(self) -> Option<Mark> {
        match self {
            Self::X => Some(Mark::X),
            Self::O => Some(Mark::O),
            Self::Any => None,
        }
    }

    /// Tells the board who moved first, and says who that was if it is known.
    pub fn apply_to(self, board: &mut Board) -> Option<Mark> {
        let first = self.mark().or_else(|| board.infer_first());
        board.set_first(first.unwrap_or(Mark::X));
        first
    }
}

impl From<Mark> for Starter {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::X => Self::X,
            Mark::O => Self::O,
        }
    }
}

/// What the options say of the starter.
#[derive(Clone)]
pub enum StarterSource {
    Nothing,
    Fixed(Starter),
    /// Each record has it in a field, written as a cell.
    Field {
        name: String,
        cells: CellTable,
    },
}

impl StarterSource {
    /// The starter of every record, if they all have the same.
    pub fn common(&self) -> Option<Starter> {
        match self {
            Self::Nothing => Some(Starter::X),
            Self::Fixed(starter) => Some(*starter),
            Self::Field { .. } => None,
        }
    }

    pub fn of(&self, record: &Record<'_>) -> Result<Starter, Error> {
        if let Some(name) = record.find_stray(|_, value| value.text().eq_ignore_ascii_case("O")) {
            let name = excerpt(name);
            return Err(unreadable(format!(
                "{name} is O, but X moves first; --first-from {name} takes the starter from it, and --first X ignores it"
            )));
        }
        let Self::Field { name, cells } = self else {
            return Ok(self.common().unwrap_or_default());
        };
        let Some(value) = record.given(FIRST) else {
            let detail = format!("the record has no {name:?} to say who moves first");
            return Err(unreadable(detail));
        };
        let mark = cells.read(value).and_then(Mark::read).flatten();
        mark.map(Starter::from).ok_or_else(|| {
            let found = excerpt(&value.text());
            unreadable(format!("{name:?} is {found}, not X or O{SYMBOLS_HINT}"))
        })
    }
}
