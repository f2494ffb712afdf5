//! Where the first cell to open comes from.

use super::syntax::{START, SYNTAX};
use crate::games::start_cell;
use crate::record::{Notation, Record, Syntax, excerpt, unreadable};
use crate::rules::{Error, Position, Size};

#[derive(Clone, Copy, Default)]
pub struct StartSource {
    /// The cell of `--start`.
    pub usual: Option<Position>,
    pub notation: Notation,
}

impl StartSource {
    /// `written` is the usual start in this notation.
    pub fn new(written: Option<Position>, notation: Notation) -> anyhow::Result<Self> {
        let usual = start_cell(written, notation)?;
        Ok(Self { usual, notation })
    }

    /// The syntax of gardens that are played, which have a `start`.
    pub fn syntax(self) -> Syntax {
        Syntax {
            keys: &[("start", START)],
            notation: self.notation,
            ..SYNTAX
        }
    }

    /// The record's own start, if it has one.
    pub fn read(self, record: &Record<'_>) -> Result<Option<Position>, Error> {
        let Some(value) = record.given(START) else {
            return Ok(None);
        };
        let start = self.notation.read_pair(value).ok_or_else(|| {
            let (found, wanted) = (excerpt(&value.text()), self.notation.describe_pair());
            unreadable(format!("start is {found}, not {wanted}"))
        })?;
        Ok(Some(start.into()))
    }

    /// The start of a garden of this size, which may have its `own`.
    pub fn settle(self, own: Option<Position>, size: Size) -> Result<Position, Error> {
        let start = own.or(self.usual).ok_or_else(|| {
            unreadable("the garden has no start; add one, or pass --start ROW,COLUMN")
        })?;
        if !size.contains(start) {
            let hint = self.notation.hint(start.into(), size).unwrap_or_default();
            return Err(unreadable(format!(
                "the start is outside the {size} garden{hint}"
            )));
        }
        Ok(start)
    }
}
