//! Compares one claim with the correct result, by the type of the correct value.

use std::sync::Arc;

use serde_json::Value as Json;

use super::cells::{Cells, Share};
use super::claims::{Claim, ERROR, WORD, values_in};
use super::correct::Correct;
use super::finding::Finding;
use super::form::{parse_list, read_number, says_nothing, text_of};
use super::options::Messages;
use super::rules::{AnswerRules, incomplete};
use crate::games::KeyRole;
use crate::record::{Notation, Value, Word, excerpt};

/// For a right claim, whether it is right in full. `invalid` says less than the error's code.
type Comparison = Result<bool, Arc<Finding>>;

const UNKNOWN: &str = "an unknown answer";

impl AnswerRules {
    pub(super) fn compare(&self, claim: Claim<'_>, correct: &Correct) -> Comparison {
        let text = text_of(claim.value);
        let given = excerpt(text.trim());
        let is_a_word = self.compared.is_none() && [WORD, ERROR].contains(&claim.key);
        let meanings = self.labels.get(&text);
        let Some(meanings) = meanings.filter(|_| claim.is_compared || is_a_word) else {
            return self.compare_by_type(claim, &given, correct);
        };
        let compare_as = |meaning: &String| {
            let value = &meaning.as_str().into();
            self.compare_by_type(Claim { value, ..claim }, &given, correct)
        };
        match meanings {
            [only] => compare_as(only),
            _ if meanings.iter().any(|one| compare_as(one).is_ok()) => Ok(false),
            _ if is_a_word => Err(correct.wrong_word(&meanings.join(" or "), &given)),
            _ => Err(correct.wrong_value(claim, &given)),
        }
    }

    /// Compares a claim without its labels. `given` is the value as it was written, for a message.
    fn compare_by_type(&self, claim: Claim<'_>, given: &str, correct: &Correct) -> Comparison {
        let Claim { key, value, .. } = claim;
        let wrong = || correct.wrong_value(claim, given);
        let is_picture = Some(key) == self.picture_key && !value.is_null();
        // Pairs from 1 can look like the result and be other cells.
        let counts_from_1 =
            correct.cells(key).is_some() && self.notation_of(claim) == Notation::Pair1;
        match (key, correct.rows(key)) {
            (WORD | ERROR, _) if self.takes_other_message(value, correct) => Ok(true),
            (WORD, _) => self.compare_word(&text_of(value), given, correct),
            (ERROR, _) if says_nothing(value) && correct.has(key) => Err(correct.missing(key)),
            (ERROR, _) => self.names_error(value, correct.word).ok_or_else(wrong),
            (_, Some(rows)) if is_picture => self.row_rules.compare(value, rows).map(|()| true),
            _ if !counts_from_1 && correct.has_value(claim, self) => Ok(true),
            (_, Some(rows)) => match self.row_rules.compare(value, rows) {
                Err(_) if !claim.is_compared => Err(wrong()),
                outcome => outcome.map(|()| true),
            },
            _ if is_picture => Err(correct.wrong_word("rows", given)),
            _ if self.holds_cells(key, correct) => self.compare_cells(claim, given, correct),
            _ if self.is_of_another_type(claim, correct) => Err(self.unknown(format!(
                "{given} is not a value of {key} that check knows; --labels LABEL=VALUE translates it"
            ))),
            _ => Err(wrong()),
        }
    }

    fn compare_word(&self, text: &str, given: &str, correct: &Correct) -> Comparison {
        match self.vocabulary.meaning(text, self.options.strictness) {
            Some(meaning) if meaning.words.contains(correct.word) => Ok(meaning.is_full),
            Some(meaning) => Err(correct.wrong_word(&meaning.name, given)),
            None if self.vocabulary.has_in_any_case(text) => Err(Finding::wrong(
                "a word in the wrong letter case",
                format!("the answer is {given}, and letter case counts"),
            )),
            None => Err(self.unknown(format!(
                "{given} is not an answer that check knows; --labels LABEL=WORD translates it"
            ))),
        }
    }

