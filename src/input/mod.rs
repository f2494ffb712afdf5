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
pub use chunk::{Chunk, Origin};
pub use chunk_reader::ChunkReader;
pub use decode::{Bytes, decode};
pub use names::Keep;
use options::SLACK;
pub use options::{FastPathMode, InputFormat, Notice, ReadOptions};
use parser::Parser;
use preamble::Top;
pub use record_reader::RecordSink;
use record_reader::{Boundary, Extent, RecordLayout, RecordReader, RowCells, Variable};
pub use source::{Input, Inputs};
pub use symbols::Symbols;
