//! The function that a game's exercise asks for.

use serde_json::{Value as Json, json};

use super::job::Job;

pub struct Function<J: Job> {
    pub name: &'static str,
    pub is_python_only: bool,
    /// If it takes a field, which may be lists or an array: cases that show which of them it works on.
    pub field_trials: Option<fn() -> Vec<J::Subject>>,
    /// What the adapter is sent for a record, if the function can be called on that.
    pub arguments: fn(record: Json, correct: &J::Report<'_>) -> Option<Json>,
    /// What it has to return, for people.
    pub returns: &'static str,
    /// What it returned, as an answer. `None` if that has the wrong type.
    pub answer: fn(returned: &str, correct: &J::Report<'_>) -> Option<Json>,
}

/// The arguments of a function that gets a list of strings.
pub fn call_with_rows(rows: &Json) -> Option<Json> {
    let is_rows = rows.as_array()?.iter().all(Json::is_string);
    is_rows.then(|| json!({"call": "rows", "rows": rows}))
}
