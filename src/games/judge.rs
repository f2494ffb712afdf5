//! What `check` needs to know of a game.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::job::Job;
use crate::record::{Palette, Record};
use crate::rules::{ErrorKind, Position, Size};

pub trait Judge: Job {
    /// What reports call the game.
    const NAME: &str;
    /// Those whose keys an answer can be compared on.
    const EXTRAS: &[Self::Extra];
    /// The keys of which an answer needs one from each group to be full.
    const FULL_ANSWER: &[&[&str]];
    /// Whether an outcome's word alone is a full answer.
    const WORD_IS_FULL: bool = false;
    /// Other names for words, each with the word's own.
    const ALIASES: &[(&str, &str)] = &[];
    /// The keys whose cells are moves.
    const MOVE_KEYS: &[&str] = &[];
    /// The keys that are a choice, which others may make as well in another way. Each comes with
    /// the key that such a choice can be compared with.
    const CHOSEN_KEYS: &[(&str, &str)] = &[];
    /// The keys that tell of the way to a subject. A program gets only the subject, and cannot give them.
    const HISTORY_KEYS: &[&str] = &[];
    /// The keys that only repeat the record, so that an answer needs none and must have another.
    const RESTATED_KEYS: &[&str] = &[];
    /// The ways to shrink a failing case, in the order in which they are tried.
    const REDUCTIONS: &[Reduction<Self::Subject>];
    /// What `--call` calls, if the game is an exercise.
    const FUNCTION: Option<Function<Self>> = None;

    /// The board or script that a report is about. Even a malformed one may be fit to draw and shrink.
    fn subject(report: &Self::Report<'_>, record: &Record<'_>) -> Option<Self::Subject>;

    /// The subject as lines for people.
    fn draw(subject: &Self::Subject, palette: Palette) -> Vec<String>;

    /// The size of a report's board, which cell numbers depend on.
    fn size(_: &Self::Report<'_>) -> Option<Size> {
        None
    }

    /// A second rule that a record breaks, besides the one of its error.
    fn other_error(_: &Self::Report<'_>) -> Option<ErrorKind> {
        None
    }

    /// The cells that a move may go to.
    fn free_cells(_: &Self::Report<'_>) -> Vec<Position> {
        Vec::new()
    }

    /// A word that is also right for a key that the report lacks.
    fn implied_value(_: &Self::Report<'_>, _key: &str) -> Option<&'static str> {
        None
    }

    /// Whether a value is right although it differs from the correct one.
    fn is_as_good(_key: &str, _given: &Json, _correct: &Json) -> bool {
        false
    }

    /// Whether the right answer in text is no text at all.
    fn has_empty_answer(_: &Self::Subject) -> bool {
        false
    }

    /// What it is called when a picture has one cell in place of another. An empty cell is `.`.
    fn name_wrong_cell(_given: char, _correct: char) -> &'static str {
        "a wrong cell"
    }
}

/// One kind of part that can be taken out of a subject.
pub struct Reduction<S> {
    /// How many such parts it has.
    pub count: fn(&S) -> usize,
    /// The subject without some of them, if that is a subject.
    pub remove: fn(&S, Range<usize>) -> Option<S>,
}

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
