//! `classify`, `annotate`, `deduce` and `replay`: files through a job to the destination.

use std::ops::ControlFlow;
use std::sync::Arc;

use clap::Args;

use super::files;
use super::options::{GameArgs, InputArgs, OutputArgs};
use super::results::ResultWriter;
use super::status::Status;
use crate::cli::games::JobArgs;
use crate::games::Job;
use crate::input::{Chunk, ChunkReader, Inputs, Notice, RecordSink};
use crate::output::{Encoder, Format, Head, summary};
use crate::pipeline::{self, FULL_BATCH, Outlet};
use crate::record::{Out, Record, Report, Slot, SmallBoard, WordSet};

#[derive(Args)]
pub struct BulkArgs<G: JobArgs> {
    #[command(flatten)]
    game: GameArgs<G>,
    #[command(flatten)]
    input: InputArgs,
    /// The format [default: jsonl, or csv for -o NAME.csv]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    /// Exit with 0 even if a record is an error
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    exit_zero: bool,
}

impl<G: JobArgs> BulkArgs<G> {
    pub fn run(self) -> anyhow::Result<Status> {
        let Self {
            game,
            input,
            to,
            output,
            exit_zero,
        } = self;
        let mut job = input.job(game)?;
        let words = job.words();
        let paths = input.paths();
        let format = to.unwrap_or(output.target.usual_format());
        let read_options = Arc::new(input.read_options(&job, &output, None));
        let mut encode_options = output.encode_options(format, &input)?;
        encode_options.has_pictures = G::Job::PICTURE_KEY.is_some();
        let palette = encode_options.palette;
        let written = output.written_words(&words)?;

        let mut destination = output.target.open(&paths)?;
        if format == Format::Text && encode_options.has_pictures && !output.summary {
            destination.drop_first_byte();
        }
        let mut encoder = Encoder::new(format, encode_options);
        if !output.summary && destination.write(&encoder.header(&job.keys())).is_break() {
            destination.finish(false)?;
            return Ok(Status::Success);
        }

        let console = output.console(&paths, !output.summary && destination.is_terminal());
        let files = Inputs::new(
            files::inputs(paths, console.progress()),
            Arc::clone(&read_options),
        );
        let mut reader = ChunkReader::new(read_options);
        let fatal = WordSet::among(&words, |word| output.fail_fast && word.is_failure());
        let mut workers_job = job.clone();
        let work = move |chunk: &Chunk, outlet: &mut Outlet<ResultWriter>| {
            outlet.batch.begin(chunk);
            encoder.begin(chunk.origin.file_name());
            let mut worker = Worker {
                job: &mut workers_job,
                encoder: &mut encoder,
                outlet,
                written,
                fatal,
            };
            let flow = reader.read(chunk, &mut worker);
            outlet.batch.end(flow);
        };
        let mut writer = pipeline::run(
            output.target.jobs(),
            files,
            work,
            ResultWriter::new(destination, console),
        )?;

        if !writer.has_stopped {
            let advice = job.advice(&writer.tally);
            writer.console.tell(advice.map(Notice::note));
        }
        let has_read_all = writer.console.close();
        let status = Status::of(has_read_all, exit_zero || writer.tally.failures() == 0);
        let closing = if output.summary {
            summary(&writer.tally, &words, format, palette)
        } else {
            Vec::new()
        };
        writer.finish(&closing, has_read_all)?;
        Ok(status)
    }
}

struct Worker<'w, J> {
    job: &'w mut J,
    encoder: &'w mut Encoder,
    outlet: &'w mut Outlet<ResultWriter>,
    /// The words of the records that are written.
    written: WordSet,
    /// The words that end the run.
    fatal: WordSet,
}

impl<J: Job> RecordSink for Worker<'_, J> {
    fn take(&mut self, record: &Record<'_>) -> ControlFlow<()> {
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

    /// Copies the results that have been written before. The first of each kind, and so any that
    /// is not to be written or ends the run, goes the ordinary way.
    fn take_small(&mut self, boards: &[SmallBoard<'_>]) -> ControlFlow<()> {
        let mut slots = [Slot::default(); SmallBoard::BATCH_LENGTH];
        let mut memo_keys = [None; SmallBoard::BATCH_LENGTH];
        for ((board, slot), memo_key) in boards.iter().zip(&mut slots).zip(&mut memo_keys) {
            if let Some(report) = self.job.look_up(board) {
                *slot = report.word().slot();
                *memo_key = report.memo_key();
            }
        }

        let mut record = Record::default();
        let mut done = 0;
        loop {
            let copied =
                self.encoder
                    .copy_results(&boards[done..], &memo_keys[done..], self.outlet.bytes());
            for &slot in &slots[done..][..copied] {
                self.outlet.batch.tally.count_slot(slot);
            }
            done += copied;
            let Some(board) = boards.get(done) else {
                self.outlet.spill();
                return ControlFlow::Continue(());
            };
            board.fill(&mut record);
            self.take(&record)?;
            done += 1;
        }
    }
}

impl Out for Outlet<ResultWriter> {
    #[inline]
    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.batch.bytes
    }

    #[inline]
    fn spill(&mut self) {
        if self.batch.bytes.len() >= FULL_BATCH {
            self.flush();
        }
    }
}
