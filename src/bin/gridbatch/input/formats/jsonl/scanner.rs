//! The fast path for JSON Lines.
//!
//! The text between the values of a line, such as `,"board":`, is nearly always that of the line
//! before. So it is parsed once, and after that compared as one wide word. The scanner may decline
//! a line, but never reads one differently from serde_json.

use crate::input::Context;
use crate::input::fast::json::{self, STRING_STOPS, after, plain_string, spaces};
use crate::input::fast::stencil::Stencil;
use crate::model::{Game, Key, Record, Value};

pub struct Scanner<'a> {
    context: Context<'a>,
    /// The text before each value of the last line, and then the text after the last value.
    gaps: Vec<Gap<'a>>,
    stencil: Stencil,
}

struct Gap<'a> {
    text: &'a [u8],
    /// The first 16 bytes of the text, and a mask that covers them.
    word: u128,
    mask: u128,
    next: Next,
    kept: Option<&'a str>,
}

/// What follows a gap.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Next {
    Value(Option<Key>),
    Board,
    Line,
}

impl<'a> Scanner<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self {
            context,
            gaps: Vec::new(),
            stencil: Stencil::default(),
        }
    }

    /// Reads the line at `at` into a cleared record, and gives the start of the next line.
    #[inline(always)]
    pub fn scan(
        &mut self,
        bytes: &'a [u8],
        mut at: usize,
        record: &mut Record<'a>,
    ) -> Option<usize> {
        let mut index = 0;
        loop {
            let gap = match self.gaps.get(index) {
                Some(gap) if gap.is_at(&bytes[at..]) => gap,
                _ => {
                    self.learn(index, bytes, at)?;
                    continue;
                }
            };
            at += gap.text.len();
            let rest = &bytes[at..];
            let length = match gap.next {
                Next::Line => return Some(at),
                Next::Value(_) => json::value(rest, 0),
                Next::Board => match self.stencil.lay(rest, STRING_STOPS, &mut record.rows) {
                    None => read_board(rest, &mut self.stencil, self.context, record),
                    length => {
                        record.has_board = true;
                        length
                    }
                },
            };
            let Some(length) = length else {
                // The gap may have matched only the start of this line's.
                self.gaps.truncate(index);
                return None;
            };
            let value = Value::Json(&rest[..length]);
            match gap.next {
                Next::Value(Some(key)) => record.set(key, value),
                Next::Board => record.set(Key::Board, value),
                _ => {}
            }
            if let Some(name) = gap.kept {
                record.kept.push((name, value));
            }
            (at, index) = (at + length, index + 1);
        }
    }

    /// Parses the gap at `at`, which replaces the one at `index` and those after it.
    #[cold]
    fn learn(&mut self, index: usize, bytes: &'a [u8], at: usize) -> Option<()> {
        self.gaps.truncate(index);
        let game = self.context.reading.game;
        let is_bare = self.gaps.first().is_some_and(|first| first.text.is_empty());
        let (end, next, kept) = if let Some(key) =
            after(bytes, at, if index == 0 { b'{' } else { b',' }).filter(|_| !is_bare)
        {
            let key_end = plain_string(bytes, key)?;
            let role = self
                .context
                .reading
                .names
                .exact(str::from_utf8(&bytes[key + 1..key_end - 1]).ok()?);
            let next = match role.keys[..] {
                [] => Next::Value(None),
                [Key::Board] => Next::Board,
                [key] => Next::Value(Some(key)),
                _ => return None,
            };
            let is_repeated = self.gaps.iter().any(|gap| gap.next == next);
            (
                after(bytes, key_end, b':')?,
                if is_repeated { Next::Value(None) } else { next },
                role.kept,
            )
        } else if index > 0 {
            let end = if is_bare {
                spaces(bytes, at)
            } else {
                after(bytes, at, b'}')?
            };
            let end = end + usize::from(bytes[end] == b'\r');
            ((bytes[end] == b'\n').then_some(end + 1)?, Next::Line, None)
        } else if starts_a_bare_board(bytes[at]) && game != Game::Minefield {
            (
                at,
                Next::Board,
                self.context.reading.names.exact(game.board_key()).kept,
            )
        } else {
            return None;
        };
        // Objects with very many keys would make the search for a repeated one slow.
        (index < MAX_KEYS).then(|| self.gaps.push(Gap::new(&bytes[at..end], next, kept)))
    }
}

/// Reads the board at the start of `bytes`, and gives its length.
#[inline(never)]
fn read_board<'a>(
    bytes: &'a [u8],
    stencil: &mut Stencil,
    context: Context<'a>,
    record: &mut Record<'a>,
) -> Option<usize> {
    if bytes[0] == b'['
        && let Some(length) = json::rows(bytes, 0, &mut record.rows)
        && context.are_rows(&record.rows)
    {
        stencil.offer(&bytes[..length], &record.rows);
        record.has_board = true;
        return Some(length);
    }
    // A line of bare boards has an empty gap before it, which an object would match too.
    let length = starts_a_bare_board(bytes[0]).then(|| json::value(bytes, 0))??;
    context.read_board(Value::Json(&bytes[..length]), record);
    Some(length)
}

const MAX_KEYS: usize = 256;

fn starts_a_bare_board(byte: u8) -> bool {
    matches!(byte, b'[' | b'"')
}

impl<'a> Gap<'a> {
    fn new(text: &'a [u8], next: Next, kept: Option<&'a str>) -> Self {
        let (mut word, mut mask, length) = ([0; 16], [0; 16], text.len().min(16));
        word[..length].copy_from_slice(&text[..length]);
        mask[..length].fill(0xff);
        Self {
            text,
            word: u128::from_ne_bytes(word),
            mask: u128::from_ne_bytes(mask),
            next,
            kept,
        }
    }

    #[inline(always)]
    fn is_at(&self, bytes: &[u8]) -> bool {
        let Some(&word) = bytes.first_chunk() else {
            return false;
        };
        u128::from_ne_bytes(word) & self.mask == self.word
            && (self.text.len() <= 16 || bytes.starts_with(self.text))
    }
}
