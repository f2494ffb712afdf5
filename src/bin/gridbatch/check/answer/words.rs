//! The words that an answer can be.

use anyhow::Context;

use crate::model::{Word, Words};

#[derive(Clone)]
pub struct Meaning {
    pub name: String,
    /// The results for which the answer is right.
    pub words: Words,
    /// It says all that is asked of a program.
    pub is_full: bool,
}

pub struct Vocabulary {
    known: &'static [Word],
    labels: Vec<(String, Meaning)>,
}

impl Vocabulary {
    /// Each label is `LABEL=WORD`, or `LABEL=WORD|WORD` if either is meant.
    pub fn new(known: &'static [Word], labels: &[String]) -> anyhow::Result<Self> {
        let plain = Self {
            known,
            labels: Vec::new(),
        };
        let read = |item: &String| {
            let (label, words) = item
                .split_once('=')
                .with_context(|| format!("--labels takes LABEL=WORD, not {item:?}"))?;
            let names = || {
                known
                    .iter()
                    .map(|word| word.name())
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            let meaning = |word: &str| {
                plain.meaning(word).with_context(|| {
                    format!(
                        "--labels does not know {word:?}; the words are {}, legal, invalid",
                        names()
                    )
                })
            };
            let meanings = words
                .split('|')
                .map(meaning)
                .collect::<anyhow::Result<Vec<Meaning>>>()?;
            let words = meanings.iter().fold(Words::default(), |words, meaning| {
                words.union(meaning.words)
            });
            let name = meanings
                .iter()
                .map(|meaning| meaning.name.as_str())
                .collect::<Vec<_>>()
                .join(" or ");
            Ok((
                label.trim().to_lowercase(),
                Meaning {
                    name,
                    words,
                    is_full: matches!(&meanings[..], [only] if only.is_full),
                },
            ))
        };
        Ok(Self {
            known,
            labels: labels.iter().map(read).collect::<anyhow::Result<_>>()?,
        })
    }

    pub fn meaning(&self, text: &str) -> Option<Meaning> {
        let text = text.trim().to_lowercase();
        if let Some((_, meaning)) = self.labels.iter().find(|(label, _)| *label == text) {
            return Some(meaning.clone());
        }
        let is_its_message = |word: &&Word| {
            word.error_kind()
                .is_some_and(|kind| kind.message().eq_ignore_ascii_case(&text))
        };
        let name = match text.as_str() {
            "x" => "win_x",
            "o" => "win_o",
            other => self
                .known
                .iter()
                .find(is_its_message)
                .map_or(other, |word| word.name()),
        };
        let (words, is_full) = match name {
            "legal" => (
                self.known
                    .iter()
                    .copied()
                    .filter(|word| !word.is_error())
                    .collect(),
                false,
            ),
            "invalid" | "error" => (Words::named("error", self.known)?, false),
            // The other games' results take more than a word.
            _ => {
                let words = Words::named(name, self.known)?;
                let is_state = |word: &Word| {
                    matches!(word, Word::Ongoing | Word::WinX | Word::WinO | Word::Draw)
                };
                (
                    words,
                    self.known
                        .iter()
                        .any(|word| words.contains(*word) && (is_state(word) || word.is_error())),
                )
            }
        };
        Some(Meaning {
            name: name.to_owned(),
            words,
            is_full,
        })
    }
}
