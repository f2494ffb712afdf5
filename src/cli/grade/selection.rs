//! Which kinds of the suite are asked, and which of their cases.

use anyhow::{Context, ensure};

use crate::games::{Case, Exercise, Kind, Rule, Subject, Suite};
use crate::record::{Report, TextGrid};
use crate::runner::{Interface, Protocol};

/// With `--each`, every case starts a process.
const MAX_CASES_FOR_EACH: usize = 20;

/// The kinds that `--with` and `--without` name.
pub struct Selection {
    pub with: Vec<Rule>,
    without: Vec<Rule>,
}

impl Selection {
    pub fn new<J: Exercise>(
        suite: &Suite<J>,
        with: &[String],
        without: &[String],
    ) -> anyhow::Result<Self> {
        Ok(Self {
            with: named_rules(suite, "--with", with)?,
            without: named_rules(suite, "--without", without)?,
        })
    }

    /// Leaves out what is not wanted, and what the interface has no use for.
    pub fn trim<J: Exercise>(
        &self,
        suite: &mut Suite<J>,
        interface: &Interface,
        can_name_errors: bool,
    ) -> anyhow::Result<()> {
        let Suite { job, kinds, second } = suite;
        let is_in_course = |case: &Case<J::Subject>, job: &mut J| {
            let has_no_cells = case.subject.grid().is_some_and(TextGrid::has_no_cells);
            match job.run_on(&case.subject).fault() {
                Some(_) => can_name_errors,
                None => !has_no_cells,
            }
        };
        kinds.retain(|kind| {
            let is_usual = interface.signature.is_none() || is_in_course(&kind.cases[0], job);
            (is_usual || self.with.contains(&kind.rule)) && !self.without.contains(&kind.rule)
        });
        if interface.protocol == Protocol::Each {
            kinds.iter_mut().for_each(thin_out);
        }
        if let Some(second) = second {
            second
                .kinds
                .retain(|kind| !self.without.contains(&kind.rule));
        }
        second.take_if(|second| interface.protocol != Protocol::Call || second.kinds.is_empty());
        ensure!(
            !suite.rules().is_empty(),
            "--without leaves no kind to grade"
        );
        Ok(())
    }
}

/// The rule of a kind by its name. `option` is for the message.
pub fn named_rule(rules: &[Rule], option: &str, name: &str) -> anyhow::Result<Rule> {
    let found = rules.iter().find(|rule| rule.name == name.trim());
    found.copied().with_context(|| {
        let known: Vec<&str> = rules.iter().map(|rule| rule.name).collect();
        format!(
            "{option} does not know {name:?}; the kinds are {}",
            known.join(", ")
        )
    })
}

fn named_rules<J: Exercise>(
    suite: &Suite<J>,
    option: &str,
    names: &[String],
) -> anyhow::Result<Vec<Rule>> {
    let rules = suite.rules();
    names
        .iter()
        .map(|name| named_rule(&rules, option, name))
        .collect()
}

fn thin_out<S>(kind: &mut Kind<S>) {
    let mixed = kind.mixed.len().min(MAX_CASES_FOR_EACH / 2);
    keep_spread(&mut kind.cases, MAX_CASES_FOR_EACH - mixed);
    keep_spread(&mut kind.mixed, mixed);
}

/// Keeps `count` evenly spaced items, the first and the last among them.
fn keep_spread<T>(items: &mut Vec<T>, count: usize) {
    let last = items.len().saturating_sub(1);
    let kept: Vec<usize> = (0..count)
        .map(|step| step * last / (count - 1).max(1))
        .collect();
    let mut indices = 0..;
    items.retain(|_| indices.next().is_some_and(|index| kept.contains(&index)));
}
