//! `classify`, `annotate`, `deduce`, `autoplay` and `replay`: files through a job to the destination.

use std::path::PathBuf;

use clap::Args;

use super::console::Status;
use super::files;
use super::options::{InputArgs, OutputArgs};
use super::results::ResultWriter;
use crate::cli::games::JobArgs;
use crate::engine::encode_results;
use crate::games::Job;
use crate::input::{Inputs, Notice};
use crate::output::{Encoder, OutputFormat, Summary};
use crate::phrases::Phrase;
use crate::pipeline;
use crate::record::WordSet;

#[derive(Args)]
pub struct BulkArgs<G: JobArgs> {
    #[command(flatten)]
    game: G,
    #[command(flatten)]
    input: InputArgs,
    /// The format [default: jsonl, or csv for -o NAME.csv]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Option<OutputFormat>,
    #[command(flatten)]
    output: OutputArgs,
    /// Exit with 0 even if a record is an error
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    exit_zero: bool,
}

impl<G: JobArgs> BulkArgs<G> {
    pub fn run(self) -> anyhow::Result<Status> {
        self.run_adapted(|job, _| Ok((job, Vec::new())))
    }

    /// Runs another job in place of the game's own. `adapt` gets the game's job and the files that
    /// the command reads and writes. It returns the new job, with notes for the user.
    pub fn run_adapted<J: Job>(
        self,
        adapt: impl FnOnce(G::Task, &[PathBuf]) -> anyhow::Result<(J, Vec<Phrase>)>,
    ) -> anyhow::Result<Status> {
        let Self { input, output, .. } = self;
        let paths = input.paths();
        let own_files = [&paths, output.target.output.as_slice()].concat();
        let (mut job, notes) = adapt(input.job(self.game)?, &own_files)?;
        let words = job.words();
        let format = output
            .target
            .format(self.to)?
            .unwrap_or(OutputFormat::Jsonl);
        let read_options = input.read_options(&job, &output, None);
        let mut encode_options = output.encode_options(format, &input)?;
        encode_options.has_pictures = J::PICTURE_KEY.is_some();
        let palette = encode_options.palette;
        let written = output.written_words(&words)?;

        let mut destination = output.target.open(&paths)?;
        let encoder = Encoder::new(format, encode_options);
        if encoder.starts_with_a_gap() && !output.summary {
            destination.drop_first_byte();
        }
        if !output.summary && destination.write(&encoder.header(&job.keys())).is_break() {
            destination.finish(false)?;
            return Ok(Status::Success);
        }

        let mut console = output.console(&paths, !output.summary && destination.is_terminal());
        console.tell(notes.iter().map(|note| Notice::Note(note.to_string())));
        let (files, reader) =
            Inputs::with_reader(files::inputs(paths, console.progress()), read_options);
        let fatal = WordSet::among(&words, |word| output.fail_fast && word.is_failure());
        let grouper = output.grouper();
        let writer = ResultWriter::new(destination, console, grouper.as_ref());
        let work = encode_results(job.clone(), reader, encoder, written, fatal, grouper);
        let mut writer = pipeline::run(output.target.jobs(), files, work, writer)?;

        if !writer.has_stopped {
            let advice = job.advice(&writer.tally);
            writer
                .console
                .tell(advice.map(|note| Notice::Note(note.into())));
        }
        let has_read_all = writer.console.close();
        let status = Status::of(has_read_all, self.exit_zero || writer.tally.failures() == 0);
        let closing = if output.summary {
            writer.summarize(&Summary {
                words,
                rated: None,
                format,
                palette,
            })
        } else {
            Vec::new()
        };
        writer.finish(&closing, has_read_all)?;
        Ok(status)
    }
}
