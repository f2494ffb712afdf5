//! Every shape of board to the rows that the rules read.

mod array;
mod drawing;
mod typed;
mod value;

pub use drawing::{has_bars, is_rule};
