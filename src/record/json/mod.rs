//! Reads JSON without changing how its values were written.

mod items;
mod nesting;
pub mod parts;
pub mod python;
pub mod scan;

pub use items::Items;
pub use nesting::Nesting;
