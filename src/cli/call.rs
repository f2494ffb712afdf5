//! `--call`, as `check` and `autoplay` have it: from a file's name to a program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::games::Judge;
use crate::judge::Comparer;
use crate::phrases::Phrase;
use crate::runner::{
    Callee, Caller, Candidate, FieldForm, Interface, Language, Program, Sandbox, SandboxArgs,
    Solution, Wanted, best_on_trials, callable_language,
};

/// `FILE` or `FILE:FUNCTION`.
#[derive(Clone)]
pub struct CallTarget {
    pub file: PathBuf,
    function: Option<String>,
}

impl From<OsString> for CallTarget {
    /// A path may contain colons, so text that ends like a source file is taken as a path with no
    /// function.
    fn from(text: OsString) -> Self {
        let whole = PathBuf::from(text);
        match whole.to_str().and_then(|text| text.rsplit_once(':')) {
            Some((file, function)) if Language::of(&whole).is_none() => Self {
                file: file.into(),
                function: Some(function.into()),
            },
            _ => Self {
                file: whole,
                function: None,
            },
        }
    }
}

pub struct Call<'a> {
    pub target: &'a CallTarget,
    pub interface: Interface,
    pub interpreter: Option<String>,
    pub field: Option<FieldForm>,
    pub timeout: Duration,
    pub sandbox: SandboxArgs,
    /// The files that gridbatch reads and writes, which the function must not see.
    pub own_files: &'a [PathBuf],
}

impl Call<'_> {
    /// The program for the best candidate in the file, with notes on what was chosen and left out.
    pub fn program<J: Judge>(
        self,
        job: &mut J,
        comparer: &mut Comparer<J>,
    ) -> anyhow::Result<(Program, Vec<Phrase>)> {
        let file = &self.target.file;
        let solution = Solution::of_file(file);
        let language = callable_language(file, &J::FUNCTION, &self.interface)
            .context(solution.shown.clone())?;
        file.metadata().context(solution.shown.clone())?;
        let wanted = Wanted {
            names: match &self.target.function {
                Some(name) => vec![name.clone()],
                None => J::FUNCTION.names.iter().map(|&name| name.into()).collect(),
            },
            conventions: Box::new(J::FUNCTION.conventions),
            forms: FieldForm::choices::<J>(self.field)?,
        };
        let sandbox = Sandbox::new(self.sandbox, std::slice::from_ref(file), self.own_files)?;
        let caller = Caller::new(
            language,
            self.interface,
            self.interpreter,
            self.timeout,
            &sandbox,
        )?;
        call_best(&solution, &wanted, &caller, &sandbox, job, comparer).context(solution.shown)
    }
}

fn call_best<J: Judge>(
    solution: &Solution,
    wanted: &Wanted,
    caller: &Caller,
    sandbox: &Sandbox,
    job: &mut J,
    comparer: &mut Comparer<J>,
) -> anyhow::Result<(Program, Vec<Phrase>)> {
    let files = caller.survey(&[solution], &wanted.plain_names(), sandbox, None, job)?;
    let candidates = wanted.candidates(&files);
    let callees: Vec<&Callee<'_>> = candidates.iter().filter_map(Candidate::callee).collect();
    ensure!(!callees.is_empty(), wanted.why_missing(&files, None));
    let plain_job = job.clone();
    let program_for = |index: usize| caller.program(solution, callees[index], sandbox, &plain_job);
    let best = best_on_trials(callees.len(), program_for, job, comparer)?;
    Ok((program_for(best)?, wanted.notes(callees[best])))
}
