//! Whether an answer is right, in whichever form it comes.

mod comparer;
mod correct;
mod form;
mod key;
mod labels;
mod options;
mod repeats;
mod rows;
mod rules;
mod words;

pub use comparer::Comparer;
pub use form::{is_blank, parse_json};
pub use key::with_key;
pub use options::{CompareOptions, Strictness};
