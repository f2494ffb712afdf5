//! One input record, the same from every format.

use std::ops::ControlFlow;

use super::axes::Axes;
use super::syntax::{Key, KeySet};
use super::value::Value;
use crate::rules::{Error, ErrorKind, Move};

/// One record. A reader fills the same value again for each record, to reuse its memory.
#[derive(Debug)]
pub struct Record<'a> {
    pub line: u64,
    /// The value of each key. Only those of the `present` keys belong to this record.
    values: [Value<'a>; Key::COUNT],
    present: KeySet,
    pub has_board: bool,
    /// The board in the spelling that the rules read.
    pub rows: Vec<&'a [u8]>,
    /// The labels that the board was drawn with.
    pub axes: Option<Axes>,
    pub moves: Vec<Move>,
    /// The players that the moves name, in the order of the moves.
    pub movers: Vec<Mover>,
    /// Why the moves could not be read. The game reports it, since another fault may come first.
    pub moves_fault: Option<Error>,
    /// The fields that `--keep` asks for, with their names.
    pub kept: Vec<(&'a str, Value<'a>)>,
    /// The unused fields that may have been meant as one of the game's keys, with their names.
    pub strays: Vec<(&'a str, Value<'a>)>,
    /// Why the record could not be read.
    pub fault: Option<Error>,
}

/// The cell, such as `X`, that a move names as its player.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub move_index: usize,
    pub cell: char,
}

/// What a field is used for. The same one can be the id, the answer and kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Role<'a> {
    pub keys: KeySet,
    /// The name under which `--keep` copies the field.
    pub kept: Option<&'a str>,
    /// The field's name, if it has no key but resembles one of the game's keys.
    pub stray: Option<&'a str>,
}

impl Role<'_> {
    pub fn is_unused(&self) -> bool {
        self.keys.is_empty() && self.kept.is_none() && self.stray.is_none()
    }

    /// Whether the field has a key that an empty text gives no value. An answer may be empty.
    #[inline]
    pub fn needs_a_value(&self) -> bool {
        !self.keys.without(Key::EXPECTED.into()).is_empty()
    }
}

impl From<Key> for Role<'_> {
    fn from(key: Key) -> Self {
        Self {
            keys: key.into(),
            ..Self::default()
        }
    }
}

impl Default for Record<'_> {
    fn default() -> Self {
        Self {
            line: 0,
            values: [Value::NULL; _],
            present: KeySet::default(),
            has_board: false,
            rows: Vec::new(),
            axes: None,
            moves: Vec::new(),
            movers: Vec::new(),
            moves_fault: None,
            kept: Vec::new(),
            strays: Vec::new(),
            fault: None,
        }
    }
}

impl<'a> Record<'a> {
    /// A record that is nothing but a fault.
    pub fn failed(line: u64, error: Error) -> Self {
        Self {
            line,
            fault: Some(error),
            ..Self::default()
        }
    }

    #[inline]
    pub fn clear(&mut self, line: u64) {
        self.line = line;
        self.present = KeySet::default();
        self.has_board = false;
        self.rows.clear();
        self.axes = None;
        self.moves.clear();
        self.movers.clear();
        self.kept.clear();
        self.strays.clear();
        if self.fault.is_some() || self.moves_fault.is_some() {
            self.clear_faults();
        }
    }

    #[cold]
    fn clear_faults(&mut self) {
        self.fault = None;
        self.moves_fault = None;
    }

    /// Gives a field its role.
    #[inline(always)]
    pub fn assign(&mut self, role: &Role<'a>, value: Value<'a>) {
        for key in role.keys.iter() {
            self.set(key, value);
        }
        if let Some(name) = role.kept {
            self.kept.push((name, value));
        }
        if let Some(name) = role.stray {
            self.strays.push((name, value));
        }
    }

