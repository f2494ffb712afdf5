//! `generate`: corpora in which record *i* depends only on the seed, the settings and *i*.
//!
//! Users store seeds, so the records that a mix gives for a seed must never change.

mod garden;
mod minefield;
mod tictactoe;

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::Status;
use crate::args::{CorpusArgs, GenerateGame, explain};
use crate::dice::Dice;
use crate::input::Reading;
use crate::jobs::{Annotate, Classify, Job, Replay, Settings};
use crate::model::{Datum, Fields, Report, Sketch, Subject, Value};
use crate::output::{Destination, Format, csv, json, text};
use crate::pipeline::{self, FULL_BATCH, Outlet, Sink, Source};

/// Makes the records of one game.
trait Mix: Send + Sync {
    /// For a mix that lists everything: the numbers of its records, in order.
    fn listing(&self) -> Option<Numbers> {
        None
    }

    /// The record with this number. The number picks its kind, and the dice the rest.
    fn make(&self, number: u64, dice: &dyn Fn() -> Dice) -> Subject;

    /// About how many cells a record has.
    fn cells(&self) -> usize;
}

type Numbers = Box<dyn Iterator<Item = u64> + Send>;

/// With `--malformed`, the last of every so many records is spoiled.
const MALFORMED_EVERY: u64 = 10;

pub fn run(game: GenerateGame) -> anyhow::Result<Status> {
    match game {
        GenerateGame::Tictactoe {
            rules,
            all,
            legal,
            corpus,
        } => {
            let rules = rules.rules()?;
            write(
                tictactoe::mix(rules, all, legal, corpus.seed)?,
                Classify::new(rules, Vec::new()).map_err(explain)?,
                &corpus,
            )
        }
        GenerateGame::Garden { mix, corpus } => {
            let is_json = format(&corpus) == Format::Jsonl;
            write(
                garden::mix(&mix, is_json)?,
                Annotate::new((!is_json).then_some('.'), Vec::new()),
                &corpus,
            )
        }
        GenerateGame::Minefield { layout, corpus } => write(
            minefield::mix(layout.settings().layout())?,
            Replay::new(Settings::default(), Vec::new()),
            &corpus,
        ),
    }
}

fn format(corpus: &CorpusArgs) -> Format {
    corpus.to.unwrap_or(corpus.target.usual_format())
}

fn write(mix: Arc<dyn Mix>, mut job: impl Job, corpus: &CorpusArgs) -> anyhow::Result<Status> {
    let CorpusArgs {
        count,
        skip,
        seed,
        answers,
        malformed,
        ..
    } = *corpus;
    let numbers: Numbers = match mix.listing() {
        Some(all) => Box::new(
            all.skip(skip as usize)
                .take(count.map_or(usize::MAX, |count| count as usize)),
        ),
        None => Box::new(skip..skip.saturating_add(count.unwrap_or(100))),
    };
    let source = Counter {
        numbers,
        next_index: skip,
        at_once: (FULL_BATCH / 2 / (mix.cells() + 64)).max(1),
    };

    let (format, mut destination) = (format(corpus), corpus.target.open(&[])?);
    let header = match format {
        Format::Csv => {
            let mut keys = vec!["id"];
            mix.make(0, &|| Dice::new(seed, 0)).describe(&mut keys);
            csv::header(keys.into_iter().chain(answers.then_some("expected")))
        }
        _ => Vec::new(),
    };
    if format == Format::Text {
        destination.drop_first_byte();
    }
    let reading = Reading::plain(job.game());
    let worker = move |run: &Run, outlet: &mut Outlet<Destination>| {
        for (index, &number) in (run.first_index..).zip(&run.numbers) {
            // The spoiled records take no turn among the kinds, so that every kind still comes up.
            let number = if malformed {
                number - number / MALFORMED_EVERY
            } else {
                number
            };
            let mut subject = mix.make(number, &|| Dice::new(seed, index));
            if malformed && (index + 1) % MALFORMED_EVERY == 0 {
                spoil(
                    &mut subject,
                    index / MALFORMED_EVERY,
                    &mut Dice::new(seed, !index),
                );
            }
            let expected = answers.then(|| answer(&subject, &mut job, &reading));
            put_record(
                &mut outlet.batch,
                format,
                index + 1,
                &subject,
                expected.as_deref(),
            );
            if outlet.batch.len() >= FULL_BATCH {
                outlet.flush();
            }
        }
    };
    if destination.write(&header).is_continue() {
        destination = pipeline::run(corpus.target.jobs(), source, worker, destination)?;
    }
    destination.finish(true).map(|()| Status::Success)
}

