//! Ways into JSON that leave its values as they were written.

mod items;
mod nesting;
pub mod parts;
pub mod python;
pub mod scan;

pub use items::Items;
pub use nesting::Nesting;
