//! The words that an answer can be: the game's own, and a data set's labels.

use anyhow::{Context, ensure};

use super::options::Strictness;
use crate::games::Judge;
use crate::record::{Word, WordSet, without_fraction};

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
    labels: Labels<Meaning>,
    strictness: Strictness,
}

impl Vocabulary {
    pub fn new<J: Judge>(
        job: &J,
        labels: &[String],
        strictness: Strictness,
    ) -> anyhow::Result<Self> {
        let messages = job
            .errors()
            .iter()
            .map(|kind| (kind.message(), kind.code()));
        let plain = Self {
            known: job.words(),
            aliases: J::ALIASES.iter().copied().chain(messages).collect(),
            is_outcome_full: J::WORD_IS_FULL,
            labels: Labels::default(),
            strictness,
        };
        let labels = Labels::parse(labels, |words| plain.meaning_of_any(&words))?;
        Ok(Self { labels, ..plain })
    }

    fn meaning_of_any(&self, words: &[&str]) -> anyhow::Result<Meaning> {
        let mut meanings = Vec::new();
        for word in words {
            let unknown = || {
                format!(
                    "--labels does not know {word:?}; the words are {}, legal, invalid",
                    Word::list(&self.known)
                )
            };
            meanings.push(
                self.own_meaning(word, Strictness::Tolerant)
                    .with_context(unknown)?,
            );
        }
        let names: Vec<&str> = meanings
            .iter()
            .map(|meaning| meaning.name.as_str())
            .collect();
        Ok(Meaning {
            name: names.join(" or "),
            words: meanings
                .iter()
                .map(|meaning| meaning.words)
                .fold(WordSet::default(), WordSet::union),
            is_full: matches!(&meanings[..], [only] if only.is_full),
        })
    }

    pub fn meaning(&self, text: &str) -> Option<Meaning> {
        let of_label = self.labels.get(text).cloned();
        of_label.or_else(|| self.own_meaning(text, self.strictness))
    }

    pub fn has_in_any_case(&self, text: &str) -> bool {
        self.labels.get(text).is_some() || self.own_meaning(text, Strictness::Tolerant).is_some()
    }

    /// The meaning of one of the game's words.
    fn own_meaning(&self, text: &str, strictness: Strictness) -> Option<Meaning> {
        let text = match strictness {
            Strictness::Tolerant => text.trim().to_lowercase(),
            Strictness::Exact { .. } => text.trim().to_owned(),
        };
        let alias = self
            .aliases
            .iter()
            .find(|(alias, _)| strictness.is_same_word(alias, &text));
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

pub struct Labels<T>(Vec<(String, T)>);

impl<T> Labels<T> {
    /// Each item is `LABEL=ANSWER`, or `LABEL=ANSWER|ANSWER` if either is meant.
    pub fn parse(
        items: &[String],
        meaning: impl Fn(Vec<&str>) -> anyhow::Result<T>,
    ) -> anyhow::Result<Self> {
        let mut labels = Vec::new();
        for item in items {
            let (label, answers) = item
                .split_once('=')
                .with_context(|| format!("--labels takes LABEL=WORD, not {item:?}"))?;
            let label = label.trim().to_lowercase();
            ensure!(
                labels.iter().all(|(earlier, _)| *earlier != label),
                "--labels has {label:?} twice, in some letter case; LABEL=WORD|WORD gives it several meanings"
            );
            labels.push((label, meaning(answers.split('|').collect())?));
        }
        Ok(Self(labels))
    }

    /// `1.0` is the label `1`, unless it is one itself.
    pub fn get(&self, text: &str) -> Option<&T> {
        let find = |wanted: &str| self.0.iter().find(|(label, _)| label == wanted);
        let found = find(&text.trim().to_lowercase()).or_else(|| find(&without_fraction(text)?));
        found.map(|(_, meaning)| meaning)
    }
}

impl<T> Default for Labels<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
