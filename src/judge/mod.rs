//! Whether an answer is right, in whichever form it comes.

mod cells;
mod claims;
mod compare;
mod comparer;
mod correct;
mod extras;
mod finding;
mod form;
mod model;
mod options;
mod question;
mod rows;
mod rules;
mod signature;
mod table;
mod words;

pub use comparer::Comparer;
pub use extras::{extra_keys, with_every_extra, with_key};
pub use finding::{Finding, Judgement, Mismatch, Verdict, reading_fault};
pub use form::{is_blank, parse_json};
pub use model::ModelAnswer;
pub use options::{CompareOptions, Extractor, Messages, Strictness};
pub use question::Question;
pub use signature::{CellMap, Shape, Signature};
pub use table::AnswerTable;
