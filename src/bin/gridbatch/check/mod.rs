//! `check`: someone's answers against the correct ones.
//!
//! The workers turn records into cases that carry their correct results. The examiner, which is
//! the pipeline's sink and so sees them in order, finds each one's answer and judges it.

mod answer;
mod case;
mod exec;
mod finding;
mod report;
mod saved;

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::ensure;

use crate::Status;
use crate::args::{CheckArgs, CheckFormat, GameArgs};
use crate::console::Console;
use crate::input::{Chunk, Files};
use crate::jobs::Job;
use crate::model::Record;
use crate::output::{Destination, Format, json};
use crate::pipeline::{self, FULL_BATCH, Outlet, Sink};
use answer::Judge;
use case::Cases;
pub use exec::supervise;
use exec::{Program, Quiz};
use finding::Finding;
use report::Verdicts;
use saved::Saved;

pub fn run<G: GameArgs>(args: CheckArgs<G>) -> anyhow::Result<Status> {
    let CheckArgs {
        game,
        answers,
        input,
        to,
        output,
    } = args;
    let job = game.job()?;
    let format = to.unwrap_or(match output.target.usual_format() {
        Format::Csv => CheckFormat::Csv,
        _ if output.summary => CheckFormat::Jsonl,
        _ => CheckFormat::Text,
    });
    ensure!(
        !(output.summary && format == CheckFormat::Junit),
        "--summary cannot be written as JUnit XML, which has its own totals"
    );
    let in_records = answers.against.is_none() && answers.exec.is_none();

    let paths = input.paths();
    let reading = Arc::new(input.reading(
        job.game(),
        &output,
        in_records.then(|| answers.expected.clone()),
    ));
    let judge = Judge::new(
        &job,
        reading.symbols.clone(),
        &answers.labels,
        in_records,
        answers.lenient,
    )?;
    ensure!(
        !paths
            .iter()
            .any(|path| *path == *"-" && answers.against.as_ref() == Some(path)),
        "the records and --against cannot both be standard input"
    );

    let inputs: Vec<_> = paths.iter().chain(&answers.against).cloned().collect();
    let counterexample = answers
        .counterexample
        .as_deref()
        .map(|path| Destination::open(Some(path), &inputs))
        .transpose()?;
    let verdicts = Verdicts::new(
        format,
        &output,
        job.game(),
        &paths,
        output.target.open(&inputs)?,
    )?;
    let console = output.console(&paths, verdicts.go_to_terminal());
    let source = match (&answers.against, &answers.exec) {
        (Some(path), _) => Answers::Saved(Saved::open(path, reading.limit)?),
        (_, Some(command)) => {
            let program = Program::new(command, answers.each, answers.timeout, job.game());
            Answers::Program(Quiz::new(
                program,
                answers.keep_going,
                output.target.jobs(),
                console.progress().clone(),
            ))
        }
        _ => Answers::Records(answers.expected),
    };

    let files = Files::new(paths, Arc::clone(&reading), console.progress().clone());
    let (mut solver, mut results) = (job.clone(), json::Results::default());
    let worker = move |chunk: &Chunk, outlet: &mut Outlet<Examiner>| {
        outlet.batch.notices.clone_from(&chunk.notices);
        outlet.batch.file = Arc::clone(&chunk.file);
        let _ = chunk.read(&reading, &mut |record: &Record<'_>| {
            outlet
                .batch
                .push(record, &solver.run(record), reading.game, &mut results);
            if outlet.batch.size() >= FULL_BATCH {
                outlet.flush();
                outlet.batch.file = Arc::clone(&chunk.file);
            }
            ControlFlow::Continue(())
        });
    };
    let mut examiner = pipeline::run(
        output.target.jobs(),
        files,
        worker,
        Examiner {
            source,
            judge,
            verdicts,
            console,
        },
    )?;
    examiner.finish(job, counterexample)?;
    let read_all = examiner.console.close();
    examiner
        .verdicts
        .finish(read_all)
        .map(|passed| Status::of(read_all, passed))
}

/// Where the answers come from.
enum Answers {
    /// The field with this name.
    Records(String),
    Saved(Saved),
    Program(Quiz),
}

struct Examiner {
    source: Answers,
    judge: Judge,
    verdicts: Verdicts,
    console: Console,
}

impl Examiner {
    /// Deals with what is left when the records end.
    fn finish(&mut self, job: impl Job, counterexample: Option<Destination>) -> anyhow::Result<()> {
        match &mut self.source {
            Answers::Records(_) => {}
            Answers::Saved(saved) => saved.finish(&mut self.verdicts, &mut self.console),
            Answers::Program(quiz) => {
                if let Some(smallest) = quiz.finish(job, &mut self.judge, &mut self.verdicts) {
                    counterexample
                        .map(|file| file.deliver(&smallest))
                        .transpose()?;
                }
            }
        }
        Ok(())
    }
}

impl Sink for Examiner {
    type Batch = Cases;

    fn take(&mut self, cases: &mut Cases) -> ControlFlow<()> {
        let Self {
            source,
            judge,
            verdicts,
            console,
        } = self;
        console.tell(&mut cases.notices);
        match source {
            Answers::Records(name) => cases.iter().try_for_each(|case| {
                let answer = case.expected.filter(|answer| answer.bytes() != b"null");
                let missing = || Some(Finding::missing_field(name));
                verdicts.give(
                    &case,
                    answer,
                    Finding::unreadable(&case).or_else(|| {
                        answer.map_or_else(missing, |answer| judge.judge(&case, answer))
                    }),
                )
            })?,
            Answers::Saved(saved) => cases
                .iter()
                .try_for_each(|case| saved.examine(&case, judge, verdicts, console))?,
            Answers::Program(quiz) => quiz.add(std::mem::take(cases), judge, verdicts)?,
        }
        cases.clear();
        verdicts.flush()
    }

    fn tick(&mut self) -> ControlFlow<()> {
        if let Answers::Program(quiz) = &mut self.source {
            quiz.tick(&mut self.judge, &mut self.verdicts)?;
        }
        self.verdicts.watch()
    }
}
