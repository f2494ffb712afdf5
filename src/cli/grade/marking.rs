//! From a submission to its mark: load the files, and grade the best candidate for each function.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use anyhow::ensure;

use super::assessment::{Assessment, Graded};
use super::attempt::{Attempt, AttemptError, Scope};
use super::best::{Best, best_of};
use super::grader::Grader;
use super::outcome::{KindResult, Outcome, TimeBudget};
use super::submission::{Submission, listed};
use crate::games::{Exercise, Rule};
use crate::judge::Verdict;
use crate::phrases::Phrase;
use crate::runner::{
    Builder, Candidate, Entry, Executable, LoadedFile, Solution, TimeLimit, Wanted,
};

/// No further candidate is tried after this many times the limit that each has.
const LIMITS_IN_ALL: u32 = 3;

/// Grades one submission. Fails only for a fault of the machine.
pub fn mark<'s, J: Exercise>(
    grader: &'s Grader<J>,
    submission: &'s Submission,
) -> anyhow::Result<Assessment<'s>> {
    let limit = TimeLimit::from_now(grader.runner.time_limit);
    let mut marking = Marking {
        grader,
        deadline: Instant::now() + LIMITS_IN_ALL * limit.length,
        budget: TimeBudget::new(&limit),
        mark: Assessment::new(submission, grader.terms.worth, &grader.terms.weights),
    };
    if let Err(cause) = marking.try_submission()? {
        marking.mark.results.clear();
        marking.mark.error = Some(cause);
    }
    marking.mark.was_held_up = limit.was_held_up();
    Ok(marking.mark)
}

struct Marking<'g, 's, J: Exercise> {
    grader: &'g Grader<J>,
    deadline: Instant,
    budget: TimeBudget,
    mark: Assessment<'s>,
}

