//! Records from any reader, through a game, to typed results or to a format.

mod groups;
mod responder;
mod results;
mod stream;

use std::io::{self, Cursor, Read, Write};
use std::num::NonZero;
use std::ops::ControlFlow;

pub(crate) use groups::{GroupTallies, Grouper, MAX_GROUPS};
pub use responder::{Request, Responder};
pub(crate) use results::{Results, encode_results};
use serde::{Deserialize, Serialize};
use stream::stream;

use crate::games::Judge;
pub use crate::games::Task;
pub use crate::games::garden::autoplay::Autoplay;
pub use crate::games::garden::job::Annotate;
pub use crate::games::minefield::job::Replay;
pub use crate::games::puzzle::job::Deduce;
pub use crate::games::tictactoe::job::Classify;
pub use crate::input::InputFormat;
use crate::input::{Chunk, ChunkReader, Input, Inputs, Keep, Notice, ReadOptions, Symbols};
use crate::judge::{CompareOptions, Comparer, reading_fault, with_every_extra};
pub use crate::output::OutputFormat;
use crate::output::{EncodeOptions, Encoder};
use crate::pipeline::{self, FULL_BATCH, Outlet, Source};
use crate::record::{Key, Record, Tally, Value, WordSet, unreadable};
use crate::rules::Error;

/// A task, and how its records are read.
///
/// A reader goes to threads that may outlive the call, as when it waits on a pipe, so it must own
/// its bytes. [`Cursor`] makes such a reader of a `String` or a `Vec`.
#[derive(Clone)]
pub struct Engine<T> {
    task: T,
    format: Option<InputFormat>,
    board_field: Option<String>,
    threads: Option<NonZero<usize>>,
}

/// The result for one record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer<O> {
    /// The line on which the record starts, from 1.
    pub line: u64,
    /// Its id as text, if it has one.
    pub id: Option<String>,
    /// The result, or why the record has none.
    pub result: Result<O, Error>,
}

/// What [`Engine::write`] has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// All the records.
    pub records: u64,
    /// Those of them that are errors.
    pub errors: u64,
}

/// What [`Engine::check`] says of an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// It is right and complete.
    Pass,
    /// It is not, for this reason.
    Fail(String),
}

impl<T: Task> Engine<T> {
    /// Tells the format of each input from its first lines, and uses every core.
    pub fn new(task: T) -> Self {
        Self {
            task,
            format: None,
            board_field: None,
            threads: None,
        }
    }

    /// Reads every input in this format.
    pub fn input_format(mut self, format: InputFormat) -> Self {
        self.format = Some(format);
        self
    }

    /// Takes the board from the field or column of this name, or from the columns `FIRST..LAST`.
    pub fn board_field(mut self, name: impl Into<String>) -> Self {
        self.board_field = Some(name.into());
        self
    }

    /// Uses so many threads, which never changes a result.
    pub fn threads(mut self, threads: NonZero<usize>) -> Self {
        self.threads = Some(threads);
        self
    }

