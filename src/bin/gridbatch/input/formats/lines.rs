//! `lines`: a board on each line. Also what the other line-based formats skip.

use super::Reader;
use crate::input::cursor::{Cursor, line_at, without_end};
use crate::input::fast::template::Variables;
use crate::input::{Context, Reading};
use crate::model::{Game, Key, Record, Value};

pub struct Records<'a>(pub Cursor<'a>);

impl<'a> Reader<'a> for Records<'a> {
    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.0
    }

    fn variables(&self, _: &'a [u8], _: &Record<'a>) -> Option<Variables<'a>> {
        Some(Variables {
            values: Vec::new(),
            spaces_always_count: true,
        })
    }

    fn next(&mut self, record: &mut Record<'a>) -> bool {
        let (context, cursor) = (self.0.context, &mut self.0);
        while !cursor.is_done() {
            record.clear(cursor.line);
            let line = without_mark(cursor.take_line());
            let is_empty_board = matches!(context.reading.game, Game::Tictactoe(size)
                if line.len() == size.cells() && line.iter().all(|&byte| byte == b' '));
            if is_skipped(line, context.reading)
                && !is_empty_board
                && cursor.check_size(line).is_ok()
            {
                continue;
            }
            match cursor.check(line) {
                Ok(()) => context.read_bare(Value::Text(line), record),
                Err(error) => record.fail(error),
            }
            return true;
        }
        false
    }
}

impl<'a> Context<'a> {
    /// Reads a record that is one value without a name: a board, or the moves of a script.
    pub(super) fn read_bare(self, value: Value<'a>, record: &mut Record<'a>) {
        let game = self.reading.game;
        let (name, key) = if game == Game::Minefield {
            ("moves", Key::Moves)
        } else {
            (game.board_key(), Key::Board)
        };
        record.set(key, value);
        record.kept.extend(
            self.reading
                .names
                .exact(name)
                .kept
                .map(|name| (name, value)),
        );
        if key == Key::Board {
            self.read_board(value, record);
        }
    }
}

/// The lines of `bytes`, without their ends.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let line;
        (line, at) = (at < bytes.len()).then(|| line_at(bytes, at))?;
        Some(line)
    })
}

/// The bytes in the blank lines and comments at the start.
pub fn skipped_length(bytes: &[u8], reading: &Reading) -> usize {
    bytes
        .split_inclusive(|&byte| byte == b'\n')
        .take_while(|line| is_skipped(without_end(line), reading))
        .map(<[u8]>::len)
        .sum()
}

/// Whether a line is blank or a comment.
pub fn is_skipped(line: &[u8], reading: &Reading) -> bool {
    line.trim_ascii().is_empty() || is_comment(line, reading)
}

pub fn is_comment(line: &[u8], reading: &Reading) -> bool {
    // A lone `#` is a comment that an editor has trimmed, unless it can be a row of a garden.
    (line.starts_with(b"# ") || line == b"#" && reading.game != Game::Garden)
        && reading.symbols.cell("#").is_none()
}

/// Joining files with `cat` leaves their byte order marks at the starts of lines.
pub fn without_mark(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)
}
