//! `--weights`: how much each kind counts.

use anyhow::{Context, ensure};

use super::outcome::KindResult;
use super::selection::named_rule;
use crate::games::Rule;

/// Weights are in hundredths, so that sums of them are exact.
const UNIT_WEIGHT: usize = 100;
const MAX_WEIGHT: f64 = 1000.0;

/// The kinds that do not count once.
#[derive(Default)]
pub struct Weights(Vec<(Rule, usize)>);

/// The weight of the kinds that passed, and that of them all.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub earned: usize,
    pub whole: usize,
}

impl Weights {
    /// Takes items such as `draw=2`, and the rules of the kinds that are graded.
    pub fn parse(items: &[String], rules: &[Rule]) -> anyhow::Result<Self> {
        let mut weights = Self::default();
        for item in items {
            let (name, number) = item.split_once('=').unwrap_or((item, ""));
            let rule = named_rule(rules, "--weights", name)?;
            let weight = parse_weight(number).with_context(|| {
                format!("--weights needs {}=N, where N is from 0 to {MAX_WEIGHT} with at most two decimals", rule.name)
            })?;
            let is_new = weights.0.iter().all(|(other, _)| *other != rule);
            ensure!(is_new, "--weights names {} twice", rule.name);
            weights.0.push((rule, weight));
        }
        let counts = |&rule: &Rule| weights.of(rule) > 0;
        ensure!(
            rules.iter().any(counts),
            "--weights leaves no kind that counts"
        );
        Ok(weights)
    }

    fn of(&self, rule: Rule) -> usize {
        let found = self.0.iter().find(|(other, _)| *other == rule);
        found.map_or(UNIT_WEIGHT, |&(_, weight)| weight)
    }

    pub fn share(&self, results: &[KindResult]) -> Share {
        let weight = |result: &KindResult| self.of(result.rule);
        let passed = results.iter().filter(|result| result.has_passed());
        Share {
            earned: passed.map(weight).sum(),
            whole: results.iter().map(weight).sum(),
        }
    }

    /// The name and the weight of each of these kinds whose weight is not 1.
    pub fn unusual(&self, results: &[KindResult]) -> Vec<(&'static str, f64)> {
        let weights = results
            .iter()
            .map(|result| (result.rule.name, self.of(result.rule)));
        let unusual = weights.filter(|&(_, weight)| weight != UNIT_WEIGHT);
        unusual
            .map(|(name, weight)| (name, weight as f64 / UNIT_WEIGHT as f64))
            .collect()
    }
}

fn parse_weight(text: &str) -> Option<usize> {
    let weight: f64 = text.trim().parse().ok()?;
    let hundredths = (weight * UNIT_WEIGHT as f64).round();
    let is_exact = hundredths / UNIT_WEIGHT as f64 == weight;
    (is_exact && (0.0..=MAX_WEIGHT).contains(&weight)).then_some(hundredths as usize)
}

impl Share {
    /// The share as a number from 0 to 1.
    pub fn fraction(self) -> f64 {
        self.earned as f64 / self.whole.max(1) as f64
    }

    /// The share in percent, with halves rounded up. Failing a kind that counts never gives 100.
    pub fn percentage(self) -> usize {
        let rounded = (100 * self.earned + self.whole / 2) / self.whole.max(1);
        rounded.min(if self.earned < self.whole { 99 } else { 100 })
    }
}
