//! The results of a chunk on their way to the destination, for `bulk` and `check` alike.

use std::ops::ControlFlow;

use crate::cli::console::Console;
use crate::cli::destination::Destination;
use crate::input::{Chunk, Notice, Origin};
use crate::pipeline::{FULL_BATCH, Sink};
use crate::record::Tally;

#[derive(Default)]
pub struct Results {
    pub bytes: Vec<u8>,
    pub tally: Tally,
    /// `--fail-fast` ends the run with these.
    pub is_last: bool,
    pub notices: Vec<Notice>,
    origin: Origin,
}

impl Results {
    /// Starts on the results of a chunk.
    pub fn begin(&mut self, chunk: &Chunk) {
        self.origin = chunk.origin.clone();
        self.notices.clone_from(&chunk.notices);
    }

    /// Takes note of how the reading of the chunk has ended.
    pub fn end(&mut self, flow: ControlFlow<(), Option<Notice>>) {
        match flow {
            ControlFlow::Continue(failure) => self.notices.extend(failure),
            ControlFlow::Break(()) => self.is_last = true,
        }
    }

    /// Whether they come from a part of a file that does not count.
    pub fn are_void(&self) -> bool {
        self.origin.is_past_the_end()
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.bytes.shrink_to(2 * FULL_BATCH);
        self.tally = Tally::default();
        self.is_last = false;
        self.notices.clear();
    }
}

pub struct ResultWriter {
    pub destination: Destination,
    pub console: Console,
    pub tally: Tally,
    /// Not every record has been answered.
    pub has_stopped: bool,
}

impl ResultWriter {
    pub fn new(destination: Destination, console: Console) -> Self {
        Self {
            destination,
            console,
            tally: Tally::default(),
            has_stopped: false,
        }
    }

    pub fn stop(&mut self) -> ControlFlow<()> {
        self.has_stopped = true;
        ControlFlow::Break(())
    }

    fn write(&mut self, results: &mut Results) -> ControlFlow<()> {
        self.console.tell(results.notices.drain(..));
        self.tally.add(&results.tally);
        if self.destination.write(&results.bytes).is_break() || results.is_last {
            return self.stop();
        }
        ControlFlow::Continue(())
    }

    /// Writes what follows the records, and puts the file in place if the output is whole.
    pub fn finish(mut self, closing: &[u8], has_read_all: bool) -> anyhow::Result<()> {
        let is_whole =
            self.destination.write(closing).is_continue() && has_read_all && !self.has_stopped;
        self.destination.finish(is_whole)
    }
}

impl Sink for ResultWriter {
    type Batch = Results;

    fn take(&mut self, results: &mut Results) -> ControlFlow<()> {
        let flow = if results.are_void() {
            ControlFlow::Continue(())
        } else {
            self.write(results)
        };
        results.clear();
        flow
    }

    fn tick(&mut self) -> ControlFlow<()> {
        if self.destination.watch().is_break() {
            return self.stop();
        }
        ControlFlow::Continue(())
    }
}
