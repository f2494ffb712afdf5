//! The keys that `--with` gives. An answer that has one is compared on it, with or without the option.

use std::sync::Arc;

#[cfg(feature = "cli")]
use {
    crate::games::KeyRole,
    anyhow::{anyhow, ensure},
};

use super::claims::Claim;
use super::correct::Correct;
use super::finding::{Finding, Verdict};
use super::form::says_nothing;
use crate::games::{Job, Judge};
use crate::record::{Axes, Record, Report};

/// A program may echo the record's fields under these names, so they are compared only with the option.
const ECHOED_KEYS: [&str; 4] = ["board", "field", "move", "players"];

/// What an answer is about, so that another job can be run on it.
pub trait Asked<J: Job> {
    fn solve_with<'j>(&self, job: &'j mut J) -> J::Report<'j>;

    /// The labels around the board, as the one who answers saw it.
    fn axes(&self) -> Option<Axes> {
        None
    }
}

impl<J: Job> Asked<J> for Record<'_> {
    fn solve_with<'j>(&self, job: &'j mut J) -> J::Report<'j> {
        job.run(self)
    }

    fn axes(&self) -> Option<Axes> {
        self.axes
    }
}

/// A job with one more extra.
#[derive(Clone)]
pub struct Extension<J> {
    job: J,
    /// The keys that the extra adds.
    keys: Vec<&'static str>,
    /// Why the job's options rule the extra out.
    obstacle: Option<String>,
}

impl<J: Judge> Extension<J> {
    fn all(job: &mut J) -> Vec<Self> {
        let own = job.keys();
        let extend = |&extra| {
            let mut job = job.clone();
            let obstacle = job.add_extra(extra).err().map(|error| format!("{error:#}"));
            let mut keys = job.keys();
            keys.retain(|key| !own.contains(key));
            Self {
                job,
                keys,
                obstacle,
            }
        };
        J::EXTRAS.iter().map(extend).collect()
    }

    /// The extensions whose keys are compared although no option has asked for them.
    pub fn unasked(job: &mut J) -> Vec<Self> {
        let mut extensions = Self::all(job);
        for extension in &mut extensions {
            extension.keys.retain(|key| !ECHOED_KEYS.contains(key));
        }
        extensions.retain(|extension| !extension.keys.is_empty());
        extensions
    }

    pub fn keys(&self) -> &[&'static str] {
        &self.keys
    }

    pub fn is_needed_for(&self, claims: &[Claim<'_>]) -> bool {
        claims.iter().any(|claim| self.keys.contains(&claim.key))
    }

    /// Adds the values of its keys. Fails if the answer claims one that cannot be worked out.
    pub fn work_out(
        &mut self,
        asked: &impl Asked<J>,
        claims: &[Claim<'_>],
        correct: &mut Correct,
    ) -> Result<(), Arc<Finding>> {
        let report = asked.solve_with(&mut self.job);
        report.extras(correct);
        let fault = report
            .fault()
            .map(|error| error.detail().unwrap_or_default());
        let cause = self.obstacle.as_deref().or(fault);
        // Beside an error the keys have no values, whatever else stands in their way.
        let Some(cause) = cause.filter(|_| !correct.word.is_failure()) else {
            return Ok(());
        };
        let made = claims.iter().filter(|claim| !says_nothing(claim.value));
        let is_in_doubt = |key: &&str| self.keys.contains(key) && correct.implied(key).is_none();
        match made.map(|claim| claim.key).find(is_in_doubt) {
            Some(key) => Err(Finding::new(
                Verdict::Error,
                format!("a {key} that cannot be worked out"),
                format!("the answer has {key}, but {cause}"),
            )),
            None => Ok(()),
        }
    }
}

/// The job with the extra that gives the key of `--compare`. Fails for a key that no answer can be checked on.
#[cfg(feature = "cli")]
pub fn job_for_answers<J: Judge>(mut job: J, compared: Option<&str>) -> anyhow::Result<J> {
    for key in extra_keys(&mut job) {
        ensure!(
            !J::KEYS.contains(&(key, KeyRole::Choice)),
            "--with {key} gives one choice among several; in its place, --compare {key} passes any that is as safe"
        );
    }
    let Some(key) = compared else {
        return Ok(job);
    };
    let mut known = result_keys(&mut job);
    known.push("error");
    if known.contains(&key) {
        return Ok(job);
    }
    for extension in Extension::all(&mut job) {
        match extension.obstacle {
            _ if !extension.keys.contains(&key) => known.extend(extension.keys),
            Some(obstacle) => return Err(anyhow!("--compare {key} takes {obstacle}")),
            None => return Ok(extension.job),
        }
    }
    let known = known.join(", ");
    Err(anyhow!(
        "--compare does not know {key:?}; the keys are {known}"
    ))
}

/// A job that reads every field which some extra needs.
pub fn with_every_extra<J: Judge>(mut job: J) -> J {
    for &extra in J::EXTRAS {
        job.add_extra(extra).ok();
    }
    job
}

/// The keys that a job can give, besides its error.
pub fn result_keys(job: &mut impl Job) -> Vec<&'static str> {
    let mut keys = job.keys();
    keys.retain(|key| !key.starts_with("error_"));
    keys
}

/// The keys that the job's extras add.
pub fn extra_keys(job: &mut impl Job) -> Vec<&'static str> {
    let mut keys = Vec::new();
    job.run(&Record::default()).extras(&mut keys);
    keys
}
