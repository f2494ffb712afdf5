//! `generate`: corpora in which record *i* depends only on the seed, the settings and *i*.

use std::sync::Arc;

use anyhow::ensure;
use clap::Args;

use super::console::{Console, Status};
use super::options::TargetArgs;
use super::results::ResultWriter;
use crate::cli::games::CorpusArgs;
use crate::games::{Corpus, Job, Numbers, Seed, Subject};
use crate::input::Notice;
use crate::output::{OutputFormat, json, text};
use crate::pipeline::{self, Outlet, Source};
use crate::record::{Datum, Fields, Out, Value};

const USUAL_COUNT: u64 = 100;
/// Leaves the upper streams of a seed for other uses than records.
const MAX_SKIP: u64 = 1 << 62;
/// With `--malformed`, the last of every this many records is corrupted.
const MALFORMED_EVERY: u64 = 10;
/// A worker makes records of about this many bytes at a time.
const PORTION_SIZE: usize = 256 << 10;
/// The approximate size of a record in bytes, not counting its cells.
const RECORD_OVERHEAD: usize = 64;

#[derive(Args)]
pub struct GenerateArgs<G: CorpusArgs> {
    #[command(flatten)]
    game: G,
    #[command(flatten)]
    selection: SelectionArgs,
    /// The format of the records [default: jsonl, or csv for -o NAME.csv]
    #[arg(long, value_name = "FORMAT")]
    to: Option<OutputFormat>,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Corpus")]
pub struct SelectionArgs {
    /// How many records to write [default: 100, or all with --all]
    #[arg(long, value_name = "N")]
    pub count: Option<u64>,
    /// Leave out the first N records, to make a later part of the same corpus
    #[arg(long, value_name = "N", default_value = "0", hide_short_help = true)]
    pub skip: u64,
    /// Each seed gives its own corpus, the same in every release
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// Add each record's result as "expected"
    #[arg(long)]
    pub answers: bool,
    /// Make every tenth record an invalid board or an invalid move
    #[arg(long, hide_short_help = true)]
    pub malformed: bool,
}

impl<G: CorpusArgs> GenerateArgs<G> {
    pub fn run(self) -> anyhow::Result<Status> {
        let Self {
            game,
            selection,
            to,
            target,
        } = self;
        let format = target.format(to)?.unwrap_or(OutputFormat::Jsonl);
        let (mut generator, numbers) = Generator::new(&game, selection, format)?;
        let portions = Portions {
            numbers,
            next_index: selection.skip,
            length: (PORTION_SIZE / (generator.corpus.cells() + RECORD_OVERHEAD)).max(1),
        };

        let header = generator.header()?;
        let mut destination = target.open(&[])?;
        if format == OutputFormat::Text {
            destination.drop_first_byte();
        }
        if destination.write(&header).is_break() {
            return destination.finish(false).map(|()| Status::Success);
        }
        let work = move |portion: &Portion, outlet: &mut Outlet<ResultWriter>| {
            if let Err(error) = generator.put_portion(portion, outlet) {
                outlet.batch.notices = vec![Notice::Failure(format!("{error:#}"))];
                outlet.batch.is_last = true;
            }
        };
        let writer = ResultWriter::new(destination, Console::new(true, false, None), None);
        let writer = pipeline::run(target.jobs(), portions, work, writer)?;
        let has_made_all = writer.console.close();
        writer.finish(b"", has_made_all)?;
        Ok(Status::of(has_made_all, true))
    }
}

impl SelectionArgs {
    /// The numbers of the records to write, from a corpus that lists all of its own or has no end.
    fn numbers(self, listing: Option<Numbers>) -> Numbers {
        let as_index = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        match listing {
            Some(all) => Box::new(
                all.skip(as_index(self.skip))
                    .take(self.count.map_or(usize::MAX, as_index)),
            ),
            None => {
                Box::new(self.skip..self.skip.saturating_add(self.count.unwrap_or(USUAL_COUNT)))
            }
        }
    }
}

/// Makes and writes the records of a corpus, each by itself.
#[derive(Clone)]
pub struct Generator<J: Job> {
    corpus: Arc<dyn Corpus<J::Subject>>,
    job: J,
    selection: SelectionArgs,
    format: OutputFormat,
    answers: json::ResultEncoder,
    /// A buffer for the current record's answer.
    answer: Vec<u8>,
}

impl<J: Job> Generator<J> {
    /// Gives the generator, and the numbers of the records that `selection` picks.
    pub fn new(
        game: &impl CorpusArgs<Job = J>,
        selection: SelectionArgs,
        format: OutputFormat,
    ) -> anyhow::Result<(Self, Numbers)> {
        ensure!(selection.skip < MAX_SKIP, "--skip must be below {MAX_SKIP}");
        let corpus: Arc<dyn Corpus<_>> = game.corpus(selection.seed, format)?.into();
        let listing = corpus.listing();
        ensure!(
            listing.is_none() || !selection.malformed,
            "--all cannot be used with --malformed"
        );
        let generator = Self {
            corpus,
            job: game.job(format)?,
            selection,
            format,
            answers: json::ResultEncoder::new(true),
            answer: Vec::new(),
        };
        Ok((generator, selection.numbers(listing)))
    }

