//! Files to chunks of whole records (serial), and chunks to records (parallel).

pub mod binary;

mod board;
mod buffer;
mod cells;
mod chunk;
mod chunk_reader;
mod context;
mod cursor;
mod cutter;
mod fast;
mod fields;
mod formats;
mod layout;
mod line_ending;
mod lines;
mod moves;
mod names;
mod open;
mod options;
mod origin;
mod preamble;
mod record_reader;
mod source;
mod symbols;

pub use cells::{CellTable, SYMBOLS_HINT};
pub use chunk::Chunk;
pub use chunk_reader::ChunkReader;
pub use names::{Keep, Names};
pub use open::{open, total_size};
pub use options::{FastPathMode, FormatName, ReadOptions};
pub use origin::Origin;
pub use record_reader::RecordSink;
pub use source::Files;
pub use symbols::Symbols;
