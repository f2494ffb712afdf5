//! What travels between the stages: records in, reports out. It imports none of them.

pub mod grids;
pub mod notation;
mod record;
mod report;
mod series;
mod subject;
mod word;

pub use record::{Game, Key, Record, Value};
pub use report::{Counts, Datum, Fields, Report, Trace};
pub use series::{Brief, Form, Series};
pub use subject::{Script, Sketch, Subject};
pub use word::{Tally, Word, Words};
