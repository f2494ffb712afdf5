//! Sets a check up, and runs it with the answers that were asked for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure};

use super::against::AnswerFile;
use super::args::{AnswerArgs, CheckArgs, CheckFormat};
use super::checker::Checker;
use super::examiner::Examiner;
use super::pending::collect_cases;
use super::report::{self, Reporter};
use crate::cli::call::Call;
use crate::cli::console::Status;
use crate::cli::destination::Destination;
use crate::cli::files;
use crate::cli::games::JobArgs;
use crate::games::{Judge, KeyRole};
use crate::input::{Chunk, ChunkReader, Inputs, Notice};
use crate::judge::{Comparer, extra_keys, with_every_extra};
use crate::phrases::Phrase;
use crate::pipeline::{self, Outlet};
use crate::runner::{Interface, Invocation, Launch, Program, SandboxArgs};

impl<G: JobArgs<Task: Judge>> CheckArgs<G> {
    pub fn run(self) -> anyhow::Result<Status> {
        let Self {
            game,
            mut answers,
            sandbox,
            input,
            to,
            output,
        } = self;
        let mut job = input.job(game)?;
        let asked_keys = extra_keys(&mut job);
        if answers.call.is_some() {
            answers
                .course
                .compare_by_default(G::Task::FUNCTION.compared);
        }
        let mut job = answers.course.job(job)?;
        let interface = answers.interface(&job)?;
        let format = CheckFormat::choose(to, &output)?;
        let paths = input.paths();
        let is_stdin = |path: &Path| path == "-";
        ensure!(
            !(output.summary && format == CheckFormat::Junit),
            "--summary cannot be written as JUnit XML, which has its own totals"
        );
        ensure!(
            !(answers.against.as_deref().is_some_and(is_stdin)
                && paths.iter().any(|path| is_stdin(path))),
            "the records and --against cannot both be standard input"
        );
        let expected = answers.are_in_records().then_some(&answers.expected);
        let options = input.read_options(&with_every_extra(job.clone()), &output, expected);
        let compare_options = answers.compare_options(interface.as_ref(), asked_keys, &options);
        let mut comparer = Comparer::new(&mut job, compare_options)?;
        let mut own_files = paths.clone();
        own_files.extend(output.target.output.clone());
        own_files.extend(answers.counterexample.clone());
        let program = program(
            &answers,
            interface,
            sandbox,
            &own_files,
            &mut job,
            &mut comparer,
        )?;

        let mut inputs = paths.clone();
        inputs.extend(answers.against.clone());
        inputs.extend(answers.call.as_ref().map(|call| call.file.clone()));
        let rows_key = answers.course.rows_key::<G::Task>();
        let rows_key = rows_key.filter(|_| answers.extract.is_none());
        let open = |path| AnswerFile::open(path, comparer.keys(), rows_key, &options);
        let answer_file = answers.against.as_deref().map(open).transpose()?;
        let create = |path| Destination::open(Some(path), &inputs);
        let counterexample = answers.counterexample.as_deref().map(create).transpose()?;
        let (recorder, reporter) = report::open(format, &input, &output, &inputs)?;

        let files = files::inputs(paths, reporter.writer.console.progress());
        let (files, reader) = Inputs::with_reader(files, options);
        let mut setup = Setup {
            files,
            reader,
            checker: Checker {
                job: job.clone(),
                comparer,
                recorder,
            },
            reporter,
            jobs: output.target.jobs(),
        };
        let reporter = if let Some(file) = answer_file {
            setup.against(file)?
        } else if let Some((program, notes)) = program {
            let notes = notes.iter().map(|note| Notice::Note(note.to_string()));
            setup.reporter.writer.console.tell(notes);
            setup.with_program(program, answers.keep_going, counterexample)?
        } else {
            setup.in_records(answers.expected)?
        };
        reporter.finish(&job)
    }
}

/// The program that gives the answers, if there is one. A called function cannot read `own_files`.
fn program<J: Judge>(
    answers: &AnswerArgs,
    interface: Option<Interface>,
    sandbox: SandboxArgs,
    own_files: &[PathBuf],
    job: &mut J,
    comparer: &mut Comparer<J>,
) -> anyhow::Result<Option<(Program, Vec<Phrase>)>> {
    let history = job
        .keys()
        .into_iter()
        .find(|key| J::KEYS.contains(&(key, KeyRole::History)));
    if let Some(key) = history.filter(|_| answers.exec.is_some() || answers.call.is_some()) {
        bail!(
            "a program gets only the last board of a game, so it cannot give {key}; save its results and use --against"
        );
    }
    sandbox.refuse_allow_without_call(answers.call.is_some())?;
    let Some(interface) = interface else {
        return Ok(None);
    };
    let Some(target) = &answers.call else {
        let launch = answers.exec.clone().map(Invocation::Shell).map(Launch::new);
        let program = |launch| Program::new(launch, interface, answers.timeout, job);
        return Ok(launch.map(|launch| (program(launch), Vec::new())));
    };
    let call = Call {
        target,
        interface,
        interpreter: answers.interpreter.clone(),
        field: answers.field,
        timeout: answers.timeout,
        sandbox,
        own_files,
    };
    call.program(job, comparer).map(Some)
}

/// Everything that a check needs, except the source of the answers.
struct Setup<J: Judge> {
    files: Inputs,
    reader: ChunkReader,
    checker: Checker<J>,
    reporter: Reporter,
    jobs: usize,
}

impl<J: Judge> Setup<J> {
    fn in_records(mut self, field: String) -> anyhow::Result<Reporter> {
        let work = move |chunk: &Chunk, outlet: &mut Outlet<Reporter>| {
            self.checker
                .check_field(&field, &mut self.reader, chunk, outlet)
        };
        pipeline::run(self.jobs, self.files, work, self.reporter)
    }

    fn against(mut self, file: AnswerFile) -> anyhow::Result<Reporter> {
        let file = Arc::new(file);
        let shared_file = Arc::clone(&file);
        let work = move |chunk: &Chunk, outlet: &mut Outlet<Reporter>| {
            self.checker
                .check_against(&shared_file, &mut self.reader, chunk, outlet)
        };
        let mut reporter = pipeline::run(self.jobs, self.files, work, self.reporter)?;
        if !reporter.writer.has_stopped {
            match file.has_more() {
                Ok(true) => {
                    let overall_failure =
                        format!("{} has more answers than there are records", file.name);
                    reporter.findings.overall_failure = Some(overall_failure);
                }
                Ok(false) => {}
                Err(failure) => reporter.writer.console.tell([Notice::Failure(failure)]),
            }
        }
        Ok(reporter)
    }

    fn with_program(
        mut self,
        program: Program,
        keeps_going: bool,
        counterexample: Option<Destination>,
    ) -> anyhow::Result<Reporter> {
        let mut job = self.checker.job.clone();
        let interface = program.interface.clone();
        let work = move |chunk: &Chunk, outlet: &mut Outlet<Examiner<J>>| {
            collect_cases(&mut job, &interface, &mut self.reader, chunk, outlet)
        };
        let examiner = Examiner::new(program, self.checker, self.reporter, keeps_going, self.jobs);
        pipeline::run(self.jobs, self.files, work, examiner)?.finish(counterexample)
    }
}
