//! `classify`, `annotate` and `replay`: files through a job to the destination.

use std::ops::ControlFlow;
use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::Status;
use crate::args::{BulkArgs, GameArgs};
use crate::console::{Console, Notice};
use crate::input::{Chunk, Files, Taker};
use crate::jobs::Job;
use crate::model::{Record, Report, Series, Tally, Word, Words};
use crate::output::summary::summary;
use crate::output::{Destination, Encoder, Format, Head, NO_MEMO, Out};
use crate::pipeline::{self, FULL_BATCH, Outlet, Sink};

pub fn run<G: GameArgs>(args: BulkArgs<G>) -> anyhow::Result<Status> {
    let BulkArgs {
        game,
        input,
        output,
        to,
        exit_zero,
    } = args;
    let mut job = game.job()?;
    let format = to.unwrap_or(output.target.usual_format());
    let (reading, paths) = (
        Arc::new(input.reading(job.game(), &output, None)),
        input.paths(),
    );
    let (shape, written) = (
        output.shape(format, job.game(), &paths)?,
        output.written(G::Job::WORDS)?,
    );
    let (palette, mut destination) = (shape.palette, output.target.open(&paths)?);
    if format == Format::Text && shape.pictures && !output.summary {
        destination.drop_first_byte();
    }
    let mut encoder = Encoder::new(format, shape);
    if !output.summary && destination.write(&encoder.header(&job.keys())).is_break() {
        return destination.finish(false).map(|()| Status::Success);
    }

    let console = output.console(&paths, !output.summary && destination.is_terminal());
    let files = Files::new(paths, Arc::clone(&reading), console.progress().clone());
    let fatal: Words = G::Job::WORDS
        .iter()
        .copied()
        .filter(|word| output.fail_fast && word.is_error())
        .collect();
    let worker = move |chunk: &Chunk, outlet: &mut Outlet<Writer>| {
        outlet.batch.notices.clone_from(&chunk.notices);
        encoder.begin(&chunk.file);
        let flow = chunk.read(
            &reading,
            &mut Worker {
                job: &mut job,
                encoder: &mut encoder,
                outlet,
                written,
                fatal,
            },
        );
        outlet.batch.is_last = flow.is_break();
    };
    let writer = Writer {
        destination,
        console,
        tally: Tally::default(),
        stopped_early: false,
    };
    let Writer {
        mut destination,
        console,
        tally,
        stopped_early,
    } = pipeline::run(output.target.jobs(), files, worker, writer)?;

    let read_all = console.close();
    let closing = if output.summary {
        summary(&tally, G::Job::WORDS, format, palette)
    } else {
        Vec::new()
    };
    let is_whole = destination.write(&closing).is_continue() && read_all && !stopped_early;
    destination.finish(is_whole)?;
    Ok(Status::of(read_all, exit_zero || tally.errors() == 0))
}

struct Worker<'w, J> {
    job: &'w mut J,
    encoder: &'w mut Encoder,
    outlet: &'w mut Outlet<Writer>,
    written: Words,
    /// The words that end the run.
    fatal: Words,
}

impl<J: Job> Taker for Worker<'_, J> {
    #[inline(always)]
    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        let report = self.job.run(record);
        let word = report.word();
        self.outlet.batch.tally.count(word);
        if self.written.contains(word) {
            self.encoder.write(Head::of(record), &report, self.outlet);
            self.outlet.spill();
        }
        if self.fatal.contains(word) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn takes_series(&self) -> bool {
        self.job.takes_series() && self.fatal.is_empty()
    }

    fn series(&mut self, series: &Series<'_>) -> usize {
        let mut reports = ArrayVec::<_, { Series::LONGEST }>::new();
        reports.extend(self.job.run_series(series));
        // In a loop of their own, many table lookups are under way at once.
        let (mut words, mut memos) = ([Word::Pass; Series::LONGEST], [NO_MEMO; Series::LONGEST]);
        for ((report, word), memo) in reports.iter().zip(&mut words).zip(&mut memos) {
            (*word, *memo) = (
                report.word(),
                report.memo().map_or(NO_MEMO, |key| key as u16),
            );
        }
        self.outlet.batch.tally.count_all(&words, J::WORDS);
        if !self.written.is_empty() {
            self.encoder
                .write_series(series, &reports, &memos, self.written, self.outlet);
            self.outlet.spill();
        }
        reports.len()
    }
}

#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    tally: Tally,
    notices: Vec<Notice>,
    /// `--fail-fast` ends the run with this batch.
    is_last: bool,
}

struct Writer {
    destination: Destination,
    console: Console,
    tally: Tally,
    stopped_early: bool,
}

impl Sink for Writer {
    type Batch = Batch;

    fn take(&mut self, batch: &mut Batch) -> ControlFlow<()> {
        self.console.tell(&mut batch.notices);
        self.tally.absorb(&mut batch.tally);
        self.destination.write(&batch.bytes)?;
        batch.bytes.clear();
        batch.bytes.shrink_to(4 * FULL_BATCH);
        self.stopped_early = batch.is_last;
        if batch.is_last {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.destination.watch()
    }
}

impl Out for Outlet<Writer> {
    #[inline(always)]
    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.batch.bytes
    }

    #[inline(always)]
    fn spill(&mut self) {
        if self.batch.bytes.len() >= 2 * FULL_BATCH {
            self.flush();
        }
    }
}
