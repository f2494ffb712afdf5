//! What an engine does with a job whose type it does not know. This keeps the traits of the games
//! out of the public API.

use std::io::{self, Cursor, Write};
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::input_options::InputOptions;
use super::results::encode_results;
use super::stream::stream;
use crate::games::{Job, Judge};
use crate::input::{Bytes, Chunk, ChunkReader, Input, Inputs, Keep, Notice};
use crate::judge::{CompareOptions, Comparer, extra_keys, reading_fault, with_every_extra};
use crate::output::{EncodeOptions, Encoder, OutputFormat};
use crate::pipeline::Source;
use crate::record::{Record, Tally, Value, WordSet, unreadable};
use crate::rules::Error;

/// What [`Engine::write`](super::Engine::write) has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// The number of records.
    pub records: u64,
    /// The number of records that are errors.
    pub errors: u64,
}

/// What [`Engine::check`](super::Engine::check) says of an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// The answer is right and complete.
    Pass,
    /// The answer is wrong or incomplete, for this reason.
    Fail(String),
}

pub type Opened = (Inputs, ChunkReader);

pub trait AnyJob {
    fn check_options(&self, options: &InputOptions) -> anyhow::Result<()>;

    fn open(&self, bytes: Bytes, options: &InputOptions) -> Opened;

    fn write(
        &self,
        input: Opened,
        threads: usize,
        format: OutputFormat,
        output: &mut dyn Write,
    ) -> io::Result<Totals>;
}

impl<J: Job> AnyJob for J {
    fn check_options(&self, options: &InputOptions) -> anyhow::Result<()> {
        options.check(self)
    }

    fn open(&self, bytes: Bytes, options: &InputOptions) -> Opened {
        let input = Input {
            name: String::new(),
            extension: None,
            open: Box::new(|| Ok(bytes)),
        };
        Inputs::with_reader(vec![input], options.read_options(self, Keep::Nothing, None))
    }

    fn write(
        &self,
        (inputs, reader): Opened,
        threads: usize,
        format: OutputFormat,
        output: &mut dyn Write,
    ) -> io::Result<Totals> {
        let mut job = self.clone();
        let options = EncodeOptions {
            has_pictures: J::PICTURE_KEY.is_some(),
            uses_memos: true,
            ..EncodeOptions::default()
        };
        let encoder = Encoder::new(format, options);
        output.write_all(&encoder.header(&job.keys()))?;
        let mut skipped = usize::from(encoder.starts_with_a_gap());
        let every_word = WordSet::among(&job.words(), |_| true);
        let work = encode_results(job, reader, encoder, every_word, WordSet::default(), None);
        let mut all = Tally::default();
        for part in stream(threads, inputs, work) {
            let (bytes, tally) = part?;
            if !bytes.is_empty() {
                output.write_all(&bytes[std::mem::take(&mut skipped)..])?;
            }
            all.add(&tally);
        }
        output.flush()?;
        Ok(Totals {
            records: all.records(),
            errors: all.failures(),
        })
    }
}

pub trait AnyJudge {
    fn check(
        &mut self,
        record: &str,
        answer: &str,
        input: &InputOptions,
        options: CompareOptions,
    ) -> Result<Ruling, Error>;
}

impl<J: Judge> AnyJudge for J {
    fn check(
        &mut self,
        record: &str,
        answer: &str,
        input: &InputOptions,
        options: CompareOptions,
    ) -> Result<Ruling, Error> {
        let text = Box::new(Cursor::new(record.to_owned()));
        let opened = with_every_extra(self.clone()).open(text, input);
        let compare_options = CompareOptions {
            asked_keys: extra_keys(self),
            symbols: input.symbols(),
            ..options
        };
        let mut comparer = Comparer::new(self, compare_options).expect("only labels can be wrong");
        read_one(opened, |record| {
            let correct = self.run(record);
            if let Some(error) = reading_fault(&correct) {
                return Err(error.clone());
            }
            let judgement = comparer.judge(record, &correct, Value::Text(answer.as_bytes()), None);
            Ok(judgement.map_or(Ruling::Pass, |finding| Ruling::Fail(finding.detail.clone())))
        })
    }
}

/// Reads on this thread, and demands exactly one record.
pub fn read_one<O>(
    (mut inputs, mut reader): Opened,
    mut take: impl FnMut(&Record<'_>) -> Result<O, Error>,
) -> Result<O, Error> {
    let refuse = |detail: &str| Err(unreadable(detail));
    let mut chunk = Chunk::default();
    let mut result = None;
    while inputs.next(&mut chunk) {
        let flow = reader.read(
            &chunk,
            &mut |record: &Record<'_>| match result.replace(take(record)) {
                None => ControlFlow::Continue(()),
                Some(_) => ControlFlow::Break(()),
            },
        );
        let ControlFlow::Continue(last_notice) = flow else {
            return refuse("the text holds more than one record");
        };
        if let Some(failure) = chunk
            .notices
            .iter()
            .chain(&last_notice)
            .find_map(Notice::failure)
        {
            return refuse(failure);
        }
    }
    result.unwrap_or_else(|| refuse("the text holds no record"))
}
