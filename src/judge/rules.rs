//! All that the options and the game say about how answers are read.

use std::sync::Arc;

use super::claims::ERROR;
use super::finding::{Finding, Verdict};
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

    /// An answer that cannot be understood is an error, since an option may be missing. What a
    /// pattern has found in free text is the writer's own fault.
    pub(super) fn unreadable(&self, cause: &str, detail: String) -> Arc<Finding> {
        match self.options.extractor {
            Some(_) => Finding::wrong(cause, detail),
            None => Finding::new(Verdict::Error, cause, detail),
        }
    }
}

pub fn incomplete(lacking: &str) -> Arc<Finding> {
    let detail = format!("it lacks {lacking}; --lenient lets it pass");
    Finding::wrong("an answer that is right but incomplete", detail)
}
