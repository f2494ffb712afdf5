//! Records from any reader, through a game, to typed results or to a format.

mod answer;
mod any_job;
pub(crate) mod groups;
mod input_options;
mod results;
mod stream;
mod task;

use std::io::{self, Cursor, Read, Write};
use std::num::NonZero;
use std::ops::ControlFlow;

pub use answer::{Answer, Extras, PlayedMove};
use any_job::read_one;
pub use any_job::{Ruling, Totals};
pub use input_options::{InputOptions, OptionError};
#[cfg(feature = "cli")]
pub(crate) use results::{Results, encode_results};
use stream::stream;
pub use task::{Checkable, Task};

pub use crate::games::TaskOptions;
pub use crate::games::garden::autoplay::{Autoplay, Extra as AutoplayExtra};
pub use crate::games::garden::job::{Annotate, Extra as AnnotateExtra};
pub use crate::games::garden::options::{AnnotateOptions, AutoplayOptions};
pub use crate::games::minefield::job::{Extra as ReplayExtra, Replay};
pub use crate::games::minefield::options::{LayoutOptions, ReplayOptions};
pub use crate::games::puzzle::job::Deduce;
pub use crate::games::puzzle::options::DeduceOptions;
pub use crate::games::puzzle::report::Extra as DeduceExtra;
pub use crate::games::puzzle::total::UsualTotal;
pub use crate::games::tictactoe::job::Classify;
pub use crate::games::tictactoe::options::ClassifyOptions;
pub use crate::games::tictactoe::players::Player;
pub use crate::games::tictactoe::report::Extra as ClassifyExtra;
pub use crate::games::tictactoe::starter::Starter;
use crate::input::Chunk;
pub use crate::input::{InputFormat, Symbols};
use crate::judge::CompareOptions;
pub use crate::output::OutputFormat;
use crate::pipeline::{self, FULL_BATCH, Outlet};
pub use crate::record::Notation;
use crate::record::{Key, Record};
use crate::rules::Error;

/// A task, and how its records are read.
///
/// A reader goes to threads that may outlive the call, as when it waits on a pipe, so it must own
/// its bytes. [`Cursor`] makes such a reader of a `String` or a `Vec`.
#[derive(Clone)]
pub struct Engine<T> {
    task: T,
    input: InputOptions,
    threads: Option<NonZero<usize>>,
}

impl<T: Task> Engine<T> {
    /// Tells the format of each input from its first lines, and uses every core.
    pub fn new(task: T) -> Self {
        Self {
            task,
            input: InputOptions::default(),
            threads: None,
        }
    }

    /// An engine that works as the command does with these options.
    pub fn with_options(
        options: impl TaskOptions<Task = T>,
        input: InputOptions,
    ) -> Result<Self, OptionError> {
        let refuse = |error| OptionError(format!("{error:#}"));
        let task = options.task(&input.symbols()).map_err(refuse)?;
        task.job().check_options(&input).map_err(refuse)?;
        Ok(Self {
            input,
            ..Self::new(task)
        })
    }

    /// Reads every input in this format.
    pub fn input_format(mut self, format: InputFormat) -> Self {
        self.input.from = Some(format);
        self
    }

    /// Takes the board from the field or column of this name, or from the columns `FIRST..LAST`.
    pub fn board_field(mut self, name: impl Into<String>) -> Self {
        self.input.board = Some(name.into());
        self
    }

    /// Uses this many threads, which never changes a result.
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
        let (inputs, mut reader) = self.task.job().open(Box::new(input), &self.input);
        let mut task = self.task.clone();
        let work = move |chunk: &Chunk, outlet: &mut Outlet<stream::ChannelSink<Vec<_>>>| {
            outlet.batch.begin(chunk);
            let flow = reader.read(chunk, &mut |record: &Record<'_>| {
                outlet.batch.output.push(answer_to(record, &mut task));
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
        let job = self.task.job();
        let input = job.open(Box::new(input), &self.input);
        job.write(input, pipeline::threads(self.threads), format, &mut output)
    }

    /// The result for a text that holds one record. It starts no thread.
    pub fn answer(&mut self, record: &str) -> Result<T::Output, Error> {
        self.answer_in_full(record)?.result
    }

    /// Like [`Self::answer`], with the record's id and its extras. It fails only if the text is not
    /// one record.
    pub fn answer_in_full(&mut self, record: &str) -> Result<Answer<T::Output>, Error> {
        let text = Box::new(Cursor::new(record.to_owned()));
        let opened = self.task.job().open(text, &self.input);
        read_one(opened, |record| Ok(answer_to(record, &mut self.task)))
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
        T: Checkable,
    {
        self.task
            .judge()
            .check(record, answer, &self.input, CompareOptions::default())
    }
}

fn answer_to<T: Task>(record: &Record<'_>, task: &mut T) -> Answer<T::Output> {
    let mut extras = Extras::default();
    Answer {
        line: record.line,
        id: record.given(Key::ID).map(|id| id.text().into_owned()),
        result: task.output(record, &mut extras),
        extras,
    }
}
