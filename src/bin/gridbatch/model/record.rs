//! One input record, the same from every format.

use std::borrow::Cow;

use gridbatch::{Error, Size};

/// The game that records are read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Tictactoe(Size),
    Garden,
    Minefield,
}

impl Game {
    /// The key that this game's board is written under.
    pub fn board_key(self) -> &'static str {
        match self {
            Self::Tictactoe(_) => "board",
            Self::Garden => "garden",
            Self::Minefield => "field",
        }
    }
}

/// A field that a command asks for, whatever the input calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Id,
    Board,
    Moves,
    Seed,
    Size,
    Mines,
    Orientation,
    Start,
    /// A slip for `moves`, which must not pass for a script without any.
    Move,
    /// A slip for `mines`.
    Mine,
    Expected,
}

impl Key {
    /// The keys of a minefield script, besides its field.
    pub const SCRIPT: [(&str, Self); 8] = [
        ("seed", Self::Seed),
        ("size", Self::Size),
        ("mines", Self::Mines),
        ("orientation", Self::Orientation),
        ("start", Self::Start),
        ("moves", Self::Moves),
        ("move", Self::Move),
        ("mine", Self::Mine),
    ];
}

/// A field's value, in UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// Valid JSON on one line, as it was written.
    Json(&'a [u8]),
    /// From a format without types.
    Text(&'a [u8]),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        let (Self::Json(bytes) | Self::Text(bytes)) = self;
        bytes
    }

    /// The content of a JSON string, or anything else as it was written.
    pub fn text(self) -> Cow<'a, str> {
        match self.unescaped() {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => Cow::Owned(without_surrogates(&bytes)),
        }
    }

    /// [`Self::text`] with nothing lost: half a surrogate pair, as in `"\ud83d"`, becomes its three bytes.
    pub fn unescaped(self) -> Cow<'a, [u8]> {
        match self {
            Self::Json([b'"', plain @ .., b'"']) if !plain.contains(&b'\\') => Cow::Borrowed(plain),
            Self::Json(quoted @ [b'"', ..]) if let Ok(bytes) = unescape(quoted) => {
                Cow::Owned(bytes)
            }
            _ => Cow::Borrowed(self.bytes()),
        }
    }
}

/// serde_json accepts half a surrogate pair only when it is asked for bytes.
fn unescape(quoted: &[u8]) -> serde_json::Result<Vec<u8>> {
    serde_json::from_slice(quoted).map(serde_bytes::ByteBuf::into_vec)
}

/// Puts one U+FFFD for each half of a surrogate pair, where the standard library would put three.
fn without_surrogates(bytes: &[u8]) -> String {
    const SURROGATE_LEAD: u8 = 0xed;
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if chunk.invalid().starts_with(&[SURROGATE_LEAD]) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
    }
    text
}

/// A reader fills one of these again for each record, borrowing from its chunk.
#[derive(Debug)]
pub struct Record<'a> {
    pub line: u64,
    values: [Value<'a>; Key::Expected as usize + 1],
    /// A bit for each key that has a value, so that clearing is one store.
    present: u16,
    pub has_board: bool,
    /// The board in the spelling that the library reads.
    pub rows: Vec<&'a [u8]>,
    /// The fields that `--keep` asks for, with their names.
    pub kept: Vec<(&'a str, Value<'a>)>,
    /// Why the record could not be read.
    pub fault: Option<Error>,
}

impl Default for Record<'_> {
    fn default() -> Self {
        let values = [Value::Text(b""); _];
        Self {
            line: 0,
            values,
            present: 0,
            has_board: false,
            rows: Vec::new(),
            kept: Vec::new(),
            fault: None,
        }
    }
}

impl<'a> Record<'a> {
    #[inline(always)]
    pub fn clear(&mut self, line: u64) {
        (self.line, self.present, self.has_board) = (line, 0, false);
        self.rows.clear();
        self.kept.clear();
        if self.fault.is_some() {
            self.fault = None;
        }
    }

    #[inline(always)]
    pub fn set(&mut self, key: Key, value: Value<'a>) {
        self.values[key as usize] = value;
        self.present |= 1 << key as u16;
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Value<'a>> {
        (self.present & 1 << key as u16 != 0).then(|| self.values[key as usize])
    }

    /// Like [`Self::get`], with `null` as good as absent.
    #[inline(always)]
    pub fn given(&self, key: Key) -> Option<Value<'a>> {
        self.get(key)
            .filter(|value| !matches!(value, Value::Json(b"null")))
    }

    /// Keeps the first fault, which is the nearest to the cause.
    pub fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }
}
