//! Gathers the failed kinds that seem to have one cause, so that one bug is told once.

use super::evidence::Evidence;
use super::outcome::KindResult;
use crate::games::Rule;

/// A failed kind with a case that shows why.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub rule: Rule,
    pub evidence: &'a Evidence,
}

pub struct Mistake<'a> {
    pub main: Example<'a>,
    /// The other kinds that the same mistake explains.
    pub echoes: Vec<Example<'a>>,
}

impl Mistake<'_> {
    fn is_about(&self, rule: Rule) -> bool {
        self.main.rule == rule || self.echoes.iter().any(|echo| echo.rule == rule)
    }
}

/// A kind is a lesson of its own if it fails, in a new way, on a case that needs no other failed kind.
pub fn mistakes(outcomes: &[KindResult]) -> Vec<Mistake<'_>> {
    let mut failed: Vec<&KindResult> = outcomes
        .iter()
        .filter(|outcome| !outcome.failures.is_empty())
        .collect();
    let failed_rules: Vec<Rule> = failed.iter().map(|outcome| outcome.rule).collect();
    let failed_needs = |evidence: &Evidence| -> Vec<Rule> {
        let needs = evidence.needs.iter().copied();
        needs.filter(|rule| failed_rules.contains(rule)).collect()
    };

    let mut mistakes: Vec<Mistake<'_>> = Vec::new();
    while !failed.is_empty() {
        // A kind waits until those that it needs have their lessons.
        let is_told = |rule: &Rule| mistakes.iter().any(|mistake| mistake.is_about(*rule));
        let is_ready =
            |outcome: &&KindResult| failed_needs(&outcome.failures[0]).iter().all(is_told);
        let outcome = failed.remove(failed.iter().position(is_ready).unwrap_or(0));

        let unexplained = outcome
            .failures
            .iter()
            .find(|evidence| failed_needs(evidence).is_empty());
        let evidence = unexplained.unwrap_or(&outcome.failures[0]);
        let example = Example {
            rule: outcome.rule,
            evidence,
        };
        let explains = |mistake: &&mut Mistake<'_>| {
            mistake.main.evidence.signature == evidence.signature
                || !mistake.main.evidence.is_only_form()
                    && evidence.needs.iter().any(|&rule| mistake.is_about(rule))
        };
        match mistakes.iter_mut().find(explains) {
            Some(mistake) => mistake.echoes.push(example),
            None => mistakes.push(Mistake {
                main: example,
                echoes: Vec::new(),
            }),
        }
    }
    mistakes
}
