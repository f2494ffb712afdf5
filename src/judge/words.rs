//! The words that an answer can be: the game's own, and a data set's labels.

use anyhow::{Context, ensure};

use super::options::Strictness;
use crate::games::Judge;
use crate::record::{Word, WordSet, without_fraction};

pub struct Meaning {
    pub name: String,
    /// The results for which the word is right.
    pub words: WordSet,
    /// The word names a result, which `legal` and `invalid` do not.
    pub is_full: bool,
}

pub struct Vocabulary {
    known: Vec<Word>,
    /// Other names for words, such as the messages of errors.
    aliases: Vec<(&'static str, &'static str)>,
}

impl Vocabulary {
    pub fn new<J: Judge>(job: &J) -> Self {
        let errors = job.errors().iter();
        let messages = errors.map(|kind| (kind.message(), kind.code()));
        Self {
            known: job.words(),
            aliases: J::ALIASES.iter().copied().chain(messages).collect(),
        }
    }

    /// The game's own spelling of a word that a label stands for.
    pub fn spell(&self, word: &str) -> anyhow::Result<String> {
        let words = Word::list(&self.known);
        let unknown =
            format!("--labels does not know {word:?}; the words are {words}, legal, invalid");
        let meaning = self.meaning(word, Strictness::Tolerant);
        Ok(meaning.context(unknown)?.name)
    }

    pub fn has_in_any_case(&self, text: &str) -> bool {
        self.meaning(text, Strictness::Tolerant).is_some()
    }

    pub fn meaning(&self, text: &str, strictness: Strictness) -> Option<Meaning> {
        let text = match strictness {
            Strictness::Tolerant => text.trim().to_lowercase(),
            Strictness::Exact { .. } => text.trim().to_owned(),
        };
        let mut aliases = self.aliases.iter();
        let alias = aliases.find(|(alias, _)| strictness.is_same_word(alias, &text));
        let name = alias.map_or(text, |&(_, name)| name.into());
        let (words, is_full) = match &*name {
            "legal" => (
                WordSet::among(&self.known, |word| !word.is_failure()),
                false,
            ),
            "invalid" | "error" => (WordSet::among(&self.known, Word::is_failure), false),
            _ => (WordSet::named(&name, &self.known)?, true),
        };
        Some(Meaning {
            name,
            words,
            is_full,
        })
    }
}

pub struct Labels(Vec<Label>);

struct Label {
    lower_case: String,
    /// The answers that the label may stand for.
    meanings: Vec<String>,
}

impl Labels {
    /// Each item is `LABEL=ANSWER`, or `LABEL=ANSWER|ANSWER` if either is meant.
    pub fn parse(
        items: &[String],
        spell: impl Fn(&str) -> anyhow::Result<String>,
    ) -> anyhow::Result<Self> {
        let mut labels = Vec::new();
        for item in items {
            let wrong_form = || format!("--labels takes LABEL=WORD, not {item:?}");
            let (label, answers) = item.split_once('=').with_context(wrong_form)?;
            let label = label.trim().to_lowercase();
            ensure!(
                labels
                    .iter()
                    .all(|earlier: &Label| earlier.lower_case != label),
                "--labels has {label:?} twice, in some letter case; LABEL=WORD|WORD gives it several meanings"
            );
            let answers: anyhow::Result<_> = answers.split('|').map(&spell).collect();
            labels.push(Label {
                lower_case: label,
                meanings: answers?,
            });
        }
        Ok(Self(labels))
    }

    /// `1.0` is the label `1`, and `null` the label `None`, unless they are labels themselves.
    pub fn get(&self, text: &str) -> Option<&[String]> {
        let find = |wanted: &str| self.0.iter().find(|label| label.lower_case == wanted);
        let found = find(&text.trim().to_lowercase()).or_else(|| match text {
            "null" => find("none"),
            _ => find(&without_fraction(text)?),
        });
        found.map(|label| &label.meanings[..])
    }

    /// Whether some label stands for `invalid` or for an error.
    #[cfg(feature = "cli")]
    pub fn can_name_an_error(&self, vocabulary: &Vocabulary) -> bool {
        let meanings = self.0.iter().flat_map(|label| &label.meanings);
        meanings
            .filter_map(|word| vocabulary.meaning(word, Strictness::Tolerant))
            .any(|meaning| meaning.words.has_failure())
    }
}
