//! What `check` needs to know of a game.

use std::ops::Range;

#[cfg(feature = "cli")]
use {
    super::convention::Convention,
    serde_json::{Value as Json, json},
};

use super::job::Job;
use crate::record::{Palette, Record};
use crate::rules::{ErrorKind, Position, Size};

pub trait Judge: Job {
    /// What reports call the game.
    const NAME: &str;
    /// The extras whose keys an answer can be compared on.
    const EXTRAS: &[Self::Extra];
    /// The keys that `check` treats in a special way. Any other value must simply be equal.
    const KEYS: &[(&str, KeyRole)];
    /// Other names for words, each with the word's own.
    const ALIASES: &[(&str, &str)] = &[];
    /// The ways to shrink a failing case, in the order in which they are tried.
    const REDUCTIONS: &[Reduction<Self::Subject>];
    /// What `--call` calls.
    #[cfg(feature = "cli")]
    const FUNCTION: Function<Self>;
    /// How programming contests set the game, if they do.
    const CONTEST: Option<ContestForm> = None;

    /// The board or script that a report is about. Even a malformed one may be fit to draw and shrink.
    fn subject(report: &Self::Report<'_>, record: &Record<'_>) -> Option<Self::Subject>;

    /// The subject as lines for people.
    fn draw(subject: &Self::Subject, palette: Palette) -> Vec<String>;

    fn context(_: &Self::Report<'_>) -> Context {
        Context::default()
    }

    /// What it is called when a picture has one cell in place of another. An empty cell is `.`.
    fn name_wrong_cell(_given: char, _correct: char) -> &'static str {
        "a wrong cell"
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyRole {
    /// A program's answer must have the key.
    Needed,
    /// The key names the result, as a word does, and so stands for `state`.
    Word,
    /// The cells of the key are moves, so they can be illegal.
    Moves,
    /// `--with` gives one choice among several, so only `--compare` can check the key.
    Choice,
    /// The key tells how the game went. A program gets only the last board, so it cannot know.
    History,
    /// The key only repeats the record, so an answer need not have it and must have another.
    Restated,
    /// The value is lists of cells, in any order.
    Unordered,
    /// Numbers may be rounded to three decimals.
    Approximate,
}

/// How a contest's input says where its boards end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ContestForm {
    /// The number of boards comes first, and empty lines stand between them.
    Counted,
    /// Each board follows its size, and the size `0 0` ends the input.
    Sized,
}

/// What answers are judged by, besides the keys of the result.
#[derive(Default)]
pub struct Context {
    /// The size of the board, which cell numbers depend on.
    pub size: Size,
    /// The cells that a move may go to, in reading order.
    pub free_cells: Vec<Position>,
    /// A second rule that the record breaks, besides the one of its error.
    pub other_error: Option<ErrorKind>,
    /// Words that are also right for keys that the result lacks.
    pub implied: Vec<(&'static str, &'static str)>,
}

/// One kind of part that can be taken out of a subject.
pub struct Reduction<S> {
    /// How many such parts a subject has.
    pub count: fn(&S) -> usize,
    /// The subject without some of them, if that is a subject.
    pub remove: fn(&S, Range<usize>) -> Option<S>,
}

#[cfg(feature = "cli")]
pub struct Function<J: Job> {
    /// The function's names in the different wordings of the exercise. Messages use the first.
    pub names: &'static [&'static str],
    pub conventions: fn(&[String]) -> Vec<Convention>,
    /// The name of the adapter's way to call the function. Not every language has each.
    pub call: &'static str,
    /// For a function that takes a minefield as lists or as an array: cases that show which form it
    /// works on.
    pub field_trials: Option<fn() -> Vec<J::Subject>>,
    /// What the adapter is sent for a record, if the function can be called on that.
    pub arguments: fn(record: Json, correct: &J::Report<'_>) -> Option<Json>,
    /// The key of the result that the function returns, if it does not return the result itself.
    pub compared: Option<&'static str>,
    /// A description of what the function must return.
    pub returns: &'static str,
    /// Turns a returned value into an answer. `None` if the value has the wrong type.
    pub answer: fn(returned: &str, correct: &J::Report<'_>) -> Option<Json>,
}

/// The call of a function that gets a board as its first argument, and returns the answer.
#[cfg(feature = "cli")]
pub const PLAIN_CALL: &str = "plain";

/// The arguments of a function that gets a list of strings.
#[cfg(feature = "cli")]
pub fn call_with_rows(rows: &Json) -> Option<Json> {
    let is_rows = rows.as_array()?.iter().all(Json::is_string);
    is_rows.then(|| json!({"call": PLAIN_CALL, "arguments": [rows]}))
}
