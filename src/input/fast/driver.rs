//! Takes turns between a few templates and the format's reader, and decides when to learn a new template.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::cache::BoardCache;
use super::sample::Sample;
use super::template::Template;
use crate::input::{Boundary, Cursor, RecordReader, RecordSink};
use crate::record::{Record, SmallBoard};

/// The templates gain one credit for each record that they read, and lose this many for each that
/// they miss. So they are kept while they read four records in five. Below that, the reader alone
/// is quicker.
const COST_OF_A_MISS: usize = 4;
const FIRST_CREDIT: usize = (MAX_TEMPLATES + 2) * COST_OF_A_MISS;
const MAX_CREDIT: usize = 32 * COST_OF_A_MISS;
/// A record is tried against each in turn, so with more the reader would be quicker.
const MAX_TEMPLATES: usize = 4;
/// After each failure the wait for the next try grows fourfold, up to this many records.
const MAX_BACKOFF: usize = 1024;
/// Longer text gains little from a template, which takes three times its memory.
const MAX_SAMPLE_LENGTH: usize = 16 << 10;

/// Reads one chunk.
pub struct FastPath<'a, 'c> {
    cache: &'c mut BoardCache,
    /// A template for each layout that has been met. All are for the same kind of boundary.
    templates: Vec<Template<'a>>,
    credit: usize,
    /// How many records go to the reader before the next try.
    wait: usize,
    backoff: usize,
    /// Whether the next templates should expect boards of the same size. That is fastest where it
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
            templates: Vec::new(),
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
            while self.templates.is_empty() && self.wait > 0 {
                if !reader.next(&mut record) {
                    return ControlFlow::Continue(());
                }
                self.wait -= 1;
                sink.take(&record)?;
            }
            let start = Bookmark::of(reader);
            if !reader.next(&mut record) {
                return ControlFlow::Continue(());
            }
            sink.take(&record)?;
            if reader.cursor().is_done() {
                continue;
            }
            self.learn_from(reader, start, &record);
            self.follow_templates(reader, &mut record, sink)?;
        }
    }

    /// Learns what it can from a record that the reader had to read.
    fn learn_from(
        &mut self,
        reader: &mut dyn RecordReader<'a>,
        start: Bookmark,
        record: &Record<'a>,
    ) {
        if self.templates.is_empty() {
            self.credit = FIRST_CREDIT;
        }
        let has_room = self.templates.len() < MAX_TEMPLATES;
        let wants_sample = has_room || self.fills_cache();
        let sample = wants_sample
            .then(|| sample(reader, start, record))
            .flatten();
        let cache_board = |this: &mut Self| {
            this.fills_cache()
                && sample
                    .as_ref()
                    .is_some_and(|sample| sample.cache_board(this.cache))
        };
        // A board that is met for the first time says nothing against the templates.
        if cache_board(self) {
            return;
        }
        if let Some(sample) = sample.as_ref().filter(|_| has_room) {
            self.templates
                .retain(|template| template.boundary == sample.boundary);
            let template = Template::learn(sample, self.expects_same_size, self.cache);
            self.templates.extend(template);
            cache_board(self);
        }
        self.credit = self.credit.saturating_sub(COST_OF_A_MISS);
        if self.credit == 0 || self.templates.is_empty() {
            self.give_up();
        }
    }

    fn fills_cache(&self) -> bool {
        self.templates.iter().any(|template| template.uses_cache) && !self.cache.is_full()
    }

    fn give_up(&mut self) {
        self.templates.clear();
        self.expects_same_size = !self.expects_same_size;
        self.wait = self.backoff;
        self.backoff = MAX_BACKOFF.min(4 * self.backoff);
    }

    /// Reads records for as long as they match a template.
    fn follow_templates(
        &mut self,
        reader: &mut dyn RecordReader<'a>,
        record: &mut Record<'a>,
        sink: &mut dyn RecordSink,
    ) -> ControlFlow<()> {
        let templates = &self.templates[..];
        if templates
            .first()
            .is_none_or(|first| reader.boundary() != Some(first.boundary))
        {
            return ControlFlow::Continue(());
        }
        let count = if templates.iter().all(|template| template.is_small) {
            follow_in_batches(
                templates,
                reader.cursor(),
                self.cache,
                &mut self.batch,
                sink,
            )?
        } else {
            follow_one_by_one(templates, reader.cursor(), self.cache, record, sink)?
        };
        self.records_read += count;
        self.credit = MAX_CREDIT.min(self.credit + count);
        if self.credit == MAX_CREDIT {
            self.backoff = 1;
        }
        ControlFlow::Continue(())
    }
}

/// Lets each template in turn `read` as many records as it can, until none reads any. Counts them.
#[inline(always)]
fn take_turns<'a>(
    templates: &[Template<'a>],
    mut read: impl FnMut(&Template<'a>, usize) -> ControlFlow<(), usize>,
) -> ControlFlow<(), usize> {
    let mut total = 0;
    let mut stuck = 0;
    for template in templates.iter().cycle() {
        let count = read(template, total)?;
        total += count;
        stuck = if count == 0 { stuck + 1 } else { 1 };
        if stuck == templates.len() {
            break;
        }
    }
    ControlFlow::Continue(total)
}

/// Reads matching records one at a time, and gives their number.
fn follow_one_by_one<'a>(
    templates: &[Template<'a>],
    cursor: &mut Cursor<'a>,
    cache: &BoardCache,
    record: &mut Record<'a>,
    sink: &mut dyn RecordSink,
) -> ControlFlow<(), usize> {
    dispatch!(Level::new(), simd => take_turns(templates, #[inline(always)] |template, _| {
        let mut count = 0;
        while template.read(simd, cursor, cache, record).is_some() {
            count += 1;
            sink.take(record)?;
        }
        ControlFlow::Continue(count)
    }))
}

/// Reads matching small boards in batches, and gives their number.
fn follow_in_batches<'a>(
    templates: &[Template<'a>],
    cursor: &mut Cursor<'a>,
    cache: &BoardCache,
    batch: &mut [SmallBoard<'a>],
    sink: &mut dyn RecordSink,
) -> ControlFlow<(), usize> {
    let mut total = 0;
    loop {
        let count = dispatch!(Level::new(), simd => take_turns(templates, #[inline(always)] |template, done| {
            ControlFlow::Continue(template.read_small(simd, cursor, cache, &mut batch[done..]))
        }))?;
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