impl<'s, J: Exercise> Marking<'_, 's, J> {
    fn try_submission(&mut self) -> anyhow::Result<Result<(), Phrase>> {
        let (grader, submission) = (self.grader, self.mark.submission);
        let main_rules = || grader.kinds.iter().map(|kind| kind.rule).collect();
        let try_main = |attempt: Attempt<'_, J>| attempt.try_main_kinds();
        let builder = grader.runner.builder.as_ref();
        if submission.solutions.is_empty() {
            return Ok(Err(
                submission.why_empty(builder.is_none().then_some(&grader.main))
            ));
        }
        if let Some(builder) = builder {
            let built = self.build(builder)?;
            let candidates = built.iter().map(|(solution, executable)| Candidate {
                solution,
                entry: Entry::Program(executable),
            });
            return self.take_best(&Vec::from_iter(candidates), None, try_main);
        }

        let files = self.load()?;
        let main = grader.main.candidates(&files);
        let second = grader
            .second
            .as_ref()
            .map(|(wanted, kinds)| (wanted, kinds, wanted.candidates(&files)));
        if main.is_empty()
            && second
                .as_ref()
                .is_none_or(|(.., candidates)| candidates.is_empty())
        {
            // No mark may depend on what is installed.
            let mut causes = files.iter().filter_map(|file| file.contents.as_ref().err());
            ensure!(
                causes.all(|cause| *cause != Phrase::NeedsNewerNode),
                Phrase::NeedsNewerNode
            );
            return Ok(Err(grader
                .main
                .why_missing(&files, submission.listing.as_deref())));
        }
        for cause in grader.main.failed_drafts(&files) {
            self.mark.note(cause);
        }
        if main.is_empty() {
            self.miss(&grader.main, &files, main_rules());
        } else if let Err(cause) = self.take_best(&main, Some(&grader.main), try_main)? {
            return Ok(Err(cause));
        }
        match second {
            Some((wanted, kinds, candidates)) if candidates.is_empty() => {
                self.miss(
                    wanted,
                    &files,
                    kinds.iter().map(|ready| ready.kind.rule).collect(),
                );
            }
            Some((wanted, kinds, candidates)) => {
                return self.take_best(&candidates, Some(wanted), |attempt| {
                    attempt.try_open_kinds(kinds)
                });
            }
            None => {}
        }
        Ok(if self.mark.results.is_empty() {
            Err(Phrase::NoKindLeft)
        } else {
            Ok(())
        })
    }

    /// Builds each file that a program may start in, for as long as there is time.
    fn build(
        &mut self,
        builder: &Builder,
    ) -> anyhow::Result<Vec<(&'s Solution, Result<Executable, Phrase>)>> {
        let mut built = Vec::new();
        for solution in builder.main_files(&self.mark.submission.solutions) {
            if !built.is_empty() && Instant::now() >= self.deadline {
                self.mark.note(Phrase::NotAllTried);
                break;
            }
            let executable =
                match builder.build(solution, &self.grader.runner.sandbox, &self.budget.limit) {
                    Ok(executable) => Ok(executable),
                    Err(error) => Err(error.downcast()?),
                };
            built.push((solution, executable));
        }
        Ok(built)
    }

    /// Loads the files that mention a wanted name, and the others only if those give no function.
    fn load(&mut self) -> anyhow::Result<Vec<LoadedFile>> {
        let grader = self.grader;
        let wanted: Vec<&Wanted> = grader
            .second
            .iter()
            .map(|(wanted, _)| wanted)
            .chain([&grader.main])
            .collect();
        let names: Vec<String> = wanted
            .iter()
            .flat_map(|wanted| wanted.plain_names())
            .collect();
        let (mut likely, mut unlikely): (Vec<&Solution>, Vec<&Solution>) = Default::default();
        let (hasher, mut firsts) = (RandomState::new(), HashMap::new());
        for solution in &self.mark.submission.solutions {
            let bytes = solution.read().unwrap_or_default();
            // A copy in the same folder would do the same.
            let key = hasher.hash_one((&bytes, solution.file.parent(), solution.file.extension()));
            let first = *firsts.entry(key).or_insert(&solution.shown);
            if *first != solution.shown && !bytes.is_empty() {
                let (copy, first) = (solution.shown.clone(), first.clone());
                self.mark.note(Phrase::IsCopy { copy, first });
                continue;
            }
            let code = String::from_utf8_lossy(&bytes);
            if wanted.iter().any(|wanted| wanted.is_mentioned_in(&code)) {
                likely.push(solution);
            } else {
                unlikely.push(solution);
            }
        }
        let survey = |solutions| {
            grader
                .runner
                .survey(solutions, &names, &self.budget.start(), &grader.job)
        };
        let mut files = survey(&likely)?;
        if wanted
            .iter()
            .all(|wanted| wanted.candidates(&files).is_empty())
        {
            files.extend(survey(&unlikely)?);
        }
        Ok(files)
    }

    /// Records a missing function, when the exercise's other one is there. Its kinds count as
    /// crashes.
    fn miss(&mut self, wanted: &Wanted, files: &[LoadedFile], rules: Vec<Rule>) {
        self.mark.missing = (!rules.is_empty()).then(|| wanted.why_missing(files, None));
        let crash = |rule| KindResult::untried(rule, Verdict::Crash);
        self.mark.results.extend(rules.into_iter().map(crash));
    }

    /// Adds the results of the best candidate to the mark, with notes on what was chosen.
    fn take_best(
        &mut self,
        candidates: &[Candidate<'_>],
        wanted: Option<&Wanted>,
        try_kinds: impl Fn(Attempt<'_, J>) -> Result<Outcome, AttemptError>,
    ) -> anyhow::Result<Result<(), Phrase>> {
        let attempt = |candidate: &Candidate<'_>, scope: Scope<'_>| {
            try_kinds(Attempt::new(self.grader, candidate, scope, &self.budget)?)
        };
        let best = best_of(
            candidates,
            self.deadline,
            &self.grader.terms.weights,
            attempt,
        )?;
        let Best {
            candidate,
            outcome,
            has_tried_all,
        } = best.expect("there is a candidate");
        let chosen = &candidate.solution.shown;
        let mut others: Vec<&str> = candidates
            .iter()
            .map(|other| &*other.solution.shown)
            .collect();
        others.retain(|other| other != chosen);
        others.sort();
        others.dedup();
        if !others.is_empty() {
            let (chosen, others) = (chosen.clone(), listed(others));
            self.mark.note(Phrase::ChoseFile { chosen, others });
        }
        if !has_tried_all {
            self.mark.note(Phrase::NotAllTried);
        }
        let choices = wanted.zip(candidate.callee());
        for note in choices
            .into_iter()
            .flat_map(|(wanted, callee)| wanted.notes(callee))
        {
            self.mark.note(note);
        }
        self.mark.graded.push(Graded {
            file: chosen.clone(),
            function: candidate.callee().map(|callee| callee.name.into()),
        });
        Ok(outcome.map(
            |Outcome {
                 results,
                 notes,
                 rest,
             }| {
                self.mark.results.extend(results);
                notes.into_iter().for_each(|note| self.mark.note(note));
                self.budget = rest;
            },
        ))
    }
}
