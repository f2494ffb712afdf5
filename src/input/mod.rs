//! Any bytes to chunks of whole records (serial), and chunks to records (parallel).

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
mod parser;

mod options;
mod preamble;
mod record_reader;
mod source;
mod symbols;

pub use binary::refuse_extension;
pub use cells::{CellTable, SYMBOLS_HINT};
use cells::{invalid, width};
pub use chunk::{Chunk, Origin};
pub use chunk_reader::ChunkReader;
use cursor::{Cursor, check_utf8, too_large};
pub use decode::{Bytes, decode};
use moves::{ends_the_game, not_a_move, parse_move};
pub use names::Keep;
use names::{Named, Spelling, role_of, same_name};
use options::SLACK;
pub use options::{FastPathMode, InputFormat, Notice, ReadOptions};
use parser::Parser;
use preamble::Top;
pub use record_reader::RecordSink;
use record_reader::{Boundary, Extent, RecordLayout, RecordReader, RowCells, Variable};
pub use source::{Input, Inputs};
pub use symbols::Symbols;