    /// The answers in the order of the records. An error is the last item, and says why the rest
    /// of the input cannot be read.
    pub fn answers<R: Read + Send + 'static>(
        &self,
        input: R,
    ) -> impl Iterator<Item = io::Result<Answer<T::Output>>> + use<T, R> {
        let (inputs, mut reader) = self.open(input, &self.task);
        let mut task = self.task.clone();
        let work = move |chunk: &Chunk, outlet: &mut Outlet<stream::Courier<Vec<_>>>| {
            outlet.batch.begin(chunk);
            let flow = reader.read(chunk, &mut |record: &Record<'_>| {
                let id = record.given(Key::ID).map(|id| id.text().into_owned());
                let result = T::output(task.run(record));
                outlet.batch.output.push(Answer {
                    line: record.line,
                    id,
                    result,
                });
                if size_of_val(&outlet.batch.output[..]) >= FULL_BATCH {
                    outlet.flush();
                }
                ControlFlow::Continue(())
            });
            outlet.batch.end(flow);
        };
        stream(pipeline::threads(self.threads), inputs, work).flat_map(|part| {
            let (answers, failure) = match part {
                Ok((answers, _)) => (answers, None),
                Err(failure) => (Vec::new(), Some(Err(failure))),
            };
            answers.into_iter().map(Ok).chain(failure)
        })
    }

    /// Writes a result or an error for each record, as the command does.
    pub fn write(
        &self,
        input: impl Read + Send + 'static,
        format: OutputFormat,
        mut output: impl Write,
    ) -> io::Result<Totals> {
        let (inputs, reader) = self.open(input, &self.task);
        let mut task = self.task.clone();
        let has_pictures = T::PICTURE_KEY.is_some();
        let options = EncodeOptions {
            has_pictures,
            uses_memos: true,
            ..EncodeOptions::default()
        };
        let encoder = Encoder::new(format, options);
        output.write_all(&encoder.header(&task.keys()))?;
        let mut skipped = usize::from(encoder.starts_with_a_gap());
        let every_word = WordSet::among(&task.words(), |_| true);
        let work = encode_results(task, reader, encoder, every_word, WordSet::default(), None);
        let mut all = Tally::default();
        for part in stream(pipeline::threads(self.threads), inputs, work) {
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

    /// The result for a text that holds one record. It starts no thread.
    pub fn answer(&mut self, record: &str) -> Result<T::Output, Error> {
        let opened = self.open(Cursor::new(record.to_owned()), &self.task);
        read_one(opened, |record| T::output(self.task.run(record)))
    }

    /// Judges someone's answer to one record, in any form that `gridbatch check` takes. It fails
    /// only if the record cannot be read.
    ///
    /// ```
    /// use gridbatch::engine::{Annotate, Engine, Ruling};
    ///
    /// let mut engine = Engine::new(Annotate::default());
    /// assert_eq!(engine.check("*..", r#"["*1 "]"#)?, Ruling::Pass);
    /// assert_eq!(engine.check("*..", "*2.")?, Ruling::Fail("the cell at 0,1 is '2', but should be '1'".into()));
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn check(&mut self, record: &str, answer: &str) -> Result<Ruling, Error>
    where
        T: Judge,
    {
        let opened = self.open(
            Cursor::new(record.to_owned()),
            &with_every_extra(self.task.clone()),
        );
        let mut comparer = Comparer::new(&mut self.task, CompareOptions::default())
            .expect("the default options are valid");
        read_one(opened, |record| {
            let correct = self.task.run(record);
            if let Some(error) = reading_fault(&correct) {
                return Err(error.clone());
            }
            let judgement = comparer.judge(record, &correct, Value::Text(answer.as_bytes()), None);
            Ok(judgement.map_or(Ruling::Pass, |finding| Ruling::Fail(finding.detail.clone())))
        })
    }

    /// What answers records that are in hand as JSON values.
    pub fn responder(&self) -> Responder {
        Responder::new(self.task.clone(), self.read_options(&self.task))
    }

    fn read_options(&self, task: &T) -> ReadOptions {
        let chosen = Vec::from_iter(self.board_field.clone().map(|name| (Key::BOARD, name)));
        let mut options = task.read_options(chosen, Keep::Nothing, Symbols::default());
        options.from = self.format;
        options
    }

    fn open(&self, bytes: impl Read + Send + 'static, task: &T) -> (Inputs, ChunkReader) {
        let input = Input {
            name: String::new(),
            extension: None,
            open: Box::new(|| Ok(Box::new(bytes))),
        };
        Inputs::with_reader(vec![input], self.read_options(task))
    }
}

/// Reads on this thread, and demands exactly one record.
fn read_one<O>(
    (mut inputs, mut reader): (Inputs, ChunkReader),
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
