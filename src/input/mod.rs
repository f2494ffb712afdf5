//! Cuts any bytes into chunks of whole records, which is serial, and reads the chunks in parallel.

mod binary;
mod board;
mod buffer;
mod cells;
mod chunk;
mod chunk_reader;
mod cursor;
mod cutter;
mod decode;
mod fast;
mod formats;
mod lines;
mod moves;
mod names;
mod options;
mod parser;
mod preamble;
mod record_reader;
mod source;
mod symbols;
#[cfg(feature = "python")]
mod value;

pub use cells::{CellTable, SYMBOLS_HINT};
use cells::{invalid, width};
pub use chunk::{Chunk, Origin};
pub use chunk_reader::ChunkReader;
use cursor::{Cursor, check_utf8, too_large};
pub use decode::Bytes;
use moves::{ends_the_game, may_name_its_player, not_a_move, parse_move};
#[cfg(feature = "python")]
pub use names::Names;
pub use names::{Keep, same_name};
use names::{NameSet, Named, Spelling, role_of};
use options::SLACK;
pub use options::{FastPathMode, InputFormat, Notice, ReadOptions};
use parser::Parser;
use preamble::Top;
pub use record_reader::RecordSink;
use record_reader::{Boundary, Extent, RecordLayout, RecordReader, RowCells, Variable};
pub use source::{Input, Inputs};
pub use symbols::Symbols;
#[cfg(feature = "python")]
pub use value::with_record;
#[cfg(feature = "cli")]
pub use {decode::decode, formats::DELIMITERS, lines::BYTE_ORDER_MARK};
