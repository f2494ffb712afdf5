//! Finds the candidate with the best mark, without grading each in full.

use std::time::Instant;

use super::attempt::{AttemptError, Scope};
use super::outcome::Outcome;
use super::weights::Weights;
use crate::phrases::Phrase;
use crate::runner::Candidate;

pub struct Best<'c> {
    pub candidate: &'c Candidate<'c>,
    pub outcome: Result<Outcome, Phrase>,
    pub has_tried_all: bool,
}

/// Grades the likeliest candidate. Another is graded only if a probe shows that it could do better,
/// and none is started after the `deadline`. Fails only for a fault of the machine.
pub fn best_of<'c>(
    candidates: &'c [Candidate<'c>],
    deadline: Instant,
    weights: &Weights,
    attempt: impl Fn(&Candidate<'_>, Scope<'_>) -> Result<Outcome, AttemptError>,
) -> anyhow::Result<Option<Best<'c>>> {
    let attempt = |candidate: &Candidate<'_>, scope: Scope<'_>| match attempt(candidate, scope) {
        Ok(outcome) => Ok(Ok(outcome)),
        Err(AttemptError::CannotRun(cause)) => Ok(Err(cause)),
        Err(AttemptError::Fatal(error)) => Err(error),
    };
    let share = |outcome: &Result<Outcome, Phrase>| {
        Some(weights.share(&outcome.as_ref().ok()?.results).fraction())
    };
    let is_perfect =
        |outcome: &Result<Outcome, Phrase>| outcome.as_ref().is_ok_and(Outcome::is_perfect);

    let mut order: Vec<&Candidate<'_>> = candidates.iter().collect();
    // A full attempt with a wrong convention may wait out three timeouts, so guesses are probed first.
    if candidates.iter().any(Candidate::is_guess) {
        let mut most = None;
        for index in (0..order.len()).take_while(|_| Instant::now() < deadline) {
            let probe = attempt(order[index], Scope::Probe { rival: &[] })?;
            if share(&probe) > most {
                most = share(&probe);
                order[..=index].rotate_right(1);
            }
            if is_perfect(&probe) {
                break;
            }
        }
    }

    let Some((&candidate, others)) = order.split_first() else {
        return Ok(None);
    };
    let mut best = Best {
        candidate,
        outcome: attempt(candidate, Scope::Full)?,
        has_tried_all: true,
    };
    for &candidate in others {
        if is_perfect(&best.outcome) {
            break;
        }
        if Instant::now() >= deadline {
            best.has_tried_all = false;
            break;
        }
        let rival = best
            .outcome
            .as_ref()
            .map_or(&[][..], |outcome| &outcome.results);
        if share(&attempt(candidate, Scope::Probe { rival })?) > share(&best.outcome) {
            let outcome = attempt(candidate, Scope::Full)?;
            if share(&outcome) > share(&best.outcome) {
                (best.candidate, best.outcome) = (candidate, outcome);
            }
        }
    }
    Ok(Some(best))
}
