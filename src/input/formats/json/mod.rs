//! `json`: values in any layout, lists of objects, and Exercism's canonical data.
//!
//! A list is cut between its items, so it is read as a stream and in parallel.

mod ends;
mod exercism;
mod fields;
mod layout;
mod object;
mod reader;

pub use ends::{Ends, goes_on_as_a_list, opens_a_list};
pub use exercism::list_of_cases;
pub use fields::read_value;
pub use layout::layout;
pub use object::ObjectReader;
pub use reader::Reader;