    /// Whether this value of `error` is right in full, or `None` if it is wrong.
    fn names_error(&self, given: &Json, word: Word) -> Option<bool> {
        match given {
            _ if !word.is_failure() && says_nothing(given) => Some(true),
            Json::String(text) if word.is_failure() => {
                let meaning = self.vocabulary.meaning(text, self.options.strictness)?;
                meaning.words.contains(word).then_some(meaning.is_full)
            }
            Json::Object(parts) => {
                let parts = values_in(parts, "code").chain(values_in(parts, "message"));
                let parts = parts.filter(|part| !part.is_null());
                let rulings = parts.map(|part| self.names_error(part, word));
                rulings.collect::<Option<Vec<_>>>()?.into_iter().max()
            }
            _ => None,
        }
    }

    /// Whether an exercise takes this error in place of the correct one.
    fn takes_other_message(&self, given: &Json, correct: &Correct) -> bool {
        let is_a_result = |text: &str| match self.vocabulary.meaning(text, Default::default()) {
            Some(meaning) => !meaning.words.has_failure(),
            None => self.row_rules.can_be_rows(text, None),
        };
        let is_named = |kind| self.names_error(given, Word::from(kind)) == Some(true);
        match self.options.messages {
            _ if !correct.word.is_failure() || given.is_array() => false,
            Messages::Own => false,
            Messages::OfBrokenRules => correct.context.other_error.is_some_and(is_named),
            Messages::Any => !says_nothing(given) && !given.as_str().is_some_and(is_a_result),
        }
    }

    pub(super) fn holds_cells(&self, key: &str, correct: &Correct) -> bool {
        correct.cells(key).is_some() || self.has_role(key, KeyRole::Moves)
    }

    fn compare_cells(&self, claim: Claim<'_>, given: &str, correct: &Correct) -> Comparison {
        let (key, text, notation) = (claim.key, text_of(claim.value), self.notation_of(claim));
        let (text, size) = (text.trim(), correct.context.size);
        let wrong = |given: &str| Err(correct.wrong_value(claim, given));
        let unreadable = |detail| Err(self.unreadable(UNKNOWN, detail));
        let Some(cells) = Cells::read(text, notation, correct) else {
            if !claim.is_compared
                || says_nothing(claim.value)
                || self.vocabulary.has_in_any_case(text)
            {
                return wrong(given);
            }
            return unreadable(format!(
                "{given} is not {}{}",
                notation.describe(size),
                Notation::HINT
            ));
        };
        let hint = notation.hint_for(Value::Text(text.as_bytes()), size);
        let illegal = cells.why_illegal(&correct.context, &hint);
        match cells.share_of(correct.cells(key).unwrap_or_default()) {
            Share::All => Ok(true),
            _ if !claim.is_compared => wrong(given),
            Share::Part(_) if !cells.is_list || self.options.is_lenient => Ok(!cells.is_list),
            Share::Part(lacking) => Err(incomplete(&format!("{lacking} of the cells of {key}"))),
            Share::Repeats => unreadable(format!(
                "{given} names a cell twice, as a one-hot vector or a board would; {key} takes a list of cells"
            )),
            _ if let Some(cause) = illegal.filter(|_| self.has_role(key, KeyRole::Moves)) => {
                let detail = format!("the answer is {given}, and {cause}");
                Err(Finding::wrong("an illegal move", detail))
            }
            _ if cells.is_list || notation == Notation::Pair => wrong(given),
            _ => wrong(&format!("{given}, which is {}", Json::from(cells.cells[0]))),
        }
    }

    /// Whether a wrong value for `--compare` is not even the kind of thing that the key holds.
    fn is_of_another_type(&self, claim: Claim<'_>, correct: &Correct) -> bool {
        let text = text_of(claim.value).trim().to_lowercase();
        let is_word = |text: &str| self.vocabulary.has_in_any_case(text);
        let is_known = says_nothing(claim.value) || is_word(&text) || parse_list(&text).is_some();
        match correct.value(claim.key) {
            _ if is_known || !claim.is_compared => false,
            Json::Null => correct.implied(claim.key).is_some(),
            Json::String(word) => is_word(word),
            Json::Bool(_) => text.parse::<bool>().is_err(),
            Json::Number(_) => read_number(&text).is_none(),
            _ => false,
        }
    }

    /// A label that means nothing is a fault of its record. A program that prints one is wrong.
    fn unknown(&self, detail: String) -> Arc<Finding> {
        match self.options.are_answers_in_records {
            true => self.unreadable(UNKNOWN, detail),
            false => Finding::wrong(UNKNOWN, detail),
        }
    }
}
