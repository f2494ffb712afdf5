//! A pipeline whose results come to the caller's thread.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::{io, thread};

use super::results::Results;
use crate::input::{Chunk, Inputs, Notice};
use crate::pipeline::{self, Outlet, Sink};
use crate::record::Tally;

pub struct ChannelSink<T>(SyncSender<io::Result<(T, Tally)>>);

/// The output of each batch, with the words in it. Dropping the iterator ends the run.
pub fn stream<T: Default + Send + 'static>(
    threads: usize,
    inputs: Inputs,
    work: impl FnMut(&Chunk, &mut Outlet<ChannelSink<T>>) + Clone + Send + 'static,
) -> mpsc::IntoIter<io::Result<(T, Tally)>> {
    let (sender, parts) = mpsc::sync_channel(1);
    thread::spawn(move || {
        if let Err(error) = pipeline::run(threads, inputs, work, ChannelSink(sender.clone())) {
            sender.send(Err(io::Error::other(error))).ok();
        }
    });
    parts.into_iter()
}

impl<T: Default + Send + 'static> Sink for ChannelSink<T> {
    type Batch = Results<T>;

    fn take(&mut self, results: &mut Results<T>) -> ControlFlow<()> {
        // The rest of a chunk that is handed over in parts must keep its origin.
        let output = std::mem::take(&mut results.output);
        let tally = std::mem::take(&mut results.tally);
        if results.are_discarded() {
            return ControlFlow::Continue(());
        }
        if self.0.send(Ok((output, tally))).is_err() {
            return ControlFlow::Break(());
        }
        let Some(failure) = results.notices.iter().find_map(Notice::failure) else {
            return ControlFlow::Continue(());
        };
        self.0.send(Err(io::Error::other(failure))).ok();
        ControlFlow::Break(())
    }
}
