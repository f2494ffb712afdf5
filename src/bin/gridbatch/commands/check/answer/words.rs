//! The words that an answer can be.

use anyhow::Context;

use crate::games::Judge;
use crate::model::{Word, WordSet};

#[derive(Clone)]
pub struct Meaning {
    pub name: String,
    /// The results for which the answer is right.
    pub words: WordSet,
    /// It says all that is asked of a program.
    pub is_full: bool,
}

pub struct Vocabulary {
    known: Vec<Word>,
    /// Other names for words, such as the messages of errors.
    aliases: Vec<(&'static str, &'static str)>,
    is_outcome_full: bool,
    labels: Vec<(String, Meaning)>,
}

impl Vocabulary {
    /// Each label is `LABEL=WORD`, or `LABEL=WORD|WORD` if either is meant.
    pub fn new<J: Judge>(labels: &[String]) -> anyhow::Result<Self> {
        let messages = J::ERRORS.iter().map(|kind| (kind.message(), kind.code()));
        let plain = Self {
            known: J::words(),
            aliases: J::ALIASES.iter().copied().chain(messages).collect(),
            is_outcome_full: J::WORD_IS_FULL,
            labels: Vec::new(),
        };
        let labels = labels
            .iter()
            .map(|item| plain.parse_label(item))
            .collect::<anyhow::Result<_>>()?;
        Ok(Self { labels, ..plain })
    }

    fn parse_label(&self, item: &str) -> anyhow::Result<(String, Meaning)> {
        let (label, words) = item
            .split_once('=')
            .with_context(|| format!("--labels takes LABEL=WORD, not {item:?}"))?;
        let mut meanings = Vec::new();
        for word in words.split('|') {
            let unknown = || {
                format!(
                    "--labels does not know {word:?}; the words are {}, legal, invalid",
                    Word::list(&self.known)
                )
            };
            meanings.push(self.meaning(word).with_context(unknown)?);
        }
        let names: Vec<&str> = meanings
            .iter()
            .map(|meaning| meaning.name.as_str())
            .collect();
        let meaning = Meaning {
            name: names.join(" or "),
            words: meanings
                .iter()
                .map(|meaning| meaning.words)
                .fold(WordSet::default(), WordSet::union),
            is_full: matches!(&meanings[..], [only] if only.is_full),
        };
        Ok((label.trim().to_lowercase(), meaning))
    }

    pub fn meaning(&self, text: &str) -> Option<Meaning> {
        let text = text.trim().to_lowercase();
        if let Some((_, meaning)) = self.labels.iter().find(|(label, _)| *label == text) {
            return Some(meaning.clone());
        }
        let alias = self
            .aliases
            .iter()
            .find(|(alias, _)| alias.eq_ignore_ascii_case(&text));
        let name = alias.map_or(text.as_str(), |(_, name)| name);
        let (words, is_full) = match name {
            "legal" => (
                WordSet::among(&self.known, |word| !word.is_failure()),
                false,
            ),
            "invalid" | "error" => (WordSet::among(&self.known, Word::is_failure), false),
            _ => {
                let words = WordSet::named(name, &self.known)?;
                let is_an_error = self
                    .known
                    .iter()
                    .any(|&word| words.contains(word) && word.is_failure());
                (words, is_an_error || self.is_outcome_full)
            }
        };
        Some(Meaning {
            name: name.to_owned(),
            words,
            is_full,
        })
    }
}
