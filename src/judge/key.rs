//! `--compare KEY`: answers that are the value of one key of the result.

use std::sync::Arc;

use serde_json::Value as Json;

use super::cells::Cells;
use super::correct::Correct;
use super::finding::Finding;
use super::form::{parse_list, read_number};
use super::object::is_nothing;
use super::options::CompareOptions;
use super::words::{Labels, Vocabulary};
use crate::record::{Notation, Value, clipped, excerpt};
use crate::rules::Position;

pub struct ComparedKey {
    pub key: String,
    labels: Labels<Vec<String>>,
    notation: Notation,
}

impl ComparedKey {
    pub fn new(key: &str, notation: Notation, options: &CompareOptions) -> anyhow::Result<Self> {
        Ok(Self {
            key: key.into(),
            labels: Labels::parse(&options.labels, |values| {
                Ok(values.into_iter().map(String::from).collect())
            })?,
            notation,
        })
    }

    /// What an answer may stand for: itself, unless it is a label.
    pub fn readings<'t>(&'t self, text: &'t str) -> Vec<&'t str> {
        match self.labels.get(text) {
            Some(values) => values.iter().map(String::as_str).collect(),
            None => vec![text],
        }
    }

    /// The cells of an answer, if the key is one for cells.
    pub fn read_cells(&self, text: &str, correct: &Correct) -> Option<Cells> {
        let holds_cells = correct.cells(&self.key).is_some() || correct.free_cells.is_some();
        Cells::read(text.trim(), self.notation, correct.size).filter(|_| holds_cells)
    }

    /// The mend, if a wrong answer is not even the kind of thing that the key holds.
    pub fn why_unknown(
        &self,
        text: &str,
        correct: &Correct,
        vocabulary: &Vocabulary,
    ) -> Option<String> {
        let key = &self.key;
        let text = text.trim();
        let is_word = |text: &str| vocabulary.has_in_any_case(text);
        if is_nothing(text) || is_word(text) || parse_list(text).is_some() {
            return None;
        }
        let given = excerpt(text);
        if correct.cells(key).is_some() && self.read_cells(text, correct).is_none() {
            let wanted = self.notation.describe(correct.size);
            return Some(format!("{given} is not {wanted}{}", Notation::HINT));
        }
        let is_unknown = match correct.value(key) {
            Json::Null => correct.implied(key).is_some(),
            Json::String(word) => is_word(&word),
            Json::Bool(_) => text.to_lowercase().parse::<bool>().is_err(),
            Json::Number(_) => read_number(text).is_none(),
            _ => false,
        };
        is_unknown.then(|| {
            format!("{given} is not a value of {key} that check knows; --labels LABEL=VALUE translates it")
        })
    }

    pub fn wrong(&self, text: &str, correct: &Correct) -> Arc<Finding> {
        let key = &self.key;
        let cells = self.read_cells(text, correct);
        let mut given = excerpt(text.trim());
        if let Some(Cells {
            cells,
            is_list: false,
        }) = &cells
            && self.notation != Notation::Pair
        {
            given += &format!(", which is [{},{}]", cells[0][0], cells[0][1]);
        }
        let hint = self
            .notation
            .hint_for(Value::Text(text.trim().as_bytes()), correct.size);
        if let Some(cause) = cells.and_then(|cells| why_illegal(&cells, correct, &hint)) {
            return Finding::wrong(
                "an illegal move",
                format!("the answer is {given}, and {cause}"),
            );
        }
        let value = match (correct.value(key), correct.implied(key)) {
            (Json::Null, Some(implied)) => format!("{key} is {implied}"),
            (Json::Null, None) => format!("the result has no {key}"),
            (Json::String(word), _) => format!("{key} is {word}"),
            (value, _) => format!("{key} is {}", clipped(&value.to_string())),
        };
        Finding::wrong(
            format!("a wrong {key} where the result is {}", correct.word.name()),
            format!("the answer is {given}, but {value}"),
        )
    }
}

fn why_illegal(moves: &Cells, correct: &Correct, hint: &str) -> Option<String> {
    let free = correct.free_cells.as_ref()?;
    let is_illegal = |at: &Position| free.binary_search(at).is_err();
    let at = moves.positions().find(is_illegal)?;
    Some(if correct.size.contains(at) {
        format!("a move to {at} is illegal, since that cell is not free")
    } else {
        format!("a move off the {} board is illegal{hint}", correct.size)
    })
}
