//! A result describes itself once, and every output format and `check` work from that.

use std::ops::Range;

use gridbatch::garden::{Garden, View};
use gridbatch::minefield::{Field, Game, Step};
use gridbatch::{Error, Position, Size};

use super::notation::{self, Move};
use super::{Script, Sketch, Value, Word};

/// The result for one record.
pub trait Report {
    fn word(&self) -> Word;

    fn fault(&self) -> Option<&Error>;

    /// Puts the result's own keys.
    fn result(&self, fields: &mut impl Fields);

    /// Puts the keys that `--with` adds.
    fn extras(&self, fields: &mut impl Fields);

    /// The result's own keys in a few words for people, or `None` if they are a picture.
    fn headline(&self) -> Option<String>;

    /// A small number that reports share only if their keys are the same, so that an encoder may reuse its bytes.
    fn memo(&self) -> Option<usize> {
        None
    }

    /// Puts every key, in order.
    #[inline(always)]
    fn describe(&self, fields: &mut impl Fields) {
        self.result(fields);
        fields.error(self.fault());
        self.extras(fields);
    }
}

/// Takes the keys of a report. A key without a value is put too, so that columns stay fixed.
pub trait Fields {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>);

    fn error(&mut self, error: Option<&Error>) {
        self.put(
            "error_code",
            error.map(|error| Datum::Word(error.kind().code())),
        );
        self.put(
            "error_message",
            error.map(|error| Datum::Word(error.kind().message())),
        );
        self.put(
            "error_detail",
            error
                .and_then(Error::detail)
                .map(|detail| Datum::Input(Value::Text(detail.as_bytes()))),
        );
    }
}

/// Collects the keys alone.
impl Fields for Vec<&'static str> {
    fn put(&mut self, key: &'static str, _: Option<Datum<'_>>) {
        self.push(key);
    }
}

/// The value of a key. Each format has its own way to write each kind.
#[derive(Clone, Copy)]
pub enum Datum<'a> {
    /// Text of our own, which needs no escaping.
    Word(&'a str),
    Number(i64),
    /// Anything that may hold text from the input.
    Input(Value<'a>),
    Position(Position),
    Positions(&'a [Position]),
    Lines(&'a [Vec<Position>]),
    Moves(&'a [Move]),
    Rows(&'a Sketch),
    /// A garden's counts, and the character for a cell without any.
    Annotated(Counts<'a>, char),
    Field(&'a Field),
    Trace(Trace<'a>),
}

impl Datum<'_> {
    #[inline]
    pub fn count(count: usize) -> Self {
        Self::Number(count as i64)
    }
}

/// A garden whose counts are worked out as they are written.
#[derive(Clone, Copy)]
pub enum Counts<'a> {
    Copied(&'a Garden),
    InPlace(&'a View<'a>),
}

impl Counts<'_> {
    #[inline(always)]
    pub fn size(self) -> Size {
        match self {
            Self::Copied(garden) => garden.size(),
            Self::InPlace(view) => view.size(),
        }
    }

    #[inline(always)]
    pub fn annotate_into<const N: usize>(
        self,
        rows: Range<usize>,
        empty: u8,
        separator: &[u8; N],
        out: &mut Vec<u8>,
    ) {
        match self {
            Self::Copied(garden) => garden.annotate_into(rows, empty, separator, out),
            Self::InPlace(view) => view.annotate_into(rows, empty, separator, out),
        }
    }
}

/// The moves that a script played. They are played again on demand, so a trace takes no memory.
#[derive(Clone, Copy)]
pub struct Trace<'a> {
    pub script: &'a Script,
    pub moves_played: usize,
}

impl Trace<'_> {
    /// Shows the game after each move.
    pub fn each_step(self, mut show: impl FnMut(&Game<'_>, Step)) {
        let mut field = self.script.field.clone();
        let Ok(mut game) = Game::new(&mut field, self.script.start) else {
            return;
        };
        for &to in &self.script.moves[..self.moves_played] {
            if let Ok(step) = game.step(notation::position(to)) {
                show(&game, step);
            }
        }
    }
}
