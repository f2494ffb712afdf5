//! Encodes reports as bytes, in each output format.

pub mod csv;
pub mod json;
pub mod pieces;
pub mod text;

mod encoder;
mod format;
mod memo;
mod options;
mod page;
mod picture;
#[cfg(feature = "cli")]
mod summary;

pub use encoder::{Encoder, Shortcut};
pub use options::{EncodeOptions, Head, OutputFormat};
#[cfg(feature = "cli")]
pub use summary::Summary;
