//! The settings of a minefield game, and the field and start that they give.

use gridbatch::minefield::{Field, Layout, Orientation};
use gridbatch::{Error, ErrorKind, Position, Size};

use super::with_symbols_hint;
use crate::model::notation::{self, excerpt};
use crate::model::{Key, Record, Value};

/// What stands in for the keys that a script lacks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: Option<u64>,
    pub size: Option<Size>,
    pub mines: Option<usize>,
    pub orientation: Option<Orientation>,
    pub start: Option<Position>,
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
    #[inline(always)]
    pub fn set_up(mut self, script: &Record<'_>, field: &mut Field) -> Result<Position, Error> {
        for (slip, plural, name) in [
            (Key::Move, Key::Moves, "move"),
            (Key::Mine, Key::Mines, "mine"),
        ] {
            if script.get(slip).is_some() && script.get(plural).is_none() {
                return Err(invalid(format!(
                    "the script has the key {name:?}; the key is \"{name}s\""
                )));
            }
        }
        let seed = |value: Value<'_>| value.text().trim().parse().ok();
        self.seed = setting(
            script,
            Key::Seed,
            "seed",
            "a whole number from 0 to 2^64-1",
            seed,
        )?
        .or(self.seed);
        let start = |value: Value<'_>| notation::pair_value(value).map(notation::position);
        self.start = setting(
            script,
            Key::Start,
            "start",
            "a row and a column, such as 3,4",
            start,
        )?
        .or(self.start);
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

    fn place(mut self, script: &Record<'_>) -> Result<Field, Error> {
        let size = |value: Value<'_>| notation::size(&value.text());
        self.size = setting(
            script,
            Key::Size,
            "size",
            "rows and columns, such as 10x10",
            size,
        )?
        .or(self.size);
        let mines = |value: Value<'_>| value.text().trim().parse().ok();
        self.mines = setting(script, Key::Mines, "mines", "a count", mines)?.or(self.mines);
        let orientation = |value: Value<'_>| notation::orientation(&value.text());
        self.orientation = setting(
            script,
            Key::Orientation,
            "orientation",
            "horizontal or vertical",
            orientation,
        )?
        .or(self.orientation);
        let seed = self.seed.ok_or_else(|| {
            invalid("the script has no field, and no seed to place one from; add either, or pass --seed")
        });
        self.layout().place(seed?, self.start)
    }
}

#[inline(always)]
fn setting<T>(
    script: &Record<'_>,
    key: Key,
    name: &str,
    wanted: &str,
    read: impl Fn(Value<'_>) -> Option<T>,
) -> Result<Option<T>, Error> {
    let read = |value: Value<'_>| {
        read(value).ok_or_else(|| {
            invalid(format!(
                "{name} is {}, not {wanted}",
                excerpt(&value.text())
            ))
        })
    };
    script.given(key).map(read).transpose()
}

fn invalid(detail: impl Into<String>) -> Error {
    ErrorKind::InvalidScript.because(detail)
}
