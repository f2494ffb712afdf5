//! Loads files to see which functions they give.
//!
//! The adapter leaves out a statement that fails. One that never ends, or ends the process, takes
//! the adapter with it, so the file is then loaded again without that statement.

use std::collections::BTreeMap;

use anyhow::bail;
use serde_json::json;

use super::caller::Caller;
use super::contents::{Contents, LoadedFile, Omission, OmissionCause};
use super::interface::Request;
use super::program::Program;
use super::reply::{Reply, Symptom};
use super::sandbox::Sandbox;
use super::solution::Solution;
use super::time_limit::TimeLimit;
use crate::games::Judge;
use crate::phrases::{CodeError, LeftOut, Phrase};

/// `check` has no limit on its time, so this bounds the wait for a file of endless loops.
const MAX_SKIPS: usize = 20;

/// Why each statement that took the adapter with it is left out, by its key.
type Skips = BTreeMap<String, Phrase>;

impl Caller {
    /// Loads one author's files, in one run if nothing goes wrong. `wanted` holds names in lower
    /// case and without underscores. Fails only for a fault of this machine.
    pub fn survey<J: Judge>(
        &self,
        solutions: &[&Solution],
        wanted: &[String],
        sandbox: &Sandbox,
        time_limit: Option<&TimeLimit>,
        job: &J,
    ) -> anyhow::Result<Vec<LoadedFile>> {
        let mut files = Vec::new();
        let mut keep = |solution: &Solution, contents| {
            let solution = solution.clone();
            files.push(LoadedFile { solution, contents });
        };
        let mut waiting = Vec::new();
        for &solution in solutions {
            match self.source(solution, sandbox) {
                Ok(source) => {
                    let request = json!({"source": source, "wanted": wanted});
                    waiting.push((solution, Request::of_survey(&request)));
                }
                Err(cause) => keep(solution, Err(cause)),
            }
        }
        let mut skips = Skips::new();
        let mut rest = &waiting[..];
        while let Some((first, _)) = rest.first() {
            let keys: Vec<String> = skips.keys().cloned().collect();
            let mut program = self.adapter(first, None, &keys, sandbox, job)?;
            program.time_limit = time_limit.cloned();
            let requests: Vec<&Request> = rest.iter().map(|(_, request)| request).collect();
            for reply in program.call(&requests, program.timeout) {
                if skip_culprit(&reply, &program, &mut skips)? {
                    break;
                }
                let count = if matches!(reply, Reply::OutOfTime(_)) {
                    rest.len()
                } else {
                    1
                };
                for (solution, _) in rest.split_off(..count).unwrap_or_default() {
                    keep(solution, contents_of(&reply, solution, &skips));
                }
            }
        }
        let loaded = files.iter().flat_map(|file| &file.contents);
        for left_out in loaded.flat_map(|contents| &contents.left_out) {
            self.require_numpy_after::<J>(&left_out.cause)?;
        }
        Ok(files)
    }
}

/// Leaves out, from now on, the statement that the reply blames. Returns whether there was one.
fn skip_culprit(reply: &Reply, program: &Program, skips: &mut Skips) -> anyhow::Result<bool> {
    let cause = match reply {
        Reply::Crash(crash) if crash.symptom == Some(Symptom::NotSetUp) => {
            bail!("{}", crash.cause())
        }
        // A file's total memory use is not the fault of the statement that happens to be running.
        Reply::Crash(crash) if matches!(crash.ending, Phrase::Stopped(_)) => return Ok(false),
        Reply::Crash(crash) => Phrase::EndedProcess(Box::new(crash.ending.clone())),
        Reply::Timeout(time) => Phrase::DidNotEnd(*time),
        _ => return Ok(false),
    };
    let key = program
        .events()
        .statement
        .filter(|_| skips.len() < MAX_SKIPS);
    Ok(key.is_some_and(|key| skips.insert(key, cause).is_none()))
}

fn contents_of(reply: &Reply, solution: &Solution, skips: &Skips) -> Result<Contents, Phrase> {
    let unreadable = |error: serde_json::Error| {
        Phrase::CodeError(CodeError::UnreadableResult(error.to_string()))
    };
    let mut contents: Contents = match reply {
        Reply::Returned(returned) => serde_json::from_str(&returned.json).map_err(unreadable)?,
        Reply::Timeout(time) | Reply::OutOfTime(time) => {
            return Err(Phrase::LoadingTimedOut(*time));
        }
        Reply::Crash(crash) => return Err(Phrase::LoadingCrashed(Box::new(crash.explanation()))),
        _ => return Err(Phrase::LoadingFlooded),
    };
    for Omission {
        mut place,
        text,
        error,
    } in contents.omissions.drain(..)
    {
        let cause = match error {
            OmissionCause::Failed(error) => Phrase::CodeError(error),
            OmissionCause::Skipped { skipped } => {
                skips.get(&skipped).cloned().unwrap_or(skipped.into())
            }
        };
        place.file.get_or_insert_with(|| solution.file_name());
        let cause = Box::new(cause);
        contents.left_out.push(LeftOut { place, text, cause });
    }
    contents.skips = skips.keys().cloned().collect();
    Ok(contents)
}
