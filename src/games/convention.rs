//! What an exercise leaves open about the values that a function takes.

use serde::Serialize;
use serde_json::Value as Json;

use crate::phrases::Phrase;

/// The conventions to try for a function whose code holds these strings, the likeliest first.
pub type Conventions = Box<dyn Fn(&[String]) -> Vec<Convention> + Sync>;

/// One way to call a function. The default is the exercise's own.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Convention {
    /// A field is a numpy array, and not lists.
    pub is_array: bool,
    /// What a field has in its empty cells in place of 0.
    pub empty: Option<String>,
    /// The numbers of the mines are strings too, like the empty cells.
    pub has_text_mines: bool,
    /// What is passed for horizontal and for vertical.
    pub orientations: Option<[Json; 2]>,
    /// The orientations were read off the function's code, and are not the usual words.
    #[serde(skip)]
    pub has_own_words: bool,
}

impl Convention {
    /// Whether this is a guess from the function's strings. A wrong one can make it loop for ever.
    pub fn is_guess(&self) -> bool {
        self.empty.is_some() || self.has_own_words
    }

    pub fn notes(&self, function: &str) -> Vec<Phrase> {
        let mut ways = Vec::new();
        ways.extend(self.is_array.then_some(Phrase::AsArray));
        ways.extend(self.empty.clone().map(Phrase::WithEmptyCell));
        if let Some(words) = self.orientations.as_ref().filter(|_| self.has_own_words) {
            ways.push(Phrase::WithOrientations(
                words.each_ref().map(Json::to_string),
            ));
        }
        let note = |way| Phrase::Called {
            function: function.into(),
            way: Box::new(way),
        };
        ways.into_iter().map(note).collect()
    }
}
