//! The settings of a game, and the field and start that they give.

use super::syntax::{MINES, ORIENTATION, SEED, SIZE, START, is_typo_for, parse_orientation};
use crate::games::with_symbols_hint;
use crate::record::{Key, Notation, Record, Value, excerpt, notation};
use crate::rules::minefield::{Field, Layout, Orientation};
use crate::rules::{Error, ErrorKind, Position, Size};

/// What stands in for the keys that a script lacks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: Option<u64>,
    pub size: Option<Size>,
    pub mines: Option<usize>,
    pub orientation: Option<Orientation>,
    pub start: Option<Position>,
    pub notation: Notation,
}

impl Settings {
    pub fn layout(self) -> Layout {
        let usual = Layout::default();
        Layout {
            size: self.size.unwrap_or(usual.size),
            mines: self.mines.unwrap_or(usual.mines),
            orientation: self.orientation.unwrap_or(usual.orientation),
        }
    }

    /// Loads or places the field of a script, and gives its start.
    pub fn set_up(mut self, script: &Record<'_>, field: &mut Field) -> Result<Position, Error> {
        if !script.strays.is_empty() {
            self.refuse_typos(script)?;
        }
        if let Some(value) = script.given(SEED) {
            self.seed = Some(
                value
                    .number()
                    .ok_or_else(|| unreadable("seed", value, "a whole number from 0 to 2^64-1"))?,
            );
        }
        if let Some(value) = script.given(START) {
            let pair = self
                .notation
                .read_pair(value)
                .ok_or_else(|| unreadable("start", value, self.notation.describe_pair()))?;
            self.start = Some(Position::from(pair));
        }
        if script.has_board {
            field.load(&script.rows).map_err(with_symbols_hint)?;
        } else {
            *field = self.place(script)?;
        }
        match (self.start, self.seed) {
            (Some(start), _) => Ok(start),
            (None, Some(seed)) => field.draw_start(seed),
            (None, None) => Err(invalid(
                "the script has no start, and no seed to draw one from; add either, or pass --start",
            )),
        }
    }

    /// Fails if the script would get a built-in default for a key that it seems to have misspelt.
    fn refuse_typos(self, script: &Record<'_>) -> Result<(), Error> {
        let lacks = |key: Key| script.given(key).is_none();
        let is_placed = !script.has_board;
        let defaults = [
            ("field", is_placed),
            ("size", is_placed && lacks(SIZE) && self.size.is_none()),
            ("mines", is_placed && lacks(MINES) && self.mines.is_none()),
            (
                "orientation",
                is_placed && lacks(ORIENTATION) && self.orientation.is_none(),
            ),
            ("start", lacks(START) && self.start.is_none()),
            ("moves", lacks(Key::MOVES)),
        ];
        for (key, gets_default) in defaults {
            if gets_default && let Some(typo) = script.find_stray(|name, _| is_typo_for(key, name))
            {
                let typo = excerpt(typo);
                return Err(invalid(format!(
                    "the script has {typo} but no '{key}'; rename it, or pass --keep {typo} if it is something else"
                )));
            }
        }
        Ok(())
    }

    fn place(self, script: &Record<'_>) -> Result<Field, Error> {
        let mut layout = self.layout();
        if let Some(value) = script.given(SIZE) {
            layout.size = notation::parse_size(&value.text())
                .ok_or_else(|| unreadable("size", value, "rows and columns, such as 10x10"))?;
        }
        if let Some(value) = script.given(MINES) {
            layout.mines = value
                .number()
                .ok_or_else(|| unreadable("mines", value, "a count"))?;
        }
        if let Some(value) = script.given(ORIENTATION) {
            layout.orientation = parse_orientation(&value.text())
                .ok_or_else(|| unreadable("orientation", value, "horizontal or vertical"))?;
        }
        match self.seed {
            Some(seed) => layout.place(seed, self.start),
            None => Err(invalid(
                "the script has no field, and no seed to place one from; add either, or pass --seed",
            )),
        }
    }
}

fn unreadable(name: &str, value: Value<'_>, wanted: &str) -> Error {
    invalid(format!(
        "{name} is {}, not {wanted}",
        excerpt(&value.text())
    ))
}

fn invalid(detail: impl Into<String>) -> Error {
    ErrorKind::InvalidScript.because(detail)
}
