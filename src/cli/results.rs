//! Takes results to the destination, for every command that writes records.

use std::ops::ControlFlow;

use crate::cli::console::Console;
use crate::cli::destination::Destination;
use crate::engine::Results;
use crate::pipeline::Sink;
use crate::record::Tally;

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

    fn stop(&mut self) -> ControlFlow<()> {
        self.has_stopped = true;
        ControlFlow::Break(())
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
        if !results.are_void() {
            self.console.tell(results.notices.drain(..));
            self.tally.add(&results.tally);
            if self.destination.write(&results.output).is_break() || results.is_last {
                return self.stop();
            }
        }
        results.clear();
        ControlFlow::Continue(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        if self.destination.watch().is_break() {
            return self.stop();
        }
        ControlFlow::Continue(())
    }
}
