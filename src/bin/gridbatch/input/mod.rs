//! Files to chunks of whole records (serial), and chunks to records (parallel).

mod board;
mod buffer;
mod chunk;
mod cursor;
mod cutter;
mod fast;
mod formats;
mod line_ending;
mod names;
mod open;
mod preamble;
mod source;
mod symbols;

use bumpalo::Bump;

pub use chunk::{Chunk, Taker};
pub use formats::{FormatName, parts};
pub use names::{Keep, Names};
pub use open::{open, total_size};
pub use source::Files;
pub use symbols::Symbols;

use crate::model::{Game, Record};

/// How records are to be read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub game: Game,
    pub names: Names,
    pub symbols: Symbols,
    pub from: Option<FormatName>,
    pub delimiter: Option<u8>,
    /// The most bytes in a record.
    pub limit: usize,
    /// The bytes that one read asks for.
    pub read_size: usize,
}

/// Large enough to make the serial step rare, and small enough for a chunk and its results to stay
/// in a core's cache. A board's result is several times as long as the board.
pub fn read_size(game: Game) -> usize {
    if let Game::Tictactoe(_) = game {
        128 << 10
    } else {
        256 << 10
    }
}

impl Reading {
    /// For records that gridbatch wrote itself.
    pub fn plain(game: Game) -> Self {
        let (names, symbols) = (
            Names::new(game, None, None, None, Keep::Nothing),
            Symbols::default(),
        );
        Self {
            game,
            names,
            symbols,
            from: None,
            delimiter: None,
            limit: usize::MAX,
            read_size: read_size(game),
        }
    }

    /// Reads one JSON record.
    pub fn with_record<T>(&self, json: &[u8], take: impl FnOnce(&Record<'_>) -> T) -> T {
        let (arena, mut record) = (Bump::new(), Record::default());
        formats::read_json_line(
            json,
            &mut record,
            Context {
                reading: self,
                arena: &arena,
            },
        );
        take(&record)
    }
}

/// What every reader needs besides its bytes.
#[derive(Clone, Copy)]
struct Context<'a> {
    reading: &'a Reading,
    /// Holds the text that a record cannot borrow from its chunk, such as an unescaped string.
    arena: &'a Bump,
}
