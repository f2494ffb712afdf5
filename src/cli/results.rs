//! Takes results to the destination, for every command that writes records.

use std::ops::ControlFlow;

use crate::cli::console::Console;
use crate::cli::destination::Destination;
use crate::cli::group_tallies::{GroupTallies, MAX_GROUPS};
use crate::engine::Results;
use crate::engine::groups::Grouper;
use crate::input::Notice;
use crate::output::Summary;
use crate::pipeline::Sink;
use crate::record::Tally;

pub struct ResultWriter {
    pub destination: Destination,
    pub console: Console,
    pub tally: Tally,
    groups: Option<GroupTallies>,
    /// Not every record has been answered.
    pub has_stopped: bool,
}

impl ResultWriter {
    pub fn new(destination: Destination, console: Console, grouper: Option<&Grouper>) -> Self {
        Self {
            destination,
            console,
            tally: Tally::default(),
            groups: grouper.map(GroupTallies::new),
            has_stopped: false,
        }
    }

    fn stop(&mut self) -> ControlFlow<()> {
        self.has_stopped = true;
        ControlFlow::Break(())
    }

    pub fn summarize(&self, summary: &Summary) -> Vec<u8> {
        match &self.groups {
            None => summary.of_all(&self.tally),
            Some(groups) if groups.are_too_many() => Vec::new(),
            Some(groups) => summary.of_groups(&groups.groups()),
        }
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
        if !results.are_discarded() {
            self.console.tell(results.notices.drain(..));
            self.tally.add(&results.tally);
            if let Some(groups) = &mut self.groups {
                groups.count(&results.members);
                if groups.are_too_many() {
                    self.console.tell([Notice::Failure(format!(
                        "the field of --by has more than {MAX_GROUPS} values; name one that many records share"
                    ))]);
                    return self.stop();
                }
            }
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
