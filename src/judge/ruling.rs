//! When an answer passes: all of its claims are right, and together they say enough.

use serde_json::Value as Json;

use super::claims::{Claim, ERROR, WORD, values_in};
use super::correct::Correct;
use super::finding::Judgement;
use super::form::{says_nothing, text_of};
use super::rules::{AnswerRules, incomplete};
use crate::games::KeyRole;
use crate::record::{Notation, notation};

/// The names under which an answer may give an error. The last two are the columns of `--to csv`.
const ERROR_NAMES: [&str; 3] = [ERROR, "error_code", "error_message"];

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

    pub fn judge(&self, claims: &[Claim<'_>], correct: &Correct) -> Judgement {
        if claims.is_empty() {
            let keys = self.keys.join(", ");
            let detail = format!("the answer has no error, and none of the keys {keys}");
            return Some(self.unreadable("an answer without a known key", detail));
        }
        let is_failure = correct.word.is_failure();
        // The keys that the answer has shown to be right, each with whether it did so in full.
        let mut shown = Vec::new();
        for &claim in claims {
            let is_full = match self.compare(claim, correct) {
                Ok(_) if claim.value.is_null() => continue,
                Ok(is_full) => is_full,
                Err(finding) => return Some(finding),
            };
            shown.push((claim.key, is_full));
            if claim.key == WORD
                || self.has_role(claim.key, KeyRole::Word) && correct.has(claim.key)
            {
                shown.push((if is_failure { ERROR } else { "state" }, is_full));
            }
        }

        // Without its main key, an answer would pass although that was never looked at.
        let main = if is_failure {
            Some(ERROR)
        } else {
            self.compared
        };
        let is_unseen = |key: &&str| correct.has(key) && shown.iter().all(|(seen, _)| seen != key);
        if let Some(key) = main.filter(is_unseen) {
            return Some(correct.missing(key));
        }
        if self.may_be_incomplete(claims[0], is_failure) {
            return None;
        }
        let mut needed = self.keys.clone();
        needed.retain(|key| main.is_none() && self.has_role(key, KeyRole::Needed));
        needed.extend(main);
        // A bare value is that of the one key which the user wants compared.
        if !(claims[0].is_bare && claims[0].is_compared) {
            needed.extend(&self.options.asked_keys);
        }
        needed.retain(|&key| correct.has(key) && !shown.contains(&(key, true)));
        needed.retain(|key| !self.has_role(key, KeyRole::Restated));
        (!needed.is_empty()).then(|| incomplete(&format!("the exact {}", needed.join(", "))))
    }

    /// A data set or a course says as much as it likes. But a bare `legal` would be right for every
    /// board that is asked, so it counts in a course only through a label.
    fn may_be_incomplete(&self, claim: Claim<'_>, is_failure: bool) -> bool {
        let is_label = || self.labels.get(&text_of(claim.value)).is_some();
        self.options.are_answers_in_records
            || self.options.is_lenient
            || self.options.signature.is_some() && (is_failure || !claim.is_bare || is_label())
    }
}
