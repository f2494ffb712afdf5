//! `--labels`: a data set's own words, and what each stands for.

use anyhow::{Context, ensure};

use crate::record::without_fraction;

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
