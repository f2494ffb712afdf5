//! Whether an answer is right, in whichever form it comes.

mod cells;
mod comparer;
mod correct;
mod extras;
mod form;
mod key;
mod labels;
mod object;
mod options;
mod repeats;
mod rows;
mod rules;
mod table;
mod words;

pub use comparer::Comparer;
pub use extras::{extra_keys, with_every_extra, with_key};
pub use form::{is_blank, parse_json};
pub use options::{CompareOptions, Messages, Strictness};
pub use table::AnswerTable;
