//! `--extract`: the answer in free text.

use std::str::FromStr;

use regex::Regex;

use crate::judge::Extractor;

#[derive(Clone)]
pub struct AnswerPattern(Regex);

impl FromStr for AnswerPattern {
    type Err = regex::Error;

    fn from_str(pattern: &str) -> Result<Self, regex::Error> {
        Regex::new(pattern).map(Self)
    }
}

impl AnswerPattern {
    pub fn into_extractor(self) -> Extractor {
        Box::new(move |text| self.find(text))
    }

    /// The last match counts, since a model weighs other answers before it gives its own. A pattern
    /// such as `\d*` also matches nothing at the very end, which must not hide the real match.
    fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        let matches = self.0.find_iter(text).filter(|found| !found.is_empty());
        let captures = self.0.captures_at(text, matches.last()?.start())?;
        // In `(\d,\d)|([a-c]\d)`, only one of the groups takes part.
        let first_group = captures.iter().skip(1).flatten().next();
        let answer = first_group.unwrap_or(captures.get_match());
        Some(answer.as_str().trim()).filter(|answer| !answer.is_empty())
    }
}
