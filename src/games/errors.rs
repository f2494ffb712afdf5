//! Adds hints to the errors of the rules, about options that may help.

use crate::input::SYMBOLS_HINT;
use crate::record::{Record, Syntax, unreadable};
use crate::rules::Error;

/// Fails for a record that could not be read, or that has no board.
#[inline]
pub fn require_board(record: &Record<'_>, syntax: &Syntax) -> Result<(), Error> {
    record.check()?;
    if !record.has_board {
        return Err(no_board(syntax));
    }
    Ok(())
}

pub fn no_board(syntax: &Syntax) -> Error {
    let name = syntax.board_name;
    unreadable(format!(
        "the record has no {name}; --board NAME says which field holds the board"
    ))
}

/// Appends a hint to the error's detail, if it has a detail.
pub fn with_hint(error: Error, hint: &str) -> Error {
    match error.detail() {
        Some(detail) => error.kind().because(format!("{detail}{hint}")),
        None => error,
    }
}

pub fn with_symbols_hint(error: Error) -> Error {
    match error.unknown_cell() {
        Some(_) => with_hint(error, SYMBOLS_HINT),
        None => error,
    }
}

/// Turns an error of the rules into one of usage. Its detail says what would work.
pub fn usage_error(error: Error) -> anyhow::Error {
    anyhow::Error::msg(error.detail().unwrap_or(error.kind().message()).to_owned())
}
