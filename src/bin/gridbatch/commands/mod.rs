//! What each command does, with its options. Only `play` knows which game it is for.

pub mod bulk;
pub mod check;
pub mod generate;
pub mod grade;
pub mod manual;
pub mod play;

mod options;
mod results;
mod status;

pub use status::Status;
