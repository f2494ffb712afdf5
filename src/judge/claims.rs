//! Every form of answer as claims, each a key of the result and a value for it.

use serde_json::{Map, Value as Json};

use super::correct::Correct;
use super::form::{says_nothing, text_of};
use super::rules::AnswerRules;
use crate::games::KeyRole;
use crate::record::{Notation, notation};

/// The key of a claim on the result's word, such as `draw` or `invalid`.
pub const WORD: &str = "word";
pub const ERROR: &str = "error";
/// The names under which an answer may give an error. The last two are the columns of `--to csv`.
const ERROR_NAMES: [&str; 3] = [ERROR, "error_code", "error_message"];

#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub key: &'static str,
    pub value: &'a Json,
    /// The value is the whole answer, and no member of an object.
    pub is_bare: bool,
    /// The value is the one that `--compare` asks for, so it may be one cell of several.
    pub is_compared: bool,
}

impl AnswerRules {
    /// An answer that says nothing that `check` knows has no claims.
    pub(super) fn claims<'a>(&self, answer: &'a Json, correct: &Correct) -> Vec<Claim<'a>> {
        let claim = |key, value, is_bare| Claim {
            key,
            value,
            is_bare,
            is_compared: self
                .compared
                .is_some_and(|compared| is_bare || compared == key),
        };
        let bare_key = || self.key_of_bare(answer, correct);
        let Json::Object(members) = answer else {
            return vec![claim(bare_key(), answer, true)];
        };
        let errors = ERROR_NAMES.iter().map(|&name| (name, ERROR));
        let mut claims = Vec::new();
        for (name, key) in errors.chain(self.keys.iter().map(|&key| (key, key))) {
            claims.extend(values_in(members, name).map(|value| claim(key, value, false)));
        }
        // A program prints `"error": null` beside whatever it has to say.
        let is_filler = |claim: &Claim<'_>| match claim.key {
            ERROR => says_nothing(claim.value) && !claim.is_compared,
            key => self.has_role(key, KeyRole::Restated),
        };
        // An error and a cell are values that can be objects themselves.
        let is_a_value = |key| key == ERROR || self.holds_cells(key, correct) && bare_key() == key;
        match claims.iter().all(is_filler) {
            false => claims,
            true if self.compared.is_some_and(is_a_value) => vec![claim(bare_key(), answer, true)],
            true => Vec::new(),
        }
    }

    fn key_of_bare(&self, value: &Json, correct: &Correct) -> &'static str {
        let text = text_of(value);
        let is_picture = |key: &&str| {
            let empty_cell = correct.rows(key).map(|rows| rows.empty_cell);
            let is_word =
                self.vocabulary.has_in_any_case(&text) || self.labels.get(&text).is_some();
            !is_word && self.row_rules.can_be_rows(&text, empty_cell)
        };
        match self.compared {
            _ if correct.word.is_failure() && says_nothing(value) => ERROR,
            Some(_) if correct.word.is_failure() => ERROR,
            Some(key) => key,
            None => self.picture_key.filter(is_picture).unwrap_or(WORD),
        }
    }

    /// An object may be a saved result, whose cells are pairs from 0 whatever the records have.
    pub(super) fn notation_of(&self, claim: Claim<'_>) -> Notation {
        let is_one_pair = |text: &str| text.contains(',') && notation::parse_pair(text).is_some();
        match self.notation {
            Notation::Pair1 if claim.is_compared => Notation::Pair1,
            Notation::Pair1 => Notation::Pair,
            _ if !claim.is_bare && claim.value.as_str().is_some_and(is_one_pair) => Notation::Pair,
            notation => notation,
        }
    }
}

/// The values of a key in each of its spellings, so that none hides another.
pub fn values_in<'o>(members: &'o Map<String, Json>, key: &str) -> impl Iterator<Item = &'o Json> {
    let is_it = move |(name, _): &(&String, _)| name.eq_ignore_ascii_case(key);
    members.iter().filter(is_it).map(|(_, value)| value)
}