    /// [`Self::assign`] for a format without types, in which spaces around a value are no part of it.
    /// An empty field gives its keys no value, unless it is an answer.
    pub fn assign_text(&mut self, role: Role<'a>, text: &'a [u8], kept_text: &'a [u8]) {
        let trimmed = text.trim_ascii();
        for key in role.keys.iter() {
            // Spaces can be cells.
            let text = match key {
                Key::BOARD | Key::EXPECTED => text,
                _ => trimmed,
            };
            if !text.is_empty() || key == Key::EXPECTED {
                self.set(key, Value::Text(text));
            }
        }
        if let Some(name) = role.kept {
            self.kept.push((name, Value::Text(kept_text)));
        }
        if let Some(name) = role.stray {
            self.strays.push((name, Value::Text(trimmed)));
        }
    }

    /// The name of the first stray field that has a value and passes a test.
    #[inline]
    pub fn find_stray(&self, test: impl Fn(&str, Value<'a>) -> bool) -> Option<&'a str> {
        let is_it = |&&(name, value): &&(&str, Value<'a>)| {
            !value.is_null() && !value.bytes().is_empty() && test(name, value)
        };
        self.strays.iter().find(is_it).map(|&(name, _)| name)
    }

    #[inline]
    pub fn set(&mut self, key: Key, value: Value<'a>) {
        self.values[key.index()] = value;
        self.present.insert(key);
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Value<'a>> {
        self.present.contains(key).then(|| self.values[key.index()])
    }

    /// Like [`Self::get`], with `null` as good as absent.
    #[inline]
    pub fn given(&self, key: Key) -> Option<Value<'a>> {
        self.get(key).filter(|value| !value.is_null())
    }

    /// Keeps the first fault, which is the nearest to the cause.
    pub fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    /// The reader's fault, if it found one.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// The moves, if they could all be read.
    pub fn checked_moves(&self) -> Result<&[Move], Error> {
        self.moves_fault.clone().map_or(Ok(&self.moves), Err)
    }

    /// The rows as a JSON array of strings.
    pub fn rows_as_json(&self) -> String {
        let rows = self.rows.iter().map(|row| String::from_utf8_lossy(row));
        rows.collect::<serde_json::Value>().to_string()
    }
}

/// A record with a board of nine cells. Such records are so short that they are passed on in
/// batches. Each step then has a tight loop of its own, in which the CPU works on many at once.
#[derive(Clone, Copy)]
pub struct SmallBoard<'a> {
    pub line: u64,
    pub id: Option<Value<'a>>,
    /// The one field that is kept, with its name.
    pub kept: Option<(&'a str, Value<'a>)>,
    /// A well-formed board in reading order, with a byte for each cell.
    pub cells: [u8; SmallBoard::CELLS],
}

impl SmallBoard<'_> {
    /// The cells of a small board. Larger boards seldom come twice, and are long enough to be taken
    /// one at a time.
    pub const CELLS: usize = 9;
    pub const BATCH_LENGTH: usize = 128;
    pub const BLANK: Self = Self {
        line: 0,
        id: None,
        kept: None,
        cells: [0; _],
    };

    /// Makes `record` the ordinary form of this one.
    #[inline]
    pub fn fill<'r>(&'r self, record: &mut Record<'r>) {
        record.clear(self.line);
        if let Some(id) = self.id {
            record.set(Key::ID, id);
        }
        if let Some(field) = self.kept {
            record.kept.push(field);
        }
        record.has_board = true;
        record.rows.push(&self.cells);
    }

    #[inline]
    pub fn for_each_record(
        boards: &[Self],
        mut take: impl FnMut(&Record<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut record = Record::default();
        for board in boards {
            board.fill(&mut record);
            take(&record)?;
        }
        ControlFlow::Continue(())
    }
}

/// The error for a record that cannot be read.
#[cold]
pub fn unreadable(detail: impl Into<String>) -> Error {
    ErrorKind::InvalidRecord.because(detail)
}
