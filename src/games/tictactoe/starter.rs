//! Who moves first.

use crate::input::{CellTable, SYMBOLS_HINT};
use crate::record::{Key, Record, Value, excerpt, letters_and_digits, unreadable};
use crate::rules::tictactoe::{Board, Mark};
use crate::rules::{Error, ErrorKind};

/// The field that `--first-from` names.
pub const FIRST: Key = Key::own(0);

/// Whether data sets use a name for the player who moves first. gridbatch itself writes `first`.
pub fn names_the_starter(name: &str) -> bool {
    const NAMES: [&str; 5] = [
        "first",
        "firstplayer",
        "opener",
        "starter",
        "startingplayer",
    ];
    NAMES
        .iter()
        .any(|known| letters_and_digits(name).eq(known.chars()))
}

/// Who moves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Starter {
    /// X, as usual
    #[default]
    #[cfg_attr(feature = "cli", value(name = "X"))]
    X,
    /// O, so the rules are mirrored
    #[cfg_attr(feature = "cli", value(name = "O"))]
    O,
    /// Either: a board is legal if it is so for one of the two
    Any,
}

impl Starter {
    pub(crate) fn mark(self) -> Option<Mark> {
        match self {
            Self::X => Some(Mark::X),
            Self::O => Some(Mark::O),
            Self::Any => None,
        }
    }

    /// Tells the board who moved first, and says who that was if it is known.
    pub(crate) fn apply_to(self, board: &mut Board) -> Option<Mark> {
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
    /// Each record names its starter in the field of this name, written as a cell.
    Field(String),
}

impl StarterSource {
    /// The starter of every record, if they all have the same.
    pub fn common(&self) -> Option<Starter> {
        match self {
            Self::Nothing => Some(Starter::X),
            Self::Fixed(starter) => Some(*starter),
            Self::Field(_) => None,
        }
    }

    pub fn of(&self, record: &Record<'_>, cells: &CellTable) -> Result<Starter, Error> {
        let read_mark = |value: Value<'_>| cells.read(value).and_then(Mark::read).flatten();
        if let Some(name) = record.find_stray(|_, value| read_mark(value) == Some(Mark::O)) {
            let name = excerpt(name);
            return Err(unreadable(format!(
                "{name} is O, but X moves first; --first-from {name} takes the starter from it, and --first X ignores it"
            )));
        }
        let Self::Field(name) = self else {
            return Ok(self.common().unwrap_or_default());
        };
        let Some(value) = record.given(FIRST) else {
            let detail = format!("the record has no {name:?} to say who moves first");
            return Err(unreadable(detail));
        };
        read_mark(value).map(Starter::from).ok_or_else(|| {
            let found = excerpt(&value.text());
            unreadable(format!("{name:?} is {found}, not X or O{SYMBOLS_HINT}"))
        })
    }
}

/// For each move that names X or O as its player: its index, and who has started if it is in turn.
fn implied_starters(record: &Record<'_>) -> impl Iterator<Item = (usize, Mark)> {
    record.movers.iter().filter_map(|mover| {
        let mark = Mark::read(mover.cell).flatten()?;
        Some((mover.move_index, mark_after(mark, mover.move_index)))
    })
}

/// The player that a move names, if that is X or O.
pub fn named_mover(record: &Record<'_>, index: usize) -> Option<Mark> {
    let found = record
        .movers
        .binary_search_by_key(&index, |mover| mover.move_index);
    Mark::read(record.movers[found.ok()?].cell).flatten()
}

/// The player whose turn it is this many `moves` after a turn of `mark`, or as many before.
pub fn mark_after(mark: Mark, moves: usize) -> Mark {
    if moves.is_multiple_of(2) {
        mark
    } else {
        mark.other()
    }
}

/// Who starts a game of moves. Under `--first any` the moves may say so.
pub fn first_to_move(starter: Starter, record: &Record<'_>) -> Mark {
    let implied = || Some(implied_starters(record).next()?.1);
    starter.mark().or_else(implied).unwrap_or(Mark::X)
}

/// The index of the first move that names the player whose turn it is not.
pub fn find_out_of_turn(first: Mark, record: &Record<'_>) -> Option<usize> {
    let mut starters = implied_starters(record);
    let (index, _) = starters.find(|&(_, implied)| implied != first)?;
    Some(index)
}

pub fn out_of_turn(first: Mark, index: usize) -> Error {
    let turn = mark_after(first, index);
    let (number, mover) = (index + 1, turn.other().name());
    let cause = format!(
        "move {number} is by {mover}, but it is the turn of {}",
        turn.name()
    );
    let hint = match index {
        0 => format!("; --first {mover} or --first any lets {mover} start"),
        _ => String::new(),
    };
    ErrorKind::InvalidMove.because(cause + &hint)
}
