//! Reports to bytes, and bytes to their destination.

pub mod csv;
pub mod json;
pub mod pieces;
pub mod text;

mod encoder;
mod head;
mod memo;
mod options;
mod page;
mod picture;
mod summary;

pub use encoder::Encoder;
pub use head::Head;
pub use options::{EncodeOptions, OutputFormat};
pub use summary::summary;