    fn header(&self) -> anyhow::Result<Vec<u8>> {
        if !self.format.is_table() {
            return Ok(Vec::new());
        }
        let mut keys = Vec::new();
        let subject = self.make(0, 0)?;
        let expected = self.selection.answers.then_some(&[][..]);
        describe(0, &subject, expected, &mut keys);
        Ok(self.format.table().row(keys))
    }

    /// The record at `index` in the corpus, which has this `number` in its listing.
    fn make(&self, index: u64, number: u64) -> anyhow::Result<J::Subject> {
        let seed = Seed {
            of_corpus: self.selection.seed,
            stream: index,
        };
        if !self.selection.malformed {
            return self.corpus.make(number, seed);
        }
        // Malformed records do not use up a number, so that every kind of record still comes up.
        let mut subject = self.corpus.make(number - number / MALFORMED_EVERY, seed)?;
        if (index + 1).is_multiple_of(MALFORMED_EVERY) {
            let mut dice = Seed {
                stream: !index,
                ..seed
            }
            .dice();
            subject.corrupt(index / MALFORMED_EVERY, &mut dice);
        }
        Ok(subject)
    }

    fn put_portion(
        &mut self,
        portion: &Portion,
        outlet: &mut Outlet<ResultWriter>,
    ) -> anyhow::Result<()> {
        for (index, &number) in (portion.first_index..).zip(&portion.numbers) {
            self.put_record(index, number, outlet.bytes())?;
            outlet.spill();
        }
        Ok(())
    }

    pub fn put_record(&mut self, index: u64, number: u64, out: &mut Vec<u8>) -> anyhow::Result<()> {
        let (id, subject) = (index + 1, &self.make(index, number)?);
        let expected = self.selection.answers.then(|| {
            self.answer.clear();
            self.answers
                .put_object(&self.job.run_on(subject), &mut self.answer);
            &self.answer[..]
        });
        match self.format {
            OutputFormat::Jsonl => {
                json::put_object(out, |members| describe(id, subject, expected, members));
                out.push(b'\n');
            }
            OutputFormat::Csv | OutputFormat::Tsv => self
                .format
                .table()
                .put_row(out, |columns| describe(id, subject, expected, columns)),
            OutputFormat::Text => {
                out.push(b'\n');
                describe(id, subject, expected, &mut text::RecordLines(out));
            }
        }
        Ok(())
    }
}

/// `expected` is the result, in JSON.
fn describe(id: u64, subject: &impl Subject, expected: Option<&[u8]>, fields: &mut impl Fields) {
    fields.put("id", Some(Datum::Number(id.cast_signed())));
    subject.describe(fields);
    if let Some(expected) = expected {
        fields.put("expected", Some(Datum::Input(Value::Json(expected))));
    }
}

/// Some consecutive records.
#[derive(Default)]
struct Portion {
    first_index: u64,
    numbers: Vec<u64>,
}

struct Portions {
    numbers: Numbers,
    next_index: u64,
    length: usize,
}

impl Source for Portions {
    type Work = Portion;

    fn next(&mut self, portion: &mut Portion) -> bool {
        portion.first_index = self.next_index;
        portion.numbers.clear();
        portion
            .numbers
            .extend(self.numbers.by_ref().take(self.length));
        self.next_index += portion.numbers.len() as u64;
        !portion.numbers.is_empty()
    }
}
