//! When an answer passes: all of its claims are right, and together they say enough.

use std::sync::Arc;

use super::claims::{Claim, ERROR, WORD};
use super::correct::Correct;
use super::finding::{Finding, Judgement, Verdict};
use super::form::text_of;
use super::options::CompareOptions;
use super::rows::RowRules;
use super::words::{Labels, Vocabulary};
use crate::games::{Judge, KeyRole};
use crate::record::Notation;

pub struct AnswerRules {
    pub options: CompareOptions,
    /// The keys that an answer can have, besides `error`.
    pub keys: Vec<&'static str>,
    pub roles: &'static [(&'static str, KeyRole)],
    pub picture_key: Option<&'static str>,
    /// The key of `--compare`. Labels stand for its values, or without one for words.
    pub compared: Option<&'static str>,
    pub labels: Labels,
    pub notation: Notation,
    pub vocabulary: Vocabulary,
    pub row_rules: RowRules,
}

impl AnswerRules {
    pub fn new<J: Judge>(
        job: &J,
        keys: Vec<&'static str>,
        options: CompareOptions,
    ) -> anyhow::Result<Self> {
        let mut known = keys.iter().copied().chain([ERROR]);
        let compared = known.find(|&key| options.key.as_deref() == Some(key));
        let vocabulary = Vocabulary::new(job);
        let spell = |answer: &str| match compared {
            Some(_) => Ok(answer.into()),
            None => vocabulary.spell(answer),
        };
        Ok(Self {
            keys,
            roles: J::KEYS,
            picture_key: J::PICTURE_KEY,
            compared,
            labels: Labels::parse(&options.labels, spell)?,
            notation: job.syntax().notation,
            vocabulary,
            row_rules: RowRules {
                symbols: options.symbols.clone(),
                signature: options.signature.clone().unwrap_or_default(),
                strictness: options.strictness,
                name_wrong_cell: J::name_wrong_cell,
            },
            options,
        })
    }

    pub fn has_role(&self, key: &str, role: KeyRole) -> bool {
        self.roles.contains(&(key, role))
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

    /// An answer that cannot be understood is an error, since an option may be missing. What a
    /// pattern has found in free text is the writer's own fault.
    pub(super) fn unreadable(&self, cause: &str, detail: String) -> Arc<Finding> {
        match self.options.extractor {
            Some(_) => Finding::wrong(cause, detail),
            None => Finding::new(Verdict::Error, cause, detail),
        }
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

pub fn incomplete(lacking: &str) -> Arc<Finding> {
    let detail = format!("it lacks {lacking}; --lenient lets it pass");
    Finding::wrong("an answer that is right but incomplete", detail)
}
