//! Whether an answer is right, in whichever form it comes.

mod cells;
mod claims;
mod compare;
mod comparer;
mod correct;
mod extras;
mod finding;
mod form;
#[cfg(feature = "cli")]
mod model;
mod options;
#[cfg(feature = "cli")]
mod question;
mod rows;
mod rules;
mod ruling;
mod signature;
#[cfg(feature = "cli")]
mod table;
mod words;

pub use comparer::Comparer;
pub use extras::{extra_keys, with_every_extra};
pub use finding::reading_fault;
pub use options::CompareOptions;
#[cfg(feature = "cli")]
pub use {
    extras::job_for_answers,
    finding::{Finding, Judgement, Mismatch, Verdict},
    form::{is_blank, parse_json},
    model::ModelAnswer,
    options::{Extractor, Messages, Strictness},
    question::Question,
    signature::{CellMap, Shape, Signature},
    table::AnswerTable,
};
