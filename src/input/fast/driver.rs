//! Takes turns between a template and the format's reader, and decides when to learn a new template.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::cache::BoardCache;
use super::sample::Sample;
use super::template::Template;
use crate::input::{Boundary, Cursor, RecordReader, RecordSink};
use crate::record::{Record, SmallBoard};

/// Each record that a template reads earns it one, and each that it misses costs so many. So it is
/// kept while it reads four records in five, and below that the reader alone is quicker.
const COST_OF_A_MISS: usize = 4;
const FIRST_CREDIT: usize = 3 * COST_OF_A_MISS;
const MAX_CREDIT: usize = 32 * COST_OF_A_MISS;
/// After each failure the wait for the next try grows fourfold, up to this many records.
const MAX_BACKOFF: usize = 1024;
/// Longer text gains little from a template, which takes three times its memory.
const MAX_SAMPLE_LENGTH: usize = 16 << 10;

/// Reads one chunk.
pub struct FastPath<'a, 'c> {
    cache: &'c mut BoardCache,
    template: Option<Template<'a>>,
    credit: usize,
    /// How many records go to the reader before the next try.
    wait: usize,
    backoff: usize,
    /// Whether the next template should expect boards of the same size. That is fastest where it
    /// holds, so every other try does.
    expects_same_size: bool,
    batch: [SmallBoard<'a>; SmallBoard::BATCH_LENGTH],
    /// How many records the reader was spared.
    pub records_read: usize,
}

impl<'a, 'c> FastPath<'a, 'c> {
    pub fn new(cache: &'c mut BoardCache) -> Self {
        Self {
            cache,
            template: None,
            credit: 0,
            wait: 0,
            backoff: 1,
            expects_same_size: true,
            batch: [SmallBoard::BLANK; _],
            records_read: 0,
        }
    }

    pub fn read_all(
        &mut self,
        reader: &mut dyn RecordReader<'a>,
        sink: &mut dyn RecordSink,
    ) -> ControlFlow<()> {
        let mut record = Record::default();
        loop {
            while self.template.is_none() && self.wait > 0 && reader.next(&mut record) {
                self.wait -= 1;
                sink.take(&record)?;
            }
            let start = Bookmark::of(reader);
            if !reader.next(&mut record) {
                return ControlFlow::Continue(());
            }
            sink.take(&record)?;
            self.study(reader, start, &record);
            self.follow_template(reader, &mut record, sink)?;
        }
    }

    /// Learns what it can from a record that the reader had to read.
    fn study(&mut self, reader: &mut dyn RecordReader<'a>, start: Bookmark, record: &Record<'a>) {
        let wants_sample = self
            .template
            .as_ref()
            .is_none_or(|template| template.uses_cache && !self.cache.is_full());
        let sample = if wants_sample {
            sample(reader, start, record)
        } else {
            None
        };
        if self.template.is_none() {
            self.learn(sample.as_ref());
        }
        let Some(template) = &self.template else {
            return;
        };
        // A board that is met for the first time says nothing against the template.
        let is_new_board =
            template.uses_cache && sample.is_some_and(|sample| sample.teach(self.cache));
        if !is_new_board {
            self.credit = self.credit.saturating_sub(COST_OF_A_MISS);
        }
        if self.credit == 0 {
            self.give_up();
        }
    }

    fn learn(&mut self, sample: Option<&Sample<'a, '_>>) {
        if let Some(sample) = sample {
            self.template = Template::learn(sample, self.expects_same_size, self.cache);
            self.expects_same_size = !self.expects_same_size;
        }
        if self.template.is_some() {
            self.credit = FIRST_CREDIT + COST_OF_A_MISS;
        } else {
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        self.template = None;
        self.wait = self.backoff;
        self.backoff = MAX_BACKOFF.min(4 * self.backoff);
    }

    /// Reads records for as long as they match the template.
    fn follow_template(
        &mut self,
        reader: &mut dyn RecordReader<'a>,
        record: &mut Record<'a>,
        sink: &mut dyn RecordSink,
    ) -> ControlFlow<()> {
        let Some(template) = &self.template else {
            return ControlFlow::Continue(());
        };
        if reader.boundary() != Some(template.boundary) {
            return ControlFlow::Continue(());
        }
        let count = if template.is_small {
            follow_in_batches(template, reader.cursor(), self.cache, &mut self.batch, sink)?
        } else {
            follow_one_by_one(template, reader.cursor(), self.cache, record, sink)?
        };
        self.records_read += count;
        self.credit = MAX_CREDIT.min(self.credit + count);
        if self.credit == MAX_CREDIT {
            self.backoff = 1;
            self.expects_same_size = true;
        }
        ControlFlow::Continue(())
    }
}

/// Counts the records.
fn follow_one_by_one<'a>(
    template: &Template<'a>,
    cursor: &mut Cursor<'a>,
    cache: &BoardCache,
    record: &mut Record<'a>,
    sink: &mut dyn RecordSink,
) -> ControlFlow<(), usize> {
    let mut count = 0;
    dispatch!(Level::new(), simd => {
        while template.read(simd, cursor, cache, record).is_some() {
            count += 1;
            sink.take(record)?;
        }
        ControlFlow::Continue(count)
    })
}

/// Counts the records.
fn follow_in_batches<'a>(
    template: &Template<'a>,
    cursor: &mut Cursor<'a>,
    cache: &BoardCache,
    batch: &mut [SmallBoard<'a>],
    sink: &mut dyn RecordSink,
) -> ControlFlow<(), usize> {
    let mut total = 0;
    loop {
        let count =
            dispatch!(Level::new(), simd => template.read_small(simd, cursor, cache, batch));
        if count > 0 {
            sink.take_small(&batch[..count])?;
        }
        total += count;
        if count < batch.len() {
            return ControlFlow::Continue(total);
        }
    }
}

/// Where a reader stood.
#[derive(Clone, Copy)]
struct Bookmark {
    at: usize,
    line: u64,
    boundary: Option<Boundary>,
}

impl Bookmark {
    fn of(reader: &mut dyn RecordReader<'_>) -> Self {
        let boundary = reader.boundary();
        let cursor = reader.cursor();
        Self {
            at: cursor.at,
            line: cursor.line,
            boundary,
        }
    }
}

/// The record just read, if another like it could follow it.
fn sample<'a, 'r>(
    reader: &mut dyn RecordReader<'a>,
    start: Bookmark,
    record: &'r Record<'a>,
) -> Option<Sample<'a, 'r>> {
    let end = Bookmark::of(reader);
    let is_short = end.at - start.at <= MAX_SAMPLE_LENGTH;
    if record.fault.is_some() || start.boundary != end.boundary || !is_short {
        return None;
    }
    let boundary = end.boundary?;
    let layout = reader.layout(record)?;
    let cursor = reader.cursor();
    Some(Sample {
        text: &cursor.text[start.at..end.at],
        record,
        layout,
        lines_before: record.line - start.line,
        boundary,
        options: cursor.parser.options,
    })
}
