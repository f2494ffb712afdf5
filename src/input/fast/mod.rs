//! The fast path, for every format.
//!
//! Files are written by programs, so most records are laid out exactly like the one before. A
//! record that the format's reader has read becomes a [template](template): its text, with gaps
//! where the reader says that it may vary. The records after it are matched against that, and one
//! that differs goes back to the reader. So the fast path knows the rules of no format, and
//! reports no fault.

mod cache;
mod cell_list;
mod driver;
mod holes;
mod moves;
mod pattern;
mod sample;
mod slot;
mod template;

pub use cache::BoardCache;
pub use driver::FastPath;