/// The result of the record, as its command gives it.
fn answer(subject: &Subject, job: &mut impl Job, reading: &Reading) -> Vec<u8> {
    let (mut record, mut result) = (Vec::new(), Vec::new());
    json::put_object(&mut record, |members| subject.describe(members));
    reading.with_record(&record, |record| {
        json::put_object(&mut result, |members| job.run(record).describe(members))
    });
    result
}

fn put_record(
    out: &mut Vec<u8>,
    format: Format,
    id: u64,
    subject: &Subject,
    expected: Option<&[u8]>,
) {
    fn describe(fields: &mut impl Fields, id: u64, subject: &Subject, expected: Option<&[u8]>) {
        fields.put("id", Some(Datum::Number(id as i64)));
        subject.describe(fields);
        expected
            .inspect(|&expected| fields.put("expected", Some(Datum::Input(Value::Json(expected)))));
    }
    let start = out.len();
    match format {
        Format::Jsonl => json::put_object(out, |members| describe(members, id, subject, expected)),
        Format::Csv => {
            describe(&mut csv::Columns(out), id, subject, expected);
            out.remove(start);
        }
        Format::Text => {
            out.push(b'\n');
            return describe(&mut text::Source(out), id, subject, expected);
        }
    }
    out.push(b'\n');
}

/// Makes a record malformed in the `turn`th way, which it stays in every format.
fn spoil(subject: &mut Subject, turn: u64, dice: &mut Dice) {
    let (sketch, is_board) = match subject {
        Subject::Script(script) => return minefield::spoil(script, turn, dice),
        Subject::Board(sketch) => (sketch, true),
        Subject::Garden(sketch) => (sketch, false),
    };
    let mut rows = sketch.to_rows();
    if rows.first().is_none_or(Vec::is_empty) {
        rows = vec![b"*.".to_vec()];
    }
    let (height, width) = (rows.len(), rows[0].len());
    let (row, column) = (dice.below(height), dice.below(width));
    match turn % 4 {
        // The visible empty cell stops the text reader from padding the row.
        0 if width > 1 && height > 1 => rows[row].splice(..2, [b'.']).for_each(drop),
        1 if is_board || height > 1 => rows[row].push(b'.'),
        2 => rows.push(vec![b'.'; width + usize::from(!is_board)]),
        _ => rows[row][column] = if is_board { b'?' } else { b'X' },
    }
    *sketch = Sketch::from_rows(&rows);
}

/// Some consecutive records.
#[derive(Default)]
struct Run {
    first_index: u64,
    numbers: Vec<u64>,
}

struct Counter {
    numbers: Numbers,
    next_index: u64,
    at_once: usize,
}

impl Source for Counter {
    type Work = Run;

    fn next(&mut self, run: &mut Run) -> bool {
        run.numbers.clear();
        run.numbers.extend(self.numbers.by_ref().take(self.at_once));
        run.first_index = self.next_index;
        self.next_index += run.numbers.len() as u64;
        !run.numbers.is_empty()
    }
}

impl Sink for Destination {
    type Batch = Vec<u8>;

    fn take(&mut self, batch: &mut Vec<u8>) -> ControlFlow<()> {
        let flow = self.write(batch);
        batch.clear();
        flow
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.watch()
    }
}
