//! What a worker makes of a chunk.

use std::ops::ControlFlow;

use super::groups::{Grouper, Member};
use crate::games::Job;
use crate::input::{Chunk, ChunkReader, Notice, Origin, RecordSink};
use crate::output::{Encoder, Head, Shortcut};
use crate::pipeline::{FULL_BATCH, Outlet, Sink};
use crate::record::{Out, Record, Report, SmallBoard, Tally, WordSet, WordSlot};

#[derive(Default)]
pub struct Results<T = Vec<u8>> {
    pub output: T,
    pub tally: Tally,
    /// The group and the word of each record, under `--by`.
    pub members: Vec<Member>,
    /// The run ends after these results, as under `--fail-fast`.
    pub is_last: bool,
    pub notices: Vec<Notice>,
    pub origin: Origin,
}

impl<T> Results<T> {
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

    /// Whether the results must be dropped, because an earlier fault has ended their file.
    pub fn are_discarded(&self) -> bool {
        self.origin.is_past_the_end()
    }
}

impl Results {
    #[cfg(feature = "cli")]
    pub fn clear(&mut self) {
        self.output.clear();
        self.output.shrink_to(2 * FULL_BATCH);
        self.tally = Tally::default();
        self.members.clear();
        self.is_last = false;
        self.notices.clear();
    }
}

/// The work of a pipeline that encodes the results with the `written` words, and stops at a `fatal` one.
pub fn encode_results<K: Sink<Batch = Results>>(
    mut job: impl Job,
    mut reader: ChunkReader,
    mut encoder: Encoder,
    written: WordSet,
    fatal: WordSet,
    mut grouper: Option<Grouper>,
) -> impl FnMut(&Chunk, &mut Outlet<K>) + Clone + Send + 'static {
    move |chunk, outlet| {
        outlet.batch.begin(chunk);
        encoder.begin(chunk.origin.file_name());
        let mut worker = Worker {
            job: &mut job,
            encoder: &mut encoder,
            grouper: grouper.as_mut(),
            outlet,
            written,
            fatal,
        };
        let flow = reader.read(chunk, &mut worker);
        outlet.batch.end(flow);
    }
}

struct Worker<'w, J, K: Sink> {
    job: &'w mut J,
    encoder: &'w mut Encoder,
    grouper: Option<&'w mut Grouper>,
    outlet: &'w mut Outlet<K>,
    written: WordSet,
    fatal: WordSet,
}

impl<J: Job, K: Sink<Batch = Results>> RecordSink for Worker<'_, J, K> {
    fn take(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        let report = self.job.run(record);
        if let Some(cause) = report.fatal_fault() {
            self.outlet
                .batch
                .notices
                .push(Notice::Failure(cause.into()));
            return ControlFlow::Break(());
        }
        let word = report.word();
        self.outlet.batch.tally.count(word);
        if let Some(grouper) = &mut self.grouper {
            let member = grouper.member(&record.kept, word.slot());
            self.outlet.batch.members.push(member);
        }
        if self.written.contains(word) {
            self.encoder.write(Head::of(record), &report, self.outlet);
            self.outlet.spill();
        }
        if self.fatal.contains(word) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Copies the results that have been written before. The first of each kind, and any that ends
    /// the run, goes the ordinary way.
    fn take_small(&mut self, boards: &[SmallBoard<'_>]) -> ControlFlow<()> {
        if self.grouper.is_some() || self.encoder.writes_kept_fields() {
            return SmallBoard::for_each_record(boards, |record| self.take(record));
        }
        let mut slots = [WordSlot::default(); SmallBoard::BATCH_LENGTH];
        let mut shortcuts = [Shortcut::None; SmallBoard::BATCH_LENGTH];
        let noticed = self.written.union(self.fatal);
        for ((board, slot), shortcut) in boards.iter().zip(&mut slots).zip(&mut shortcuts) {
            if let Some(report) = self.job.look_up(board) {
                *slot = report.word().slot();
                *shortcut = match report.memo_key() {
                    _ if !noticed.contains(report.word()) => Shortcut::Skip,
                    Some(key) => Shortcut::Copy(key),
                    None => Shortcut::None,
                };
            }
        }

        let mut record = Record::default();
        let mut done = 0;
        loop {
            let copied =
                self.encoder
                    .copy_results(&boards[done..], &shortcuts[done..], self.outlet.bytes());
            for &slot in &slots[done..][..copied] {
                self.outlet.batch.tally.count_slot(slot);
            }
            done += copied;
            let Some(board) = boards.get(done) else {
                self.outlet.spill();
                return ControlFlow::Continue(());
            };
            board.fill(&mut record);
            self.take(&record)?;
            done += 1;
        }
    }
}

impl<K: Sink<Batch = Results>> Out for Outlet<K> {
    #[inline]
    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.batch.output
    }

    #[inline]
    fn spill(&mut self) {
        if self.batch.output.len() >= FULL_BATCH {
            self.flush();
        }
    }
}
